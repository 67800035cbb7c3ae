#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/large_vector.h"

namespace ftprove {

// To index what there is one of for each of two things that are compared.
enum Side : uint8_t { kOld, kNew };
inline constexpr std::array kSides = {kOld, kNew};

template <class T>
using BothSides = std::array<T, 2>;

// Which record of an old list is which of a new one. Each step pairs some of those that are left.
class Pairing {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  explicit Pairing(BothSides<uint32_t> sizes = {});

  // Its index on the other side, or kNone.
  uint32_t PartnerOf(Side side, uint32_t index) const { return partners_[side][index]; }
  // Those without a partner, in order.
  std::span<const uint32_t> left(Side side) const { return left_[side]; }
  bool is_done() const { return left_[kOld].empty() || left_[kNew].empty(); }

  // Pairs two records that both follow or both precede a pair, or an end of their lists, if
  // `fit(old index, new index)`.
  template <class Fit>
  void PairNeighbours(Fit fit) {
    if (is_done()) return;
    const auto try_pair = [&](uint32_t older, uint32_t newer) {
      if (older < partners_[kOld].size() && partners_[kOld][older] == kNone && fit(older, newer))
        Pair(older, newer);
    };
    const LargeVector<uint32_t>& olds = partners_[kNew];
    for (const uint32_t index : left_[kNew]) {
      if (index == 0 || olds[index - 1] != kNone)
        try_pair(index == 0 ? 0 : olds[index - 1] + 1, index);
    }
    const auto last = static_cast<uint32_t>(partners_[kOld].size() - 1);
    for (size_t at = left_[kNew].size(); at-- > 0;) {
      const uint32_t index = left_[kNew][at];
      const bool is_last = index + 1 == olds.size();
      if (olds[index] == kNone && (is_last || olds[index + 1] != kNone))
        try_pair(is_last ? last : olds[index + 1] - 1, index);
    }
    DropPaired();
  }

  // Pairs records with the same digest, wherever they are. Among several it prefers neighbours of
  // pairs, and then keeps their order. Only the digests of those that are left are looked at.
  void PairEqual(std::span<const uint64_t> older, std::span<const uint64_t> newer);

  // As the first step, for lists of one length.
  void PairByIndex();

 private:
  void Pair(uint32_t older, uint32_t newer) {
    partners_[kOld][older] = newer;
    partners_[kNew][newer] = older;
    paired_any_ = true;
  }

  void DropPaired();

  BothSides<LargeVector<uint32_t>> partners_;
  BothSides<LargeVector<uint32_t>> left_;
  bool paired_any_ = false;  // Since `left_` was brought up to date.
};

}  // namespace ftprove
