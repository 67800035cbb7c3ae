#pragma once

#include "invariants/engine/claim_run.h"

namespace ftprove {

// Takes many small items of one type through every selected claim, on one thread. It tallies as an
// ItemGroup of each would. But for a sound item it only runs the checks, and takes no lock.
class ItemSeries {
 public:
  // The items differ from `first` only in their names and contents.
  ItemSeries(RunState& run, const Item& first);

  // The item has been read, or has its problem. Returns the number of findings in it.
  uint64_t Take(Item& item);
  // Adds what it has counted to the tallies.
  void Finish() &&;

 private:
  struct Share {
    ClaimRun* claim;
    const Role* role;
    std::unique_ptr<Check> fork;
    Check* check;  // That, or the claim's own. Null if none is to be run.
    Judge judge;
  };

  bool IsPlain(const Item& item) const;
  uint64_t TallyFindings(Item& item);

  RunState& run_;
  std::vector<Share> shares_;
  std::vector<const Role*> choosy_roles_;  // Those that not every item of the type has.
  uint64_t items_ = 0;
  RuleCounts counts_;
};

}  // namespace ftprove
