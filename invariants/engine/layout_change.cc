#include "invariants/engine/layout_change.h"

#include <limits>

#include "readers/core/path.h"

namespace ftprove {
namespace {

constexpr uint32_t kFewestRecords = 4;  // Fewer could fit any explanation.
constexpr size_t kEndOfFile = std::numeric_limits<size_t>::max();

bool HasConstants(const Layout& layout) {
  return std::ranges::any_of(layout.fields,
                             [](const FieldInfo& field) { return field.allowed_count > 0; });
}

// Whether a field has allowed values in all records of `size` bytes, `shift` bytes from its place.
bool Holds(const FieldInfo& field, const uint8_t* first, uint32_t count, ptrdiff_t size,
           ptrdiff_t shift) {
  const auto end = static_cast<ptrdiff_t>(field.OffsetOf(field.count - 1U) + field.size);
  if (field.offset + shift < 0 || end + shift > size) return false;
  for (ptrdiff_t index = 0; index < count; ++index) {
    for (size_t element = 0; element < field.count; ++element) {
      if (!field.Allows(field.BitsAt(first + index * size + shift + field.OffsetOf(element))))
        return false;
    }
  }
  return true;
}

// The nearest other record size at which the constants hold again. The bytes may have come or gone
// anywhere in the record, so each constant may be in its old place or moved by the difference.
std::optional<size_t> BetterRecordSize(const Layout& layout, Bytes from_table, uint32_t count) {
  constexpr ptrdiff_t kFarthest = 64;
  if (!HasConstants(layout)) return std::nullopt;
  for (ptrdiff_t distance = 1; distance <= kFarthest; ++distance) {
    for (const ptrdiff_t change : {distance, -distance}) {
      const ptrdiff_t size = static_cast<ptrdiff_t>(layout.size) + change;
      if (size <= 0 || size * count > std::ssize(from_table)) continue;
      const auto holds = [&](const FieldInfo& field) {
        return field.allowed_count == 0 || Holds(field, from_table.data(), count, size, 0) ||
               Holds(field, from_table.data(), count, size, change);
      };
      if (std::ranges::all_of(layout.fields, holds)) return size;
    }
  }
  return std::nullopt;
}

class ChangeFinder final : public PathObserver {
 public:
  explicit ChangeFinder(const Item& item) : item_(item) {}

  Extent extent() const override { return Extent::kAsFarAsPossible; }

  bool Wants(std::string_view section) override {
    found_in_section_ = false;
    if (past_the_stop_ || (!changes.empty() && changes.back().consequences_end == kEndOfFile))
      return false;
    const std::optional<Stop>& stop = item_.log.stop();
    past_the_stop_ = stop && stop->section == section;
    const auto located = std::ranges::find(item_.log.sections(), section, &Section::name);
    return located == item_.log.sections().end() ||
           HasFindings(located->offset, located->offset + located->size);
  }

  void Enter(const Scope& scope) override {
    PathObserver::Enter(scope);
    count_ = scope.count;
  }

  void Rows(const Layout& layout, const uint8_t* first, uint32_t count) override {
    if (found_in_section_ || count_.value < kFewestRecords || layout.size == 1) return;
    // There can be millions of inner tables, and only their constants could show a change.
    if (depth() > 1 && !HasConstants(layout)) return;
    const auto start = static_cast<size_t>(first - item_.bytes().data());
    const bool fits = count == count_.value;
    const std::optional<uint32_t> wrong_from =
        fits ? FirstOfWrongRun(start, layout.size, count) : 0;
    if (!wrong_from) return;
    const std::optional<size_t> size =
        *wrong_from <= 1 ? BetterRecordSize(layout, item_.bytes().subspan(start), count_.value)
                         : std::nullopt;
    if (!fits && !size) return;

    std::string message = fits ? absl::StrFormat("the %s table goes wrong from record %d of %d on",
                                                 Path(), *wrong_from, count)
                               : absl::StrFormat("the %s table does not fit in the file", Path());
    if (size)
      absl::StrAppendFormat(&message, "; %s may now be %d bytes, not %d", Path(), *size,
                            layout.size);
    const size_t offset = start + *wrong_from * layout.size;
    const bool lost_place = size || (item_.log.stop() && item_.log.stop()->offset >= offset);
    changes.push_back({std::min(offset, item_.bytes().size() - 1), std::move(message),
                       offset + layout.size,
                       lost_place ? kEndOfFile : start + count * layout.size});
    found_in_section_ = true;
  }

  std::vector<LayoutChange> changes;

 private:
  // The sorted offsets from `begin` up to `end` of each of the reader's rules.
  template <class Visit>
  void ForEachRule(size_t begin, size_t end, Visit visit) const {
    for (const RuleFindings& findings : item_.log.rules()) {
      if (std::ranges::find(item_.type->format->rules, findings.rule) ==
          item_.type->format->rules.end())
        continue;
      visit(std::span(std::ranges::lower_bound(findings.offsets, begin),
                      std::ranges::lower_bound(findings.offsets, end)));
    }
  }

  bool HasFindings(size_t begin, size_t end) const {
    bool any = false;
    ForEachRule(begin, end, [&](std::span<const uint32_t> offsets) { any |= !offsets.empty(); });
    return any;
  }

  // The first record from which on most are wrong, right to the end of the table.
  std::optional<uint32_t> FirstOfWrongRun(size_t start, size_t size, uint32_t count) const {
    const size_t end = start + count * size;
    if (!HasFindings(end - kFewestRecords * size, end)) return std::nullopt;
    std::vector<uint8_t> wrong(count);
    ForEachRule(start, end, [&](std::span<const uint32_t> offsets) {
      for (const uint32_t offset : offsets)
        wrong[static_cast<uint32_t>(offset - start) / static_cast<uint32_t>(size)] = 1;
    });
    // Going backwards, a wrong record counts for the run and a right one against it.
    int64_t score = 0;
    int64_t best = kFewestRecords - 2;
    std::optional<uint32_t> first;
    for (uint32_t index = count; index-- > 0;) {
      score += wrong[index] != 0 ? 1 : -1;
      if (score > best) {
        best = score;
        first = index;
      }
    }
    return first;
  }

  const Item& item_;
  Count count_;
  bool found_in_section_ = false;
  bool past_the_stop_ = false;
};

}  // namespace

std::vector<LayoutChange> FindLayoutChanges(const Item& item) {
  ChangeFinder finder(item);
  item.type->format->observe(item.bytes(), finder, item.options);
  return std::move(finder.changes);
}

}  // namespace ftprove
