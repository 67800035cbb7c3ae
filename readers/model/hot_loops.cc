#include "readers/model/hot_loops.h"

#include <algorithm>
#include <limits>

#include "readers/core/instruction_sets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "readers/model/hot_loops.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "readers/core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ftprove::model::HWY_NAMESPACE {
namespace {

using namespace ftprove::HWY_NAMESPACE;

template <class T>
IndexBounds BoundsOfType(const uint8_t* first, size_t count) {
  const hn::CappedTag<T, kMaxLanes> tag;
  const size_t lanes = hn::Lanes(tag);
  IndexBounds bounds;
  size_t at = 0;
  if (count >= lanes) {
    auto lowest = hn::Set(tag, std::numeric_limits<T>::max());
    auto highest = hn::Zero(tag);
    for (; at + lanes <= count; at += lanes) {
      hn::Vec<decltype(tag)> indices;
      hwy::CopyBytes<sizeof indices>(first + at * sizeof(T), &indices);
      lowest = hn::Min(lowest, indices);
      highest = hn::Max(highest, indices);
    }
    std::array<T, kMaxLanes> lows{};
    std::array<T, kMaxLanes> highs{};
    hn::StoreU(lowest, tag, lows.data());
    hn::StoreU(highest, tag, highs.data());
    for (size_t lane = 0; lane < lanes; ++lane) bounds.TakeIn({lows[lane], highs[lane]});
  }
  for (; at < count; ++at) {
    const T index = Load<T>(first + at * sizeof(T));
    bounds.TakeIn({index, index});
  }
  return bounds;
}

IndexBounds BoundsOf(IndexRun run) {
  return run.width == sizeof(uint16_t) ? BoundsOfType<uint16_t>(run.first, run.count)
                                       : BoundsOfType<uint32_t>(run.first, run.count);
}

// Two words for each vertex: x and y, and then z and a value of the normal.
using Block = std::array<uint32_t, 2 * kVertexBlock>;

// Past the last vertex, it repeats that one.
HWY_INLINE void Gather(const Positions& positions, size_t first, Block& block) {
  constexpr size_t kSize = 2 * sizeof(uint32_t);
  if (positions.stride == kSize && first + kVertexBlock <= positions.count) {
    hwy::CopyBytes<sizeof block>(positions.first + first * kSize, block.data());
    return;
  }
  for (size_t at = 0; at < kVertexBlock; ++at) {
    const size_t vertex = std::min<size_t>(first + at, positions.count - 1);
    hwy::CopyBytes<kSize>(positions.first + vertex * positions.stride, &block[2 * at]);
  }
}

HWY_INLINE bool IsAllInside(const Block& block, const StoredSlabs& slabs) {
  const hn::RebindToSigned<Words> ints;
  const hn::RebindToFloat<Words> floats;
  const auto high_half = [&](Vec words) HWY_ATTR {
    const auto stored = hn::ShiftRight<16>(hn::BitCast(ints, words));
    return hn::ConvertTo(floats, hn::Max(stored, hn::Set(ints, -Positions::kLargest)));
  };
  auto inside = hn::FirstN(floats, hn::Lanes(floats));
  for (size_t at = 0; at < kVertexBlock; at += hn::Lanes(floats)) {
    Vec first;
    Vec second;
    hn::LoadInterleaved2(Words(), &block[2 * at], first, second);
    const auto x = high_half(hn::ShiftLeft<16>(first));
    const auto y = high_half(first);
    const auto z = high_half(hn::ShiftLeft<16>(second));
    for (const StoredSlab& slab : slabs) {
      auto along = hn::MulAdd(x, hn::Set(floats, slab.weights[0]), hn::Set(floats, slab.constant));
      along = hn::MulAdd(y, hn::Set(floats, slab.weights[1]), along);
      along = hn::MulAdd(z, hn::Set(floats, slab.weights[2]), along);
      inside = hn::And(inside, hn::Le(hn::Abs(along), hn::Set(floats, slab.limit)));
    }
  }
  return hn::AllTrue(floats, inside);
}

size_t SkipInside(const Positions& positions, size_t vertex, const StoredSlabs& slabs) {
  HWY_ALIGN Block block;
  for (; vertex < positions.count; vertex += kVertexBlock) {
    Gather(positions, vertex, block);
    if (!IsAllInside(block, slabs)) return vertex;
  }
  return positions.count;
}

}  // namespace

HotLoops Loops() { return {hwy::TargetName(HWY_TARGET), BoundsOf, SkipInside}; }

}  // namespace ftprove::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ftprove::model {

const std::vector<HotLoops>& AvailableHotLoops() {
  static const std::vector<HotLoops> kAvailable = FTPROVE_AVAILABLE_LOOPS(Loops);
  return kAvailable;
}

}  // namespace ftprove::model
#endif
