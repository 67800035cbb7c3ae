// What the loops of a .pvs add to core/lanes-inl.h.
#if defined(FTPROVE_PVS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FTPROVE_PVS_LANES_INL_H
#undef FTPROVE_PVS_LANES_INL_H
#else
#define FTPROVE_PVS_LANES_INL_H
#endif

#include "readers/core/lanes-inl.h"
#include "readers/pvs/wrong_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ftprove::pvs::HWY_NAMESPACE {

using namespace ftprove::HWY_NAMESPACE;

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

  template <size_t Offset>
  HWY_INLINE FourWords<Offset> WordsAt() const {
    return WordsOf<R, Offset>(first_, size_);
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
