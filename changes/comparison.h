#pragma once

#include <map>

#include "invariants/engine/result.h"
#include "invariants/engine/selection.h"

// What changed between two runs. `diff` and `check --baseline` both use this.
namespace ftprove {

enum class Change : uint8_t {
  kNone,
  kNewlyBroken,
  kMoreFindings,
  kOtherFindings,  // As many or fewer, but not on the same records.
  kFiguresMoved,
  kUnchecked,  // Also if it was before.
  kRepaired,
  kNew,  // Also if it was unchecked before, so that there is nothing to compare with.
};

struct ClaimChange {
  Change change = Change::kNone;
  std::optional<ClaimResult> before;
  std::vector<Figure> moved;  // `expected` is the old value.
};

struct Comparison {
  std::string old_build;
  bool was_accepted = false;  // The older run is a baseline that `accept` wrote.
  std::map<std::string, ClaimChange, std::less<>> claims;  // One for each claim of the newer run.
  std::vector<std::string> gone;                           // Claims of the older run alone.
};

// Claims of `older` that `selection` leaves out do not count as gone.
Comparison Compare(const Result& older, const Result& newer, const Selection& selection);

}  // namespace ftprove
