#pragma once

#include "readers/model/geometry.h"

// The loops over a mesh's indices and positions.
namespace ftprove::model {

struct IndexBounds {
  uint32_t lowest = UINT32_MAX;
  uint32_t highest = 0;

  void TakeIn(IndexBounds other) {
    lowest = std::min(lowest, other.lowest);
    highest = std::max(highest, other.highest);
  }

  bool operator==(const IndexBounds&) const = default;
};

// A position's stored numbers are inside if |numbers · weights + constant| is at most the limit.
struct StoredSlab {
  Vector weights;
  float constant;
  float limit;
};

using StoredSlabs = std::array<StoredSlab, 3>;

inline constexpr size_t kVertexBlock = 64;

// For one instruction set.
struct HotLoops {
  const char* instruction_set;
  IndexBounds (*bounds_of)(IndexRun run);
  // Goes on from `vertex` in blocks. Returns the start of the first that is not all inside, or else
  // the count.
  size_t (*skip_inside)(const Positions& positions, size_t vertex, const StoredSlabs& slabs);
};

// Those that this processor can run, the fastest first. They differ only in rounding.
const std::vector<HotLoops>& AvailableHotLoops();

inline const HotLoops& FastestLoops() {
  static const HotLoops kFastest = AvailableHotLoops().front();
  return kFastest;
}

}  // namespace ftprove::model
