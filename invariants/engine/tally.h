#pragma once

#include <set>

#include "base/earliest.h"
#include "invariants/engine/claim.h"
#include "invariants/engine/record_names.h"
#include "invariants/engine/wrong_runs.h"

namespace ftprove {

// All that a run has seen for one claim, and the only source of its status. Whatever order things
// are added in, it comes out the same.
struct Tally {
  static constexpr size_t kMostReasons = 10;

  // Each item's first finding is listed before any item's second, so that one hides no other.
  struct RankedFinding {
    size_t rank;  // Among those of its item.
    std::string_view place;
    size_t entry_index;
    ListedFinding finding;

    auto item() const { return std::tie(place, finding.file, entry_index, finding.entry); }
    bool operator<(const RankedFinding& other) const {
      return rank != other.rank ? rank < other.rank : item() < other.item();
    }
  };

  explicit Tally(size_t max_listed) : listed(max_listed) {}

  // Takes what a check counted, measured and could not do. Its findings go through their items.
  void Add(Judge&& judge);
  // The item's FoundFile must outlive the tally.
  void AddFindings(const Item& item, const RuleFindings& found, std::span<const WrongRun> runs,
                   const NamesByOffset& names);
  void AddUnread(std::string_view name, std::string_view why);

  std::set<const Role*> roles_met = {};  // Those that some item has, or may have.
  uint64_t items = 0;
  uint64_t judged = 0;
  uint64_t skipped = 0;
  uint64_t findings = 0;
  uint64_t digest = 0;
  Earliest<RankedFinding> listed;
  Earliest<std::string> unread{kMostReasons};
  std::vector<Figure> figures = {};
};

}  // namespace ftprove
