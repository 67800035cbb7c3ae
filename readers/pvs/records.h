#pragma once

#include "readers/core/record.h"
#include "readers/pvs/rules.h"

// The fixed records of a .pvs file.
namespace ftprove::pvs {

using Vector = std::array<float, 3>;
using Matrix = std::array<float, 9>;  // Row by row.

inline constexpr Matrix kIdentity = {1, 0, 0, 0, 1, 0, 0, 0, 1};

template <size_t N>
std::array<float, N> ToFloats(const std::array<Half, N>& halves) {
  std::array<float, N> floats{};
#pragma GCC unroll 9
  for (size_t i = 0; i < N; ++i) floats[i] = halves[i].ToFloat();
  return floats;
}

// The part of the header that every version has.
struct Signature : Record<8> {
  static constexpr Field<uint32_t> kMagic{"magic", 0};
  static constexpr Field<uint32_t> kVersion{"version", 4};
  static constexpr auto kFields = FieldTable(kMagic, kVersion);
};

struct Header : Record<25> {
  static constexpr Field<uint32_t> kEight{"eight", 0, rules::kHeader, {8}};
  static constexpr Field<uint32_t, 2> kZeros{"zeros", 4, rules::kHeader, {0}};
  static constexpr Field<uint8_t> kWorld{"world", 12};
  static constexpr Field<uint32_t> kSix{"six", 13, rules::kHeader, {6}};
  static constexpr Field<uint32_t> kUnknown19{"unknown_0x19", 17};
  static constexpr Field<uint32_t> kZero{"zero", 21, rules::kHeader, {0}};
  static constexpr auto kFields = FieldTable(kEight, kZeros, kWorld, kSix, kUnknown19, kZero);
};

template <class T>
struct SectionZero : Record<sizeof(T)> {
  static constexpr Field<T> kZero{"zero", 0, rules::kSectionConstants, {0}};
  static constexpr auto kFields = FieldTable(kZero);
};

struct WordPair : Record<8> {
  static constexpr Field<uint32_t> kUnknown00{"unknown_0x00", 0};
  static constexpr Field<uint32_t> kUnknown04{"unknown_0x04", 4};
  static constexpr auto kFields = FieldTable(kUnknown00, kUnknown04);
};

struct MegatextureNamesHeader : Record<5> {
  static constexpr Field<uint32_t> kUnknown00{"unknown_0x00", 0};
  static constexpr Field<uint8_t> kOne{"one", 4, rules::kSectionConstants, {1}};
  static constexpr auto kFields = FieldTable(kUnknown00, kOne);
};

struct Bound : Record<29> {
  static constexpr Field<uint32_t> kUnknown00{"unknown_0x00", 0};
  static constexpr Field<uint8_t> kMarker{"marker", 4, rules::kBoundConstants, {0, 0xFF}};
  static constexpr Field<float, 3> kCentre{"centre", 5};
  static constexpr Field<Half, 4> kUnknown11{"unknown_0x11", 17};
  static constexpr Field<uint16_t> kZero{"zero", 25, rules::kBoundConstants, {0}};
  static constexpr Field<int16_t> kUnknown1B{"unknown_0x1B", 27};
  static constexpr auto kFields =
      FieldTable(kUnknown00, kMarker, kCentre, kUnknown11, kZero, kUnknown1B);
};

struct GameplayHeader : Record<12> {
  static constexpr Field<uint32_t> kUnknown00{"unknown_0x00", 0};
  static constexpr Field<uint32_t> kUnknown04{"unknown_0x04", 4};
  static constexpr auto kPgeoIdCount = Field<uint32_t>{"pgeo_id_count", 8}.AsEncoding();
  static constexpr auto kFields = FieldTable(kUnknown00, kUnknown04, kPgeoIdCount);
};

struct PgeoByte : Record<1> {
  static constexpr Field<uint8_t> kValue{"value", 0, rules::kPgeoTableBytes, {0xFF, 1}};
  static constexpr auto kFields = FieldTable(kValue);
};

struct FixedBlock : Record<49> {
  static constexpr Field<uint8_t, 49> kUnknown00{"unknown_0x00", 0};
  static constexpr auto kFields = FieldTable(kUnknown00);
};

struct TextureDescriptor : Record<56> {
  static constexpr Field<uint32_t, 14> kUnknown00{"unknown_0x00", 0};
  static constexpr auto kFields = FieldTable(kUnknown00);
};

// Both words are chunk map words: see companions/chunk_index.h.
struct Cell : Record<12> {
  static constexpr Field<uint32_t> kFirst{"first", 0};
  static constexpr Field<uint32_t> kSecond{"second", 4};
  static constexpr Field<uint8_t> kLevel{"level", 8, rules::kCellLevel, {1, 2, 3}};
  static constexpr Field<uint8_t, 3> kPadding{"padding", 9, rules::kCellPadding, {0}};
  static constexpr auto kFields = FieldTable(kFirst, kSecond, kLevel, kPadding);
};

struct Frame : Record<48> {
  static constexpr Field<float, 4> kOrigin{"origin", 0};
  static constexpr Field<float, 3> kAxisA{"axis_a", 16};
  static constexpr Field<float> kScaleA{"scale_a", 28};
  static constexpr Field<float, 3> kAxisB{"axis_b", 32};
  static constexpr Field<float> kScaleB{"scale_b", 44};
  static constexpr auto kFields = FieldTable(kOrigin, kAxisA, kScaleA, kAxisB, kScaleB);
};

struct Transform : Record<58> {
  static constexpr uint16_t kNoClip = 0xFFFF;
  static constexpr uint8_t kUngrouped = 0xFF;

  static constexpr auto kClip =
      Field<uint16_t>{"clip", 0}.ResolvingAs("clip_name", kNoClip).Into("clip_names", kNoClip);
  static constexpr auto kClipRepeat = Field<uint16_t>{"clip_repeat", 2}.Into("clip_names", kNoClip);
  // The values of this and of kGroupMirror: with a group, and without.
  static constexpr Field<uint8_t> kNoGroup{"no_group", 4, rules::kTransformGroupFlag, {0, 1}};
  static constexpr Field<float, 3> kPosition{"position", 5};
  static constexpr Field<Half, 9> kMatrix{"matrix", 17};
  static constexpr Field<float, 4> kTint{"tint", 35};
  static constexpr Field<uint32_t> kZero{"zero", 51, rules::kTransformZero, {0}};
  static constexpr Field<uint8_t> kMaterialVariant{"material_variant", 55};
  static constexpr auto kGroup = Field<uint8_t>{"group", 56}.Into("lod_groups", kUngrouped);
  static constexpr Field<uint8_t> kGroupMirror{
      "group_mirror", 57, rules::kTransformGroupMirror, {0, 0xFF}};
  static constexpr auto kFields = FieldTable(kClip, kClipRepeat, kNoGroup, kPosition, kMatrix,
                                             kTint, kZero, kMaterialVariant, kGroup, kGroupMirror);

  Matrix matrix() const { return ToFloats((*this)[kMatrix]); }
  bool has_clip() const { return (*this)[kClip] != kNoClip; }
  bool has_group() const { return (*this)[kGroup] != kUngrouped; }
  bool at_origin() const { return (*this)[kPosition] == Vector{}; }

  // Takes a point of the model into the world: point times matrix, plus position.
  Vector Apply(const Vector& point) const;
};

struct LodRow : Record<8> {
  static constexpr auto kModel = Field<uint32_t>{"model", 0}.Into("models");
  static constexpr auto kInstance = Field<uint32_t>{"instance", 4}.Into("instances");
  static constexpr auto kFields = FieldTable(kModel, kInstance);
};

inline constexpr size_t kBands = 6;

struct LodProfile : Record<50> {
  static constexpr Field<uint16_t> kTier{"tier", 0};
  static constexpr Field<uint16_t> kPass{"pass", 2};
  static constexpr auto kDistance = Field<Half, kBands>{"distance", 4}.Every(6);
  static constexpr auto kFade = Field<Half, kBands>{"fade", 6}.Every(6);
  static constexpr auto kBandZero =
      Field<uint8_t, kBands>{"band_zero", 8, rules::kLodProfileConstants, {0}}.Every(6);
  static constexpr auto kUnknown09 = Field<uint8_t, kBands>{"unknown_0x09", 9}.Every(6);
  static constexpr Field<uint8_t> kOne{"one", 40, rules::kLodProfileConstants, {1}};
  static constexpr Field<uint8_t> kUnknown29{"unknown_0x29", 41};
  static constexpr Field<float, 2> kOnes{"ones", 42, rules::kLodProfileConstants, {1.0F}};
  static constexpr auto kFields =
      FieldTable(kTier, kPass, kDistance, kFade, kBandZero, kUnknown09, kOne, kUnknown29, kOnes);
};

struct Instance : Record<35> {
  static constexpr uint16_t kCatalogueFlag = 0x40;
  static constexpr uint8_t kNoRow = 0x7F;

  static constexpr Field<uint32_t> kUnknown00{"unknown_0x00", 0};
  static constexpr Field<uint16_t> kFlags{"flags", 4};
  static constexpr Field<uint16_t> kUnknown06{"unknown_0x06", 6};
  static constexpr auto kTransform = Field<int32_t>{"transform", 8}.Into("transforms");
  static constexpr auto kParent = Field<int32_t>{"parent", 12}.Into("instances", UINT32_MAX);
  // With a parent, and without.
  static constexpr Field<uint8_t> kParentFlag{
      "parent_flag", 16, rules::kInstanceParentFlag, {1, 0xFF}};
  static constexpr auto kGameplay = Field<int16_t>{"gameplay", 17}.Into("gameplay", UINT16_MAX);
  static constexpr Field<int32_t> kMinusOne{"minus_one", 19, rules::kInstanceMinusOne, {-1}};
  static constexpr auto kFirstRow = Field<uint32_t>{"first_row", 23}.AsEncoding();
  static constexpr auto kBandRows =
      Field<uint8_t, kBands>{"band_rows", 27}.Into("lod_rows", kNoRow).From(kFirstRow);
  static constexpr auto kFrame = Field<uint16_t>{"frame", 33}.Into("frames");
  static constexpr auto kFields =
      FieldTable(kUnknown00, kFlags, kUnknown06, kTransform, kParent, kParentFlag, kGameplay,
                 kMinusOne, kFirstRow, kBandRows, kFrame);

  bool is_catalogue_copy() const { return ((*this)[kFlags] & kCatalogueFlag) != 0; }
};

// The oriented box that ends a model bound.
struct Box : Record<40> {
  static constexpr Field<uint8_t> kFlag{"flag", 0, rules::kModelBoundFlag, {0, 1}};
  static constexpr Field<float, 3> kCentre{"centre", 1};
  static constexpr Field<Half, 3> kHalf{"half", 13};
  static constexpr Field<Half, 9> kAxes{"axes", 19};
  static constexpr Field<uint16_t> kUnknown29{"unknown_0x29", 37};
  static constexpr Field<uint8_t> kUnknown2B{"unknown_0x2B", 39};
  static constexpr auto kFields = FieldTable(kFlag, kCentre, kHalf, kAxes, kUnknown29, kUnknown2B);

  Vector half() const { return ToFloats((*this)[kHalf]); }
  Matrix axes() const { return ToFloats((*this)[kAxes]); }
  bool empty() const {
    return std::ranges::all_of((*this)[kHalf],
                               [](Half half) { return half.bits == kMinusOne.bits; });
  }

  // Corner k lies on the positive side of axis i if bit i of k is set.
  std::array<Vector, 8> Corners() const;

 private:
  static constexpr Half kMinusOne{0xBC00};
  static_assert(kMinusOne.ToFloat() == -1);
};

struct TailBytes : Record<3> {
  static constexpr Field<uint8_t, 3> kUnknown04{"unknown_0x04", 0};
  static constexpr auto kFields = FieldTable(kUnknown04);
};

struct TailWords : Record<24> {
  static constexpr Field<uint32_t, 3> kZeros{"zeros", 0, rules::kSectionConstants, {0}};
  static constexpr Field<uint32_t, 3> kUnknown0C{"unknown_0x0C", 12};
  static constexpr auto kFields = FieldTable(kZeros, kUnknown0C);
};

struct TextureKey : Record<8> {
  static constexpr Field<uint32_t> kKey{"key", 0};
  static constexpr auto kDescriptor = Field<uint32_t>{"descriptor", 4}.Into("textures");
  static constexpr auto kFields = FieldTable(kKey, kDescriptor);
};

struct ClipRecord : Record<24> {
  static constexpr Field<uint32_t> kId{"id", 0};
  static constexpr Field<uint64_t> kFileHash{"file_hash", 4};
  static constexpr Field<uint32_t, 3> kUnknown0C{"unknown_0x0C", 12};
  static constexpr auto kFields = FieldTable(kId, kFileHash, kUnknown0C);
};

}  // namespace ftprove::pvs
