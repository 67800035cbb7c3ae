// Fields of consecutive records as vectors, one record a lane. Highway includes this file once for
// each instruction set, hence the toggling guard.
#if defined(FTPROVE_PVS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FTPROVE_PVS_LANES_INL_H
#undef FTPROVE_PVS_LANES_INL_H
#else
#define FTPROVE_PVS_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "readers/core/record.h"
#include "readers/pvs/wrong_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ftprove::pvs::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint32_t, kMaxLanes>;
using Vec = hn::Vec<Words>;
using Mask = hn::Mask<Words>;

HWY_INLINE Vec All(uint32_t value) { return hn::Set(Words(), value); }
HWY_INLINE Mask Equals(Vec values, uint32_t value) { return hn::Eq(values, All(value)); }
HWY_INLINE Mask Below(Vec values, uint32_t limit) { return hn::Lt(values, All(limit)); }

// For numbers below 2^31. Before AVX-512, an unsigned comparison takes three instructions.
HWY_INLINE Mask SignedBelow(Vec a, Vec b) {
  const hn::RebindToSigned<Words> tag;
  return hn::RebindMask(Words(), hn::Lt(hn::BitCast(tag, a), hn::BitCast(tag, b)));
}

// The first or the second words of consecutive pairs of words.
template <size_t Column>
HWY_INLINE Vec LoadColumn(const uint8_t* pairs) {
#if HWY_TARGET == HWY_SCALAR
  return All(Load<uint32_t>(pairs + 4 * Column));
#else
  const hn::Repartition<uint8_t, Words> bytes;
  const Vec low = hn::BitCast(Words(), hn::LoadU(bytes, pairs));
  const Vec high = hn::BitCast(Words(), hn::LoadU(bytes, pairs + hn::Lanes(bytes)));
  return Column == 0 ? hn::ConcatEven(Words(), high, low) : hn::ConcatOdd(Words(), high, low);
#endif
}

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

// The bits of a 32-bit field that starts in one word and ends in the next.
template <const auto& F, size_t Offset>
HWY_INLINE Vec Across(Word<Offset> first, Word<Offset + 4> second) {
  constexpr int kShift = 8 * (F.offset - Offset);
  static_assert(F.size == 4 && kShift > 0 && kShift < 32);
  return hn::Or(hn::ShiftRight<kShift>(first.bytes), hn::ShiftLeft<32 - kShift>(second.bytes));
}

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

// A vector's worth of a table. Lanes beyond the table's end repeat its last record.
template <class R>
class Batch {
 public:
  HWY_INLINE Batch(Table<R> table, size_t first)
      : first_(table[first].bytes), size_(std::min(hn::Lanes(Words()), table.size() - first)) {
    FetchAhead<hn::MaxLanes(Words()) * R::kSize>(first_);
  }

  size_t size() const { return size_; }

  // Four words of each record. Loading and transposing them costs a fraction of gathering them.
  template <size_t Offset>
  HWY_INLINE FourWords<Offset> WordsAt() const {
    static_assert(Offset + 16 <= R::kSize);
    const uint8_t* start = first_ + Offset;
    if (HWY_LIKELY(size_ == hn::Lanes(Words())))
      return Transposed<Offset>([start](size_t lane) { return start + lane * R::kSize; });
    return Transposed<Offset>(
        [start, last = size_ - 1](size_t lane) { return start + std::min(lane, last) * R::kSize; });
  }

  // The hot path: one test of a mask. The cold path places the findings from the same mask.
  HWY_INLINE void Flag(Mask wrong, const Test& test, const TestContext& context,
                       size_t element = 0) const {
    if (HWY_LIKELY(hn::AllFalse(Words(), wrong))) return;
    std::array<uint8_t, 8> bits{};
    hn::StoreMaskBits(Words(), wrong, bits.data());
    ReportLanes(test, context, {first_, R::kSize, element},
                Load<uint32_t>(bits.data()) & ~(~0U << size_));
  }

  // Each predicate is one comparison, one way round or the other: logic on masks is slow.
  HWY_INLINE void Expect(Mask holds, const Test& test, const TestContext& context) const {
    if (HWY_UNLIKELY(!hn::AllTrue(Words(), holds))) Flag(hn::Not(holds), test, context);
  }

 private:
  const uint8_t* first_;
  size_t size_;
};

// Converts N halves. Highway's own conversion is used for all that it gets right.
template <size_t N>
HWY_INLINE void DecodeHalves(const uint8_t* halves, float* out) {
  const hn::CappedTag<float, std::bit_floor(N)> floats;
  const hn::RebindToUnsigned<decltype(floats)> words;
  const hn::Rebind<uint16_t, decltype(floats)> shorts;
  const hn::Rebind<hwy::float16_t, decltype(floats)> half_tag;
  const size_t lanes = hn::Lanes(floats);
  for (size_t next = 0; next < N; next += lanes) {
    const size_t i = std::min(next, N - lanes);
    std::array<uint16_t, std::bit_floor(N)> aligned;
    std::memcpy(aligned.data(), halves + 2 * i, 2 * lanes);
    const auto bits = hn::LoadU(shorts, aligned.data());
    auto values = hn::BitCast(words, hn::PromoteTo(floats, hn::BitCast(half_tag, bits)));
#if !HWY_ARCH_X86 || HWY_TARGET > HWY_AVX2
    // Without the processor's help, Highway 1.0 makes finite numbers of infinity and NaN.
    const auto wide = hn::PromoteTo(words, bits);
    const auto magnitude = hn::And(wide, hn::Set(words, 0x7FFF));
    const auto quiet =
        hn::IfThenElseZero(hn::Gt(magnitude, hn::Set(words, 0x7C00)), hn::Set(words, 0x00400000));
    const auto special = hn::Or(hn::Or(values, quiet), hn::Set(words, 0x7F800000));
    values = hn::IfThenElse(hn::Lt(magnitude, hn::Set(words, 0x7C00)), values, special);
#endif
    hn::StoreU(hn::BitCast(floats, values), floats, out + i);
  }
}

}  // namespace ftprove::pvs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
