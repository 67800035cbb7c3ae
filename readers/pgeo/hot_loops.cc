#include "readers/pgeo/hot_loops.h"

#include "readers/core/instruction_sets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "readers/pgeo/hot_loops.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "readers/core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ftprove::pgeo::HWY_NAMESPACE {
namespace {

using namespace ftprove::HWY_NAMESPACE;
using Ranks = hn::RebindToSigned<Words>;

// RankOf() for a vector of signed words.
template <class Tag>
HWY_INLINE hn::Vec<Tag> RanksOf(Tag tag, hn::Vec<Tag> bits) {
  return hn::Xor(bits, hn::And(hn::ShiftRight<31>(bits), hn::Set(tag, INT32_MAX)));
}

// The bits of a record that have one allowed value, and that value, from its field table.
struct FixedBits {
  std::array<uint8_t, Placement::kSize> mask{};
  std::array<uint8_t, Placement::kSize> value{};
};

constexpr FixedBits kFixedBits = [] {
  FixedBits bits;
  for (const FieldInfo& field : Placement::kFields) {
    for (size_t byte = 0; field.allowed_count == 1 && byte < field.size; ++byte) {
      bits.mask[field.offset + byte] = 0xFF;
      bits.value[field.offset + byte] = static_cast<uint8_t>(field.allowed[0] >> 8 * byte);
    }
  }
  return bits;
}();

// A record's fields lie well for vectors of four words, which need no transposing and no tail.
RecordsSummary Summarise(Table<Placement> records) {
  constexpr size_t kQuad = 4;
  constexpr size_t kRest =
      Placement::kFlags.offset;  // The fixed bits and the frame are from here on.
  constexpr size_t kFrameLane = (Placement::kFrame.offset - kRest) / sizeof(int32_t);
  static_assert(kRest + 2 * kQuad * sizeof(int32_t) == Placement::kSize);
  static_assert(Placement::kFrame.offset % sizeof(int32_t) == 2 && kFrameLane < kQuad);
  const hn::CappedTag<int32_t, kQuad> tag;
  const hn::RebindToUnsigned<decltype(tag)> unsigned_tag;
  std::array<int32_t, kQuad> first{};
  std::array<int32_t, kQuad> last{};
  std::array<uint32_t, kQuad> tops{};
  bool has_wrong_constant = false;
  // Only the scalar target takes more than one turn.
  for (size_t lane = 0; lane < kQuad; lane += hn::Lanes(tag)) {
    const auto load = [&](const uint8_t* at) HWY_ATTR {
      hn::Vec<decltype(tag)> words;
      hwy::CopyBytes<sizeof words>(at + lane * sizeof(int32_t), &words);
      return words;
    };
    const auto differences = [&](const uint8_t* record, size_t offset) HWY_ATTR {
      return hn::And(hn::Xor(load(record + offset), load(&kFixedBits.value[offset])),
                     load(&kFixedBits.mask[offset]));
    };
    auto lowest = hn::Set(tag, INT32_MAX);
    auto highest = hn::Set(tag, INT32_MIN);
    auto top = hn::Zero(unsigned_tag);
    auto wrong = hn::Zero(tag);
    for (const Placement record : records) {
      const auto ranks = RanksOf(tag, load(record.bytes + Placement::kPosition.offset));
      lowest = hn::Min(lowest, ranks);
      highest = hn::Max(highest, ranks);
      top = hn::Max(top, hn::Add(hn::BitCast(unsigned_tag, load(record.bytes + kRest)),
                                 hn::Set(unsigned_tag, 1 << 16)));
      wrong = hn::Or(wrong, hn::Or(differences(record.bytes, kRest),
                                   differences(record.bytes, kRest + kQuad * sizeof(int32_t))));
    }
    hn::StoreU(lowest, tag, &first[lane]);
    hn::StoreU(highest, tag, &last[lane]);
    hn::StoreU(top, unsigned_tag, &tops[lane]);
    has_wrong_constant |= !hn::AllTrue(tag, hn::Eq(wrong, hn::Zero(tag)));
  }
  const uint32_t frames = tops[kFrameLane] >> 16;
  return {{{first[0], first[1], first[2]}, {last[0], last[1], last[2]}},
          frames > 1 ? frames : 0,
          has_wrong_constant};
}

HWY_INLINE hn::Mask<Ranks> IsOutside(Vec words, const Region& region, size_t axis) {
  const auto ranks = RanksOf(Ranks(), hn::BitCast(Ranks(), words));
  return hn::Or(hn::Lt(ranks, hn::Set(Ranks(), region.first[axis])),
                hn::Gt(ranks, hn::Set(Ranks(), region.last[axis])));
}

uint32_t CountOutside(Table<Placement> records, const Region& region) {
  const size_t lanes = hn::Lanes(Words());
  size_t count = 0;
  for (size_t first = 0; first < records.size(); first += lanes) {
    const size_t size = std::min(lanes, records.size() - first);
    const auto words = WordsOf<Placement, Placement::kPosition.offset>(records[first].bytes, size);
    const auto outside = hn::Or(
        hn::Or(IsOutside(words.first.bytes, region, 0), IsOutside(words.second.bytes, region, 1)),
        IsOutside(words.third.bytes, region, 2));
    count += hn::CountTrue(Ranks(), hn::And(outside, hn::FirstN(Ranks(), size)));
  }
  return static_cast<uint32_t>(count);
}

}  // namespace

HotLoops Loops() { return {hwy::TargetName(HWY_TARGET), Summarise, CountOutside}; }

}  // namespace ftprove::pgeo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ftprove::pgeo {

const std::vector<HotLoops>& AvailableHotLoops() {
  static const std::vector<HotLoops> kAvailable = FTPROVE_AVAILABLE_LOOPS(Loops);
  return kAvailable;
}

}  // namespace ftprove::pgeo
#endif
