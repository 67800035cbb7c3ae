#pragma once

#include <vector>

#include "readers/pgeo/records.h"

// The loops over a block's records.
namespace ftprove::pgeo {

// Position words in the order of their values, so that a test needs no decoding.
constexpr int32_t RankOf(uint32_t word) {
  return static_cast<int32_t>(word >> 31 != 0 ? word ^ 0x7FFFFFFF : word);
}

// On each axis, the positions whose ranks run from `first` to `last`.
struct Region {
  std::array<int32_t, 3> first = {INT32_MAX, INT32_MAX, INT32_MAX};
  std::array<int32_t, 3> last = {INT32_MIN, INT32_MIN, INT32_MIN};

  bool Covers(const Region& inner) const {
    bool covers = true;
    for (size_t axis = 0; axis < first.size(); ++axis)
      covers &= inner.first[axis] >= first[axis] && inner.last[axis] <= last[axis];
    return covers;
  }

  void TakeIn(const Region& other) {
    for (size_t axis = 0; axis < first.size(); ++axis) {
      first[axis] = std::min(first[axis], other.first[axis]);
      last[axis] = std::max(last[axis], other.last[axis]);
    }
  }

  bool operator==(const Region&) const = default;
};

// What one pass finds out about some records, so that a check of sound ones needs no other.
struct RecordsSummary {
  Region region;                    // The smallest that has them all.
  uint32_t frames_needed = 0;       // The highest Placement::frames_needed().
  bool has_wrong_constant = false;  // Some field has a value that its table does not allow.

  bool operator==(const RecordsSummary&) const = default;
};

// For one instruction set.
struct HotLoops {
  const char* instruction_set;
  RecordsSummary (*summarise)(Table<Placement> records);
  uint32_t (*count_outside)(Table<Placement> records, const Region& region);
};

// Those that this processor can run, the fastest first. All give the same results.
const std::vector<HotLoops>& AvailableHotLoops();

inline const HotLoops& FastestLoops() {
  static const HotLoops kFastest = AvailableHotLoops().front();
  return kFastest;
}

}  // namespace ftprove::pgeo
