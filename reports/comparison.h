#pragma once

#include <map>

#include "invariants/catalogue.h"
#include "invariants/result.h"

// What changed between two runs. `diff` and `check --baseline` both use this.
namespace ftprove {

// How much a state or a change matters, in rising order.
enum class Severity : uint8_t { kFine, kNeedsLook, kBroken };

enum class Change : uint8_t {
  kNone,
  kNewlyBroken,
  kMoreFindings,
  kOtherFindings,  // As many or fewer, but not on the same records.
  kFiguresMoved,
  kUnchecked,  // Also if it was before.
  kRepaired,
  kNew,
};

struct ClaimChange {
  Change change = Change::kNone;
  Severity severity = Severity::kFine;
  std::optional<ClaimResult> before;
  std::vector<Figure> moved;  // `expected` is the old value.
};

struct Comparison {
  std::string old_build;
  std::map<std::string, ClaimChange, std::less<>> claims;  // One for each claim of the newer run.
  std::vector<std::string> gone;                           // Claims of the older run alone.
};

// Claims of `older` that `selection` leaves out do not count as gone.
Comparison Compare(const Result& older, const Result& newer, const Selection& selection);

// Something that is in one inventory and not the other, or differs between them.
struct SizeChange {
  std::string name;
  std::optional<uint64_t> old_size;
  std::optional<uint64_t> new_size;
};

struct FileChange : SizeChange {
  std::vector<SizeChange> sections;  // Those whose size or digest differs. Moving is no change.
};

std::vector<FileChange> CompareFiles(const Inventory& older, const Inventory& newer);

}  // namespace ftprove
