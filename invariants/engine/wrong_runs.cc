#include "invariants/engine/wrong_runs.h"

#include <limits>

namespace ftprove {
namespace {

// How many more wrong than right records a run needs to be more than chance.
constexpr int64_t kLeastLead = 3;
constexpr size_t kEndOfFile = std::numeric_limits<size_t>::max();

class RunFinder final : public Observer {
 public:
  explicit RunFinder(const Item& item) : item_(item) {}

  // The first section has the version, which is no sign of a lost place.
  bool Wants(std::string_view section) override {
    if (std::exchange(is_first_section_, false) ||
        (!runs.empty() && runs.back().consequences_end == kEndOfFile))
      return false;
    const std::vector<Section>& sections = item_.log.sections();
    const auto located = std::ranges::find(sections, section, &Section::name);
    section_ = section;
    earlier_ = {sections.begin(), located};
    // The place of a piece does not follow from the one before, so a wrong one loses nothing.
    if (located != sections.end() && located->is_piece) return false;
    return section != kSurplusSection &&
           (located == sections.end() ||
            std::ranges::any_of(item_.log.rules(), [&](const RuleFindings& findings) {
              return !OffsetsIn(findings, located->offset, located->offset + located->size).empty();
            }));
  }

  void Enter(const Scope& scope) override {
    if (++depth_ > 1) return;
    count_ = scope.count.value;
    starts_.clear();
    if (!scope.is_list) starts_.push_back(OffsetOf(scope.at));
  }

  void Leave(const uint8_t* end) override {
    if (--depth_ == 0) LookForRun(OffsetOf(end));
  }

  void BeginEntry(uint32_t /*index*/, const uint8_t* at) override {
    if (depth_ == 1) starts_.push_back(OffsetOf(at));
  }

  void Fields(const Layout& /*layout*/, const uint8_t* /*record*/) override {}

  void Rows(const Layout& layout, const uint8_t* first, uint32_t count) override {
    for (size_t index = 0; depth_ == 1 && index < count; ++index)
      starts_.push_back(OffsetOf(first + index * layout.size));
  }

  void Stopped(const Stop& /*stop*/) override {
    if (depth_ > 0) LookForRun(static_cast<uint32_t>(item_.bytes().size()));
  }

  std::vector<WrongRun> runs;
  std::optional<size_t> lost_place;

 private:
  static std::span<const uint32_t> OffsetsIn(const RuleFindings& findings, size_t begin,
                                             size_t end) {
    return {std::ranges::lower_bound(findings.offsets, begin),
            std::ranges::lower_bound(findings.offsets, end)};
  }

  uint32_t OffsetOf(const uint8_t* at) const {
    return static_cast<uint32_t>(at - item_.bytes().data());
  }

  // A reader's rule that looks ahead is broken in an intact section when a later one is misread.
  bool BlamesThisSection(const Rule& rule) const {
    const Format& format = *item_.type->format;
    const auto is_later = [&](std::string_view field) {
      const std::string_view section = field.substr(0, field.find('.'));
      return !field.starts_with('<') && section != section_ &&
             !std::ranges::contains(earlier_, section, &Section::name);
    };
    const auto is_on_allowed_values = [&](const SchemaField& field) {
      return field.info.rule == &rule;
    };
    return std::ranges::contains(format.rules, &rule) &&
           (std::ranges::none_of(FieldsOf(rule), is_later) ||
            std::ranges::any_of(SchemaOf(format).fields, is_on_allowed_values));
  }

  std::vector<uint8_t> WrongRecords() const {
    std::vector<uint8_t> wrong(starts_.size() - 1);
    for (const RuleFindings& findings : item_.log.rules()) {
      const std::span<const uint32_t> offsets =
          OffsetsIn(findings, starts_.front(), starts_.back());
      if (offsets.empty() || !BlamesThisSection(*findings.rule)) continue;
      for (size_t index = 0; const uint32_t offset : offsets) {
        while (offset >= starts_[index + 1]) ++index;
        wrong[index] = 1;
      }
    }
    return wrong;
  }

  void LookForRun(uint32_t end) {
    starts_.push_back(end);
    const std::vector<uint8_t> wrong = WrongRecords();
    // Going backwards, a wrong record counts for the run and a right one against it.
    int64_t lead = 0;
    int64_t best = 0;
    size_t first = 0;
    for (size_t index = wrong.size(); index-- > 0;) {
      lead += wrong[index] != 0 ? 1 : -1;
      if (lead > best) std::tie(best, first) = std::pair(lead, index);
    }
    if (best > 0 && !item_.whole() && !lost_place) lost_place = starts_[first + 1];
    if (best < kLeastLead) return;
    runs.push_back({starts_[first],
                    absl::StrFormat("the %s table goes wrong from record %d of %d on", section_,
                                    first, count_),
                    starts_[first + 1], item_.whole() ? end : kEndOfFile});
  }

  const Item& item_;
  bool is_first_section_ = true;
  std::string_view section_;
  std::span<const Section> earlier_;
  size_t depth_ = 0;
  uint32_t count_ = 0;
  std::vector<uint32_t> starts_;  // Of the section's records.
};

}  // namespace

std::vector<WrongRun> FindWrongRuns(const Item& item) {
  RunFinder finder(item);
  item.walked().Observe(finder);
  return std::move(finder.runs);
}

std::optional<size_t> LostPlace(const Item& item) {
  if (item.whole()) return std::nullopt;
  RunFinder finder(item);
  item.walked().Observe(finder);
  return finder.lost_place;
}

std::string LostPlaceText(size_t place) {
  return absl::StrFormat(
      "reading went wrong in the record that ends at 0x%X, so what follows may be no records",
      place);
}

}  // namespace ftprove
