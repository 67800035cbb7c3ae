#pragma once

#include "invariants/engine/claim.h"

namespace ftprove {

// For SumEntries(): the sums of what `Count(content, judge)` gives for each of `Names`.
template <class Content, const auto& Names, auto Count>
struct NamedSums {
  std::array<uint64_t, Names.size()> sums{};

  void Add(const Item& item, Judge& judge) { Merge({Count(item.as<Content>(), judge)}); }
  void Merge(NamedSums&& other) {
    for (size_t index = 0; index < sums.size(); ++index) sums[index] += other.sums[index];
  }
  void Measure(const Track& track, Judge& judge) const {
    for (size_t index = 0; index < sums.size(); ++index)
      Census(judge, track.folder.place).Count(Names[index], sums[index]);
  }
};

}  // namespace ftprove
