#include "explore/inspect.h"

#include "base/digest.h"
#include "base/phrases.h"
#include "base/safe_text.h"
#include "explore/dump.h"
#include "invariants/claims/built_in.h"
#include "invariants/engine/wrong_runs.h"
#include "readers/core/path.h"
#include "readers/core/schema.h"

namespace ftprove {
namespace {

struct FoundField {
  std::string path;
  std::string field_path;
  std::string_view class_of_field;  // "<text>" or "<count>", as in Rule::fields.
  std::string type;
  std::string value;
  Bytes bytes;
  Bytes record;
};

class FieldFinder final : public PathObserver {
 public:
  FieldFinder(const Item& item, size_t offset)
      : item_(item), target_(item.bytes().data() + offset) {}

  bool Wants(std::string_view /*section*/) override { return !found; }

  void Enter(const Scope& scope) override {
    PathObserver::Enter(scope);
    if (depth() == 1) starts_.push_back(scope.at);
    if (scope.starts_with_count() && Covers(scope.at, scope.count.size)) {
      Find({Path(kCountName),
            FieldPath(kCountName),
            "<count>",
            absl::StrFormat("u%d", 8 * scope.count.size),
            std::to_string(scope.count.value),
            {scope.at, scope.count.size},
            {}});
    }
  }

  void Leave(const uint8_t* end) override {
    if (depth() == 1) EndRecord(end);
    PathObserver::Leave(end);
  }

  void BeginEntry(uint32_t index, const uint8_t* at) override {
    PathObserver::BeginEntry(index, at);
    starts_.push_back(at);
  }

  void EndEntry(const uint8_t* end) override {
    PathObserver::EndEntry(end);
    EndRecord(end);
  }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    const std::optional<size_t> element =
        target_ < record ? std::nullopt : ElementAt(field, static_cast<size_t>(target_ - record));
    if (!element) return;
    const uint8_t* at = record + field.OffsetOf(*element);
    std::string value = ValueText(field.type, at);
    if (field.size <= 4)
      absl::StrAppendFormat(&value, " (0x%0*X)", 2 * field.size, field.BitsAt(at));
    if (!field.resolves_as.empty()) {
      const auto name = item_.walked().Names()(field.BitsAt(at), kLongestResolvedName);
      if (name) value += ", which is " + Quoted(*name);
    }
    Find({Path(field.name, ShownElement(field, *element)),
          FieldPath(field.name),
          {},
          std::string(TypeName(field.type)),
          value,
          {at, field.size},
          {}});
  }

  void String(std::string_view name, Text text, const uint8_t* end) override {
    if (Covers(text.at, static_cast<size_t>(end - text.at)))
      Find({Path(name),
            FieldPath(name),
            "<text>",
            "text",
            Quoted(text, item_.type->format->has_utf8),
            {text.at, end},
            {}});
  }

  void Payload(std::string_view name, Bytes payload) override {
    if (!Covers(payload.data(), payload.size())) return;
    Find({Path(name),
          FieldPath(name),
          {},
          "u8",
          absl::StrFormat("%d, byte %d of %s with the digest 0x%016X", *target_,
                          target_ - payload.data(), Counted(payload.size(), "byte"),
                          Digest(payload)),
          {target_, 1},
          {}});
  }

  void Padding(Bytes zeros) override {
    if (!Covers(zeros.data(), zeros.size())) return;
    Find({Path(kPaddingName),
          std::string(kPaddingName),
          {},
          "u8",
          std::to_string(*target_),
          {target_, 1},
          {}});
  }

  void Rows(const Layout& layout, const uint8_t* first, uint32_t count) override {
    if (Covers(first, count * layout.size))
      Row(layout, static_cast<uint32_t>(static_cast<size_t>(target_ - first) / layout.size), first);
  }

  void Stopped(const Stop& /*stop*/) override {
    while (!starts_.empty()) EndRecord(item_.bytes().data() + item_.bytes().size());
  }

  std::optional<FoundField> found;

 private:
  bool Covers(const uint8_t* at, size_t size) const { return target_ >= at && target_ < at + size; }

  void Find(FoundField field) {
    field.record = field.bytes;
    found = std::move(field);
    found_depth_ = starts_.size();
  }

  void EndRecord(const uint8_t* end) {
    if (found && starts_.size() == found_depth_) {
      found->record = {starts_.back(), end};
      found_depth_ = 0;
    }
    starts_.pop_back();
  }

  const Item& item_;
  const uint8_t* target_;
  std::vector<const uint8_t*> starts_;  // Of the open records.
  size_t found_depth_ = 0;
};

// The record's bytes near the field, with carets under the field's.
std::string HexDump(Bytes file, Bytes record, Bytes field) {
  constexpr size_t kPerLine = 16;
  constexpr size_t kContext = 8 * kPerLine;
  const auto offset_of = [&](Bytes part) { return static_cast<size_t>(part.data() - file.data()); };
  const size_t marked = offset_of(field);
  const size_t before = marked - offset_of(record);
  const size_t begin =
      offset_of(record) + (before > kContext ? (before - kContext) / kPerLine * kPerLine : 0);
  const size_t end = std::min(offset_of(record) + record.size(), marked + kContext + kPerLine);
  std::string text;
  for (size_t line = begin; line < end; line += kPerLine) {
    std::string hex;
    std::string letters;
    std::string carets;
    for (size_t at = line; at < std::min(line + kPerLine, end); ++at) {
      absl::StrAppendFormat(&hex, "%02X ", file[at]);
      letters += IsPrintable(file[at]) ? static_cast<char>(file[at]) : '.';
      carets += at >= marked && at < marked + field.size() ? "^^ " : "   ";
    }
    absl::StrAppendFormat(&text, "0x%08X  %-48s %s\n", line, hex, letters);
    carets.erase(carets.find_last_of('^') + 1);
    if (!carets.empty()) absl::StrAppendFormat(&text, "%12s%s\n", "", carets);
  }
  return text;
}

size_t FindingsIn(const RuleFindings& findings, size_t offset, size_t size) {
  return static_cast<size_t>(std::ranges::lower_bound(findings.offsets, offset + size) -
                             std::ranges::lower_bound(findings.offsets, offset));
}

std::string ClaimLines(const Item& item, const FoundField& field) {
  // Wherever the file lies: a rule on a track's world is about a loose world too.
  const auto could_apply = [&](const Role* role) {
    return role->type == item.type && (role->by_key == nullptr || role->by_key(item.key())) &&
           (role->by_content == nullptr || role->by_content(item) != Answer::kNo);
  };
  const auto offset = static_cast<size_t>(field.bytes.data() - item.bytes().data());
  std::string text;
  for (const Claim& claim : BuiltIn().claims()) {
    const auto is_about = [&](std::string_view name) {
      return name == field.class_of_field || IsWithin(field.field_path, name);
    };
    const bool broken = std::ranges::any_of(item.log.rules(), [&](const RuleFindings& findings) {
      return findings.rule->id == claim.rule.id &&
             FindingsIn(findings, offset, field.bytes.size()) > 0;
    });
    if (broken ||
        (claim.kind != ClaimKind::kFigure && std::ranges::any_of(claim.roles, could_apply) &&
         std::ranges::any_of(FieldsOf(claim.rule), is_about))) {
      absl::StrAppendFormat(&text, "rule    %s%s  %s\n", claim.rule.id,
                            broken ? " (broken here)" : "", claim.rule.statement);
    }
  }
  return text.empty() ? "rule    none\n" : text;
}

}  // namespace

std::string InspectSections(const Item& item) {
  std::string text = absl::StrFormat("%s: %s\n\n%-26s %10s %14s %11s %6s %10s\n", item.name(),
                                     Counted(item.bytes().size(), "byte"), "section", "offset",
                                     "bytes", "records", "each", "findings");
  for (const Section& section : item.log.sections()) {
    size_t findings = 0;
    for (const RuleFindings& rule : item.log.rules())
      findings += FindingsIn(rule, section.offset, section.size);
    absl::StrAppendFormat(&text, "%-26s %10s %14s %11s %6s %10s", section.name,
                          absl::StrFormat("0x%X", section.offset), Grouped(section.size),
                          Grouped(section.records),
                          section.table != nullptr ? std::to_string(section.table->size) : "",
                          findings > 0 ? Grouped(findings) : "");
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  if (!item.log.rules().empty()) text += "\n";
  for (const WrongRun& run : FindWrongRuns(item))
    absl::StrAppendFormat(&text, "layout  @ 0x%X  %s\n", run.offset, run.message);
  for (const RuleFindings& rule : item.log.rules()) {
    absl::StrAppendFormat(&text, "broken  %s (%s)  @ 0x%X  %s\n", rule.rule->id,
                          Counted(rule.count, "finding"), rule.listed.front().offset,
                          SafeText(rule.listed.front().Message()));
  }
  if (item.layout != nullptr)
    absl::StrAppendFormat(&text, "\nRead with the layout file %s.\n", SafeText(item.layout->name));
  if (!item.whole()) absl::StrAppendFormat(&text, "\n%s\n", SafeText(item.problem));
  return text;
}

absl::StatusOr<std::string> InspectOffset(const Item& item, uint64_t offset) {
  const Bytes bytes = item.bytes();
  if (offset >= bytes.size()) {
    return absl::OutOfRangeError(absl::StrFormat(
        "offset 0x%X is beyond the file, which has 0x%X bytes", offset, bytes.size()));
  }
  FieldFinder finder(item, offset);
  const std::optional<size_t> lost = LostPlace(item);
  const bool is_past_it = lost && offset >= *lost;
  if (!is_past_it) item.walked().Observe(finder);
  std::string text = absl::StrFormat("%s @ 0x%X\n", item.name(), offset);
  if (!finder.found) {
    return absl::StrFormat("%sfield   unknown: %s\n\n%s", text,
                           SafeText(is_past_it ? LostPlaceText(*lost) : item.problem),
                           HexDump(bytes, bytes, bytes.subspan(offset, 1)));
  }
  const FoundField& field = *finder.found;
  return absl::StrFormat(
      "%sfield   %s\ntype    %s, %s at 0x%X, byte %d of its record\nvalue   %s\n%s\n%s", text,
      field.path, field.type, Counted(field.bytes.size(), "byte"),
      field.bytes.data() - bytes.data(), field.bytes.data() - field.record.data(), field.value,
      ClaimLines(item, field), HexDump(bytes, field.record, field.bytes));
}

}  // namespace ftprove
