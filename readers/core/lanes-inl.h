// Fields of consecutive records as vectors, one record a lane. Highway includes this file once for
// each instruction set, hence the toggling guard.
#if defined(FTPROVE_CORE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FTPROVE_CORE_LANES_INL_H
#undef FTPROVE_CORE_LANES_INL_H
#else
#define FTPROVE_CORE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "readers/core/record.h"

HWY_BEFORE_NAMESPACE();
namespace ftprove::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr size_t kMaxLanes = 16;

using Words = hn::CappedTag<uint32_t, kMaxLanes>;
using Vec = hn::Vec<Words>;
using Mask = hn::Mask<Words>;

HWY_INLINE Vec All(uint32_t value) { return hn::Set(Words(), value); }
HWY_INLINE Mask Equals(Vec values, uint32_t value) { return hn::Eq(values, All(value)); }
HWY_INLINE Mask Below(Vec values, uint32_t limit) { return hn::Lt(values, All(limit)); }

// The four bytes from `Offset` in each of a vector's records.
template <size_t Offset>
struct Word {
  Vec bytes;

  // The bits of a field, or of an element of it, that lies in these four bytes.
  template <const auto& F, size_t Element = 0>
  HWY_INLINE Vec Get() const {
    constexpr size_t kStart = F.OffsetOf(Element) - Offset;
    static_assert(kStart + F.size <= 4);
    const Vec low = hn::ShiftRight<8 * kStart>(bytes);
    return kStart + F.size == 4 ? low : hn::And(low, All(~0U >> (32 - 8 * F.size)));
  }
};

template <size_t Offset>
struct FourWords {
  Word<Offset> first;
  Word<Offset + 4> second;
  Word<Offset + 8> third;
  Word<Offset + 12> fourth;
};

#if HWY_TARGET == HWY_SCALAR
template <size_t Offset, class At>
HWY_INLINE FourWords<Offset> Transposed(At at) {
  const auto words = Load<std::array<uint32_t, 4>>(at(0));
  return {{All(words[0])}, {All(words[1])}, {All(words[2])}, {All(words[3])}};
}
#else
// The 16 bytes at `at(lane)`, at `at(lane + 4)`, and so on.
template <class Tag, class At>
HWY_INLINE hn::Vec<Tag> LoadBlocks(Tag tag, At at, size_t lane) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::BitCast(tag, hn::LoadU(hn::Repartition<uint8_t, Tag>(), at(lane)));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, LoadBlocks(half, at, lane + hn::Lanes(half)),
                       LoadBlocks(half, at, lane));
  }
}

// The four words at `at(lane)`, for each lane.
template <size_t Offset, class At>
HWY_INLINE FourWords<Offset> Transposed(At at) {
  const Words tag;
  const Vec a = LoadBlocks(tag, at, 0);
  const Vec b = LoadBlocks(tag, at, 1);
  const Vec c = LoadBlocks(tag, at, 2);
  const Vec d = LoadBlocks(tag, at, 3);
  const Vec early_ac = hn::InterleaveLower(tag, a, c);
  const Vec early_bd = hn::InterleaveLower(tag, b, d);
  const Vec late_ac = hn::InterleaveUpper(tag, a, c);
  const Vec late_bd = hn::InterleaveUpper(tag, b, d);
  return {{hn::InterleaveLower(tag, early_ac, early_bd)},
          {hn::InterleaveUpper(tag, early_ac, early_bd)},
          {hn::InterleaveLower(tag, late_ac, late_bd)},
          {hn::InterleaveUpper(tag, late_ac, late_bd)}};
}
#endif

// Four words of each of `size` records. Lanes beyond those repeat the last. Loading and transposing
// costs a fraction of gathering.
template <class R, size_t Offset>
HWY_INLINE FourWords<Offset> WordsOf(const uint8_t* first, size_t size) {
  static_assert(Offset + 16 <= R::kSize);
  const uint8_t* start = first + Offset;
  if (HWY_LIKELY(size == hn::Lanes(Words())))
    return Transposed<Offset>([start](size_t lane) { return start + lane * R::kSize; });
  return Transposed<Offset>(
      [start, last = size - 1](size_t lane) { return start + std::min(lane, last) * R::kSize; });
}

}  // namespace ftprove::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
