#include "readers/core/finding_log.h"

#include <algorithm>
#include <limits>
#include <map>

#include "readers/core/path.h"

namespace ftprove {
namespace {

// Walks a file once, and hands each field the findings that lie in it.
class PlaceNamer final : public PathObserver {
 public:
  PlaceNamer(Bytes file, std::vector<RuleFindings>& rules) : file_(file.data()) {
    for (RuleFindings& findings : rules) cursors_.push_back({&findings});
    FindNext();
  }

  bool Wants(std::string_view /*section*/) override { return next_ != kNone; }

  void Enter(const Scope& scope) override {
    PathObserver::Enter(scope);
    if (scope.starts_with_count()) NameUpTo(scope.at + scope.count.size, kCountName);
  }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    NameUpTo(record + field.offset + field.size, field.name);
  }

  void Fields(const Layout& layout, const uint8_t* record) override {
    const size_t start = OffsetOf(record);
    while (next_ < start + layout.size) {
      const Owner& owner = OwnersOfBytes(layout)[std::max(next_, start) - start];
      NameUpTo(record + owner.end, owner.field, owner.element);
    }
  }

  void String(std::string_view name, Text /*text*/, const uint8_t* end) override {
    NameUpTo(end, name);
  }

  void Payload(std::string_view name, Bytes payload) override {
    NameUpTo(payload.data() + payload.size(), name);
  }

  void Padding(Bytes zeros) override { Payload(kPaddingName, zeros); }

  void Rows(const Layout& layout, const uint8_t* first, uint32_t count) override {
    const size_t start = OffsetOf(first);
    const size_t end = start + count * layout.size;
    if (next_ >= end) return;
    const std::vector<Owner>& owners = OwnersOfBytes(layout);
    const uint64_t table = PathDigest();
    const auto size = static_cast<uint32_t>(layout.size);
    for (Cursor& cursor : cursors_) {
      while (cursor.offset() < end) {
        const auto inside = static_cast<uint32_t>(cursor.offset() - start);
        const uint32_t index = inside / size;
        const Owner& owner = owners[inside % size];
        cursor.Assign(MixDigest(MixDigest(table, index), owner.digest),
                      start + size_t{index} * size + owner.end, [&] {
                        BeginEntry(index, nullptr);
                        std::string path = Path(owner.field, owner.element);
                        EndEntry(nullptr);
                        return path;
                      });
      }
    }
    FindNext();
  }

  // What lies beyond the last field that fits belongs to the record that was being read.
  void NameTheRest() { NameBelow(kNone, {}, {}); }

 private:
  static constexpr size_t kNone = std::numeric_limits<size_t>::max();

  struct Cursor {
    RuleFindings* findings;
    size_t named = 0;
    size_t listed = 0;

    size_t offset() const {
      return named < findings->offsets.size() ? findings->offsets[named] : kNone;
    }

    template <class MakePath>
    void Assign(uint64_t digest, size_t field_end, MakePath make_path) {
      findings->digest += digest;
      std::vector<Finding>& all = findings->listed;
      while (listed < all.size() && !all[listed].path.empty()) ++listed;
      if (listed < all.size() && all[listed].offset == offset()) {
        Finding& finding = all[listed++];
        finding.path = make_path();
        if (field_end != kNone && field_end > offset())
          finding.length = static_cast<uint32_t>(field_end - offset());
      }
      ++named;
    }
  };

  struct Owner {
    std::string_view field;
    std::optional<size_t> element;
    uint64_t digest = 0;
    size_t end = 0;  // In its record.
  };

  static uint64_t FieldDigest(std::string_view field, std::optional<size_t> element) {
    return NameDigest(field) + element.value_or(0);
  }

  const std::vector<Owner>& OwnersOfBytes(const Layout& layout) {
    std::vector<Owner>& owners = owners_[&layout];
    if (!owners.empty()) return owners;
    owners.resize(layout.size);
    for (const FieldInfo& field : layout.fields) {
      for (size_t element = 0; element < field.count; ++element) {
        const std::optional<size_t> shown = ShownElement(field, element);
        std::fill_n(&owners[field.OffsetOf(element)], field.size,
                    Owner{field.name, shown, FieldDigest(field.name, shown),
                          field.OffsetOf(element) + field.size});
      }
    }
    return owners;
  }

  size_t OffsetOf(const uint8_t* at) const { return static_cast<size_t>(at - file_); }

  void NameUpTo(const uint8_t* end, std::string_view field, std::optional<size_t> element = {}) {
    NameBelow(OffsetOf(end), field, element);
  }

  void NameBelow(size_t end, std::string_view field, std::optional<size_t> element) {
    if (next_ >= end) return;
    const uint64_t digest = MixDigest(PathDigest(), FieldDigest(field, element));
    for (Cursor& cursor : cursors_) {
      while (cursor.offset() < end)
        cursor.Assign(digest, end, [&] { return Path(field, element); });
    }
    FindNext();
  }

  void FindNext() {
    next_ = kNone;
    for (const Cursor& cursor : cursors_) next_ = std::min(next_, cursor.offset());
  }

  const uint8_t* file_;
  std::vector<Cursor> cursors_;
  std::map<const Layout*, std::vector<Owner>> owners_;
  size_t next_ = kNone;
};

}  // namespace

absl::Status RuleFindings::AsStatus() const {
  const Finding& first = listed.front();
  return absl::DataLossError(
      absl::StrFormat("%s at 0x%X: %s", rule->id, first.offset, first.Message()));
}

RuleFindings& FindingLog::CountFinding(const Rule& rule) {
  const auto known = std::ranges::find(rules_, &rule, &RuleFindings::rule);
  RuleFindings& findings =
      known != rules_.end() ? *known : rules_.emplace_back(RuleFindings{&rule});
  ++findings.count;
  return findings;
}

void FindingLog::SortListed(RuleFindings& findings) const {
  std::vector<Finding>& listed = findings.listed;
  if (!std::ranges::is_sorted(listed, {}, &Finding::offset))
    std::ranges::stable_sort(listed, {}, &Finding::offset);
  if (listed.empty() || listed.size() < max_listed_) return;
  listed.resize(max_listed_);
  findings.cutoff = listed.back().offset;
}

// Sorting now and then, and not for each finding, keeps findings in any order at n log n.
Finding* FindingLog::MakeRoom(RuleFindings& findings, uint64_t offset) {
  if (max_listed_ == 0 || offset >= findings.cutoff) return nullptr;
  if (findings.listed.size() / 2 >= max_listed_) SortListed(findings);
  untidy_ = true;
  return &findings.listed.emplace_back(Finding{offset, {}, {}});
}

const std::vector<RuleFindings>& FindingLog::rules() const {
  if (untidy_) {
    untidy_ = false;
    for (RuleFindings& findings : rules_) SortListed(findings);
  }
  return rules_;
}

std::optional<std::string> FindingLog::WhyNotWhole() const {
  if (stop_) return stop_->Message();
  if (sections_.empty() || sections_.back().name != kSurplusSection) return std::nullopt;
  return absl::StrFormat("its layout ends at 0x%X, and the %d bytes from there on were not read",
                         sections_.back().offset, sections_.back().size);
}

void FindingLog::Report(const Rule& rule, size_t offset, Describe describe) {
  RuleFindings& findings = CountFinding(rule);
  findings.offsets.push_back(static_cast<uint32_t>(offset));
  if (Finding* finding = MakeRoom(findings, offset)) finding->what = describe();
}

void FindingLog::Located(const Section& section) {
  if (section.is_piece && !sections_.empty() && sections_.back().name == section.name) {
    sections_.back().size += section.size;
    sections_.back().records += section.records;
  } else {
    sections_.push_back(section);
  }
}

void FindingLog::ReportEntry(const Rule& rule, uint64_t offset, std::string_view list,
                             uint64_t index, Describe describe) {
  RuleFindings& findings = CountFinding(rule);
  findings.digest += MixDigest(NameDigest(list), index);
  if (Finding* finding = MakeRoom(findings, offset)) {
    finding->path = index == kNoIndex ? std::string(list) : absl::StrFormat("%s[%d]", list, index);
    finding->what = describe();
  }
}

void FindingLog::Absorb(FindingLog&& other) {
  untidy_ |= other.untidy_;
  std::ranges::move(std::move(other).rules_, std::back_inserter(rules_));
}

void FindingLog::Clear() {
  rules_.clear();
  counts_.Clear();
  sections_.clear();
  stop_.reset();
}

void FindingLog::NamePlaces(const Format& format, Bytes file, const ReadOptions& options) {
  NamePlaces(file, [&](Observer& observer) { format.observe(file, observer, options); });
}

void FindingLog::NamePlaces(Bytes file, absl::FunctionRef<void(Observer&)> walk) {
  if (rules().empty()) return;
  for (RuleFindings& findings : rules_) {
    if (!std::ranges::is_sorted(findings.offsets)) std::ranges::sort(findings.offsets);
  }
  PlaceNamer namer(file, rules_);
  walk(namer);
  namer.NameTheRest();
}

}  // namespace ftprove
