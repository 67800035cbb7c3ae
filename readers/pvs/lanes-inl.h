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
HWY_INLINE Mask Differs(Vec a, Vec b) { return hn::Not(hn::Eq(a, b)); }
HWY_INLINE Mask NotBelow(Vec values, Vec limits) { return hn::Not(hn::Lt(values, limits)); }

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

// A vector's worth of a table. Lanes beyond the table's end repeat its last record.
template <class R>
class Batch {
 public:
  HWY_INLINE Batch(Table<R> table, size_t first)
      : first_(table[first].bytes), size_(std::min(hn::Lanes(Words()), table.size() - first)) {
    FetchAhead<hn::MaxLanes(Words()) * R::kSize>(first_);
  }

  size_t size() const { return size_; }

  // Two words at once, because a gather costs by the element and not by the byte.
  template <size_t Offset>
  HWY_INLINE std::pair<Word<Offset>, Word<Offset + 4>> WordsAt() const {
    static_assert(Offset + 8 <= R::kSize);
#if HWY_TARGET == HWY_SCALAR
    return {{All(Load<uint32_t>(first_ + Offset))}, {All(Load<uint32_t>(first_ + Offset + 4))}};
#else
    const hn::Repartition<int64_t, Words> tag;
    const auto last = hn::Set(tag, static_cast<int64_t>((size_ - 1) * R::kSize));
    const auto gather = [&](size_t lane) HWY_ATTR {
      const auto offsets = hn::Min(hn::LoadU(tag, &kOffsets[lane]), last);
      return hn::BitCast(
          Words(),
          hn::GatherOffset(tag, reinterpret_cast<const int64_t*>(first_ + Offset), offsets));
    };
    const Vec low = gather(0);
    const Vec high = gather(hn::Lanes(tag));
    return {{hn::ConcatEven(Words(), high, low)}, {hn::ConcatOdd(Words(), high, low)}};
#endif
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

 private:
  static constexpr auto kOffsets = [] {
    std::array<int64_t, kMaxLanes> offsets{};
    for (size_t lane = 0; lane < kMaxLanes; ++lane)
      offsets[lane] = static_cast<int64_t>(lane * R::kSize);
    return offsets;
  }();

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
