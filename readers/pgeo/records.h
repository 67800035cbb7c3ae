#pragma once

#include "readers/core/record.h"
#include "readers/pgeo/rules.h"

// The fixed records of a .pgeo.
namespace ftprove::pgeo {

// The metres that a position word stands for: a sign, 15 bits of whole metres, and 65,535ths.
constexpr double Metres(uint32_t word) {
  const double size = (word >> 16 & 0x7FFF) + (word & 0xFFFF) / 65535.0;
  return word >> 31 != 0 ? -size : size;
}

struct SplineMark : Record<4> {
  static constexpr Field<uint32_t> kThree{"three", 0, rules::kConstants, {3}};
  static constexpr auto kFields = FieldTable(kThree);
};

struct HeaderBox : Record<40> {
  static constexpr Field<uint32_t> kThirteen{"thirteen", 0, rules::kConstants, {13}};
  static constexpr Field<uint32_t> kFifteen{"fifteen", 4, rules::kConstants, {15}};
  static constexpr Field<float, 3> kMin{"min", 8};
  static constexpr Field<float> kZero{"zero_after_min", 20, rules::kConstants, {0.0F}};
  static constexpr Field<float, 3> kMax{"max", 24};
  static constexpr Field<float> kOne{"one_after_max", 36, rules::kConstants, {1.0F}};
  static constexpr auto kFields = FieldTable(kThirteen, kFifteen, kMin, kZero, kMax, kOne);
};

struct HeaderEnd : Record<8> {
  static constexpr Field<uint8_t> kSeasonMask{"season_mask", 0};
  static constexpr Field<uint8_t, 7> kZeros{"zeros_after_mask", 1, rules::kConstants, {0}};
  static constexpr auto kFields = FieldTable(kSeasonMask, kZeros);
};

enum class Side : uint8_t { kA, kB };  // Far copies, and models.
inline constexpr std::array kSides = {Side::kA, Side::kB};

// Some records of a block.
struct Range {
  int32_t block = -1;
  uint32_t first = 0;
  uint32_t count = 0;

  bool is_none() const { return *this == Range(); }
  auto operator<=>(const Range&) const = default;
};

struct TableEntry : Record<32> {
  static constexpr Field<uint32_t> kZero{"zero", 0, rules::kTableZero, {0}};
  static constexpr Field<uint32_t> kUnknown04{"unknown_0x04", 4};
  static constexpr auto kBlockB = Field<int32_t>{"b_block", 8}.Into("list_b", UINT32_MAX);
  static constexpr Field<uint32_t> kFirstB{"b_first", 12};
  static constexpr Field<uint32_t> kCountB{"b_count", 16};
  static constexpr auto kBlockA = Field<int32_t>{"a_block", 20}.Into("list_a", UINT32_MAX);
  static constexpr Field<uint32_t> kFirstA{"a_first", 24};
  static constexpr Field<uint32_t> kCountA{"a_count", 28};
  static constexpr auto kFields =
      FieldTable(kZero, kUnknown04, kBlockB, kFirstB, kCountB, kBlockA, kFirstA, kCountA);

  const uint8_t* RangeAt(Side side) const { return at(side == Side::kA ? kBlockA : kBlockB); }
  Range RangeIn(Side side) const {
    return std::bit_cast<Range>(Load<std::array<uint32_t, 3>>(RangeAt(side)));
  }
};

struct Placement : Record<80> {
  static constexpr uint16_t kSpecialFrame = 0xFFFF;  // A shader treats it apart.

  static constexpr Field<uint32_t, 3> kPosition{"position", 0};
  static constexpr Field<float, 3> kXAxis{"x_axis", 12};
  static constexpr Field<float, 3> kYAxis{"y_axis", 24};
  static constexpr Field<float, 3> kScale{"scale", 36};
  static constexpr Field<uint32_t> kFlags{"flags", 48, rules::kRecordFlags, {0x80800000}};
  static constexpr Field<uint8_t, 4> kVariation{"variation", 52};
  static constexpr Field<uint32_t> kZero38{"zero_0x38", 56, rules::kRecordZeros, {0}};
  static constexpr Field<uint8_t> kMaterialVariant{"material_variant", 60};
  static constexpr Field<uint8_t> kZero3D{"zero_0x3D", 61, rules::kRecordZeros, {0}};
  static constexpr Field<uint16_t> kFrame{"frame", 62};  // Of the track's .pvs, or 0 for none.
  static constexpr Field<uint32_t, 2> kUnknown40{"unknown_0x40", 64};
  static constexpr Field<uint32_t> kZero48{"zero_0x48", 72, rules::kRecordZeros, {0}};
  static constexpr Field<uint32_t> kUnknown4C{"unknown_0x4C", 76};
  static constexpr auto kFields =
      FieldTable(kPosition, kXAxis, kYAxis, kScale, kFlags, kVariation, kZero38, kMaterialVariant,
                 kZero3D, kFrame, kUnknown40, kZero48, kUnknown4C);

  // How many frames the .pvs must have for it.
  uint32_t frames_needed() const {
    const uint16_t frame = (*this)[kFrame];
    return frame == 0 || frame == kSpecialFrame ? 0 : frame + 1U;
  }

  std::array<double, 3> position() const {
    const std::array<uint32_t, 3> words = (*this)[kPosition];
    return {Metres(words[0]), Metres(words[1]), Metres(words[2])};
  }
};

// Each half has the x, y and z of the coefficients of 1, t, t² and t³.
struct Curve : Record<96> {
  static constexpr Field<float, 12> kPosition{"position", 0};
  static constexpr Field<float, 12> kUp{"up", 48};
  static constexpr auto kFields = FieldTable(kPosition, kUp);

  // What a record without a curve has, in a block with curves.
  static constexpr auto kMarker = [] {
    std::array<float, 24> values{};
    for (int index = 0; float& value : values) {
      const int vector = index++ / 3;
      value = static_cast<float>(-990 - vector);
    }
    return values;
  }();

  bool is_marker() const { return Load<std::array<float, 24>>(bytes) == kMarker; }
};

struct SourceSpan : Record<8> {
  static constexpr Field<uint32_t> kFirst{"first", 0};
  static constexpr Field<uint32_t> kRecords{"records", 4};
  static constexpr auto kFields = FieldTable(kFirst, kRecords);
};

struct ListsEnd : Record<4> {
  static constexpr Field<uint32_t> kZero{"zero", 0, rules::kConstants, {0}};
  static constexpr auto kFields = FieldTable(kZero);
};

struct SplineBox : Record<40> {
  static constexpr Field<float, 3> kMin{"min", 0};
  static constexpr Field<float> kZeroAfterMin{
      "zero_after_min", 12, rules::kSplineConstants, {0.0F}};
  static constexpr Field<float, 3> kMax{"max", 16};
  static constexpr Field<float> kZeroAfterMax{
      "zero_after_max", 28, rules::kSplineConstants, {0.0F}};
  static constexpr Field<float, 2> kUnknown20{"unknown_0x20", 32};
  static constexpr auto kFields = FieldTable(kMin, kZeroAfterMin, kMax, kZeroAfterMax, kUnknown20);
};

struct SplinePoint : Record<80> {
  static constexpr Field<float, 3> kUnknown00{"unknown_0x00", 0};
  static constexpr auto kZeros =
      Field<float, 3>{"zeros", 12, rules::kSplineConstants, {0.0F}}.Every(16);
  static constexpr Field<float, 3> kUnknown10{"unknown_0x10", 16};
  static constexpr Field<float, 3> kUnknown20{"unknown_0x20", 32};
  static constexpr Field<float, 8> kUnknown30{"unknown_0x30", 48};
  static constexpr auto kFields =
      FieldTable(kUnknown00, kZeros, kUnknown10, kUnknown20, kUnknown30);
};

}  // namespace ftprove::pgeo
