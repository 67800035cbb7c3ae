#pragma once

#include "readers/core/record.h"
#include "readers/plib/rules.h"

// The runs of fixed fields in a .plib file. An unknown field is named by the offset that it would
// have in its entry if the strings and lists before it were empty.
namespace ftprove::plib {

inline constexpr size_t kSlots = 65;

struct BehaviourHead : Record<25> {
  static constexpr Field<uint32_t> kMode{"mode", 0};
  static constexpr Field<float, 2> kUnknown08{"unknown_0x08", 4};
  static constexpr Field<uint8_t, 13> kFlags{"flags", 12};
  static constexpr auto kFields = FieldTable(kMode, kUnknown08, kFlags);
};

// A band of distances, in metres.
struct Range : Record<33> {
  static constexpr Field<uint32_t> kKind{"kind", 0};
  static constexpr Field<float> kStart{"start", 4};
  static constexpr Field<float> kEnd{"end", 8};
  static constexpr Field<float> kFadeIn{"fade_in", 12};
  static constexpr Field<float> kFadeOut{"fade_out", 16};
  static constexpr Field<float, 2> kMinusOnes{
      "minus_ones", 20, rules::kBehaviourConstants, {-1.0F}};
  static constexpr Field<uint8_t, 4> kUnknown1C{"unknown_0x1C", 28};
  static constexpr Field<uint8_t> kZero{"zero", 32, rules::kBehaviourConstants, {0}};
  static constexpr auto kFields =
      FieldTable(kKind, kStart, kEnd, kFadeIn, kFadeOut, kMinusOnes, kUnknown1C, kZero);
};

struct SlotTail : Record<13> {
  static constexpr Field<float, 2> kMinusOnes{"minus_ones", 0, rules::kBehaviourConstants, {-1.0F}};
  static constexpr Field<float> kUnknown0C{"unknown_0x0C", 8};
  static constexpr Field<uint8_t> kUnknown10{"unknown_0x10", 12};
  static constexpr auto kFields = FieldTable(kMinusOnes, kUnknown0C, kUnknown10);
};

struct TemplateBox : Record<56> {
  static constexpr Field<float, 3> kMin{"min", 0};
  static constexpr Field<float> kZeroAfterMin{
      "zero_after_min", 12, rules::kTemplateConstants, {0.0F}};
  static constexpr Field<float, 3> kMax{"max", 16};
  static constexpr Field<float> kZeroAfterMax{
      "zero_after_max", 28, rules::kTemplateConstants, {0.0F}};
  static constexpr Field<float> kOne{"one", 32, rules::kTemplateConstants, {1.0F}};
  static constexpr Field<uint8_t, 11> kFlags{"flags", 36};
  static constexpr Field<float> kMinX{"min_x", 47};
  static constexpr Field<float> kMaxX{"max_x", 51};
  static constexpr Field<uint8_t> kBeforePaths{"before_paths", 55, rules::kTemplateConstants, {1}};
  static constexpr auto kFields = FieldTable(kMin, kZeroAfterMin, kMax, kZeroAfterMax, kOne, kFlags,
                                             kMinX, kMaxX, kBeforePaths);
};

struct SlotSets : Record<1 + kSlots> {
  static constexpr Field<uint8_t> kAfterPaths{"after_paths", 0, rules::kTemplateConstants, {0}};
  static constexpr Field<uint8_t, kSlots> kSets{"slot_sets", 1};
  static constexpr auto kFields = FieldTable(kAfterPaths, kSets);
};

struct LodHead : Record<9> {
  static constexpr Field<uint8_t> kZero{"zero", 0, rules::kTemplateConstants, {0}};
  static constexpr Field<uint32_t> kLod{"lod", 1};
  static constexpr Field<uint32_t> kUnknown05{"unknown_0x05", 5};
  static constexpr auto kFields = FieldTable(kZero, kLod, kUnknown05);
};

struct TemplateEnd : Record<1> {
  static constexpr Field<uint8_t> kZero{"closing_zero", 0, rules::kTemplateConstants, {0}};
  static constexpr auto kFields = FieldTable(kZero);
};

struct ZeroAfterUv : Record<4> {
  static constexpr Field<uint32_t> kZero{"zero_after_uv", 0, rules::kEntryConstants, {0}};
  static constexpr auto kFields = FieldTable(kZero);
};

struct ZerosAfterScale : Record<8> {
  static constexpr Field<uint32_t, 2> kZeros{"zeros_after_scale", 0, rules::kEntryConstants, {0}};
  static constexpr auto kFields = FieldTable(kZeros);
};

template <size_t N>
struct Floats : Record<4 * N> {
  static constexpr Field<float, N> kUnknown04{"unknown_0x04", 0};
  static constexpr auto kFields = FieldTable(kUnknown04);
};

struct MaterialWords : Record<12> {
  static constexpr Field<uint32_t> kZeroBefore{"zero_before_index", 0, rules::kEntryConstants, {0}};
  static constexpr Field<uint32_t> kIndex{"material_index", 4};
  static constexpr Field<uint32_t> kZeroAfter{"zero_after_index", 8, rules::kEntryConstants, {0}};
  static constexpr auto kFields = FieldTable(kZeroBefore, kIndex, kZeroAfter);
};

struct PlacementTail : Record<12> {
  static constexpr Field<float, 2> kUnknown20{"unknown_0x20", 0};
  static constexpr Field<int32_t> kUnknown28{"unknown_0x28", 8};
  static constexpr auto kFields = FieldTable(kUnknown20, kUnknown28);
};

struct ItemValues : Record<45> {
  static constexpr Field<uint8_t> kUnknown04{"unknown_0x04", 0, rules::kGroupItemValues, {0, 2}};
  static constexpr Field<float, 7> kUnknown05{"unknown_0x05", 1};
  static constexpr Field<int32_t> kUnknown21{
      "unknown_0x21", 29, rules::kGroupItemValues, {-1, 0, 1}};
  static constexpr Field<float, 3> kUnknown25{"unknown_0x25", 33};
  static constexpr auto kFields = FieldTable(kUnknown04, kUnknown05, kUnknown21, kUnknown25);
};

}  // namespace ftprove::plib
