#pragma once

#include "readers/model/kinds.h"
#include "readers/model/rules.h"

// The fixed records of a .modelbin.
namespace ftprove::model {

inline constexpr int32_t kNoId = -1;
inline constexpr uint16_t kEveryLevel = 0xFFFF;  // The mask of a file without levels.

// The bit of LOD `level` in a level mask.
constexpr uint32_t BitOfLevel(uint32_t level) { return 2U << level; }

template <class T>
constexpr Field<T> IdField(std::string_view name, uint16_t offset, Kind target) {
  return Field<T>{name, offset}.IdIn(InfoOf(target).section);
}

// The metadata record BBox.
struct BoundingBox : Record<24> {
  static constexpr Field<float, 6> kValues{"bounding_box", 0};
  static constexpr auto kFields = FieldTable(kValues);
};

// The start of a Modl.
struct HeaderFields : Record<18> {
  static constexpr auto kMeshCount = Field<uint16_t>{"mesh_count", 0}.AsEncoding();
  static constexpr auto kBufferCount = Field<uint16_t>{"buffer_count", 2}.AsEncoding();
  static constexpr auto kLayoutCount = Field<uint16_t>{"layout_count", 4}.AsEncoding();
  static constexpr auto kMaterialCount = Field<uint16_t>{"material_count", 6}.AsEncoding();
  static constexpr Field<uint8_t> kLevelled{"levelled", 8, rules::kHeaderConstants, {0, 1}};
  static constexpr Field<int8_t> kCoarsest{"coarsest_level", 9};
  static constexpr Field<int8_t> kFinest{"finest_level", 10};
  static constexpr Field<uint8_t> kZero0B{"zero_0x0B", 11, rules::kHeaderConstants, {0}};
  static constexpr Field<uint16_t> kLevelMask{"level_mask", 12};
  static constexpr Field<uint8_t> kUnknown0E{"unknown_0x0E", 14};
  static constexpr Field<uint8_t> kZero0F{"zero_0x0F", 15, rules::kHeaderConstants, {0}};
  static constexpr Field<uint8_t, 2> kUnknown10{"unknown_0x10", 16};
  static constexpr auto kFields =
      FieldTable(kMeshCount, kBufferCount, kLayoutCount, kMaterialCount, kLevelled, kCoarsest,
                 kFinest, kZero0B, kLevelMask, kUnknown0E, kZero0F, kUnknown10);
};

// What follows a bone's name. The links are indexes of bones.
struct BoneFields : Record<70> {
  static constexpr Field<int16_t> kParent{"parent", 0};
  static constexpr Field<int16_t> kFirstChild{"first_child", 2};
  static constexpr Field<int16_t> kNextSibling{"next_sibling", 4};
  static constexpr Field<float, 16> kMatrix{"matrix", 6};
  static constexpr auto kFields = FieldTable(kParent, kFirstChild, kNextSibling, kMatrix);
};

struct BufferFields : Record<16> {
  static constexpr Field<uint32_t> kElements{"elements", 0};
  static constexpr Field<uint32_t> kPayloadSize{"size", 4};
  static constexpr Field<uint16_t> kStride{"stride", 8};
  static constexpr Field<uint8_t> kValues{"value_count", 10};
  static constexpr Field<uint8_t> kZero{"zero", 11, rules::kBufferSize, {0}};
  static constexpr Field<uint32_t> kFormat{"format", 12};
  static constexpr auto kFields =
      FieldTable(kElements, kPayloadSize, kStride, kValues, kZero, kFormat);

  bool has_sound_size() const {
    return uint64_t{(*this)[kElements]} * (*this)[kStride] == (*this)[kPayloadSize];
  }
};

// The numbers that say how a value is stored.
enum ValueFormat : uint8_t {
  kFloat4 = 2,
  kFloat3 = 6,
  kHalf4 = 10,
  kSigned16x4 = 13,
  kFloat2 = 16,
  kPacked10x3 = 24,
  kByte4 = 28,
  kHalf2 = 34,
  kUnsigned16x2 = 35,
  kSigned16x2 = 37,
  kIndex32 = 42,
  kIndex16 = 57,
};

// 0 if a vertex cannot have it.
constexpr uint32_t ElementSize(uint32_t format) {
  switch (format) {
    case kFloat4:
      return 16;
    case kFloat3:
      return 12;
    case kHalf4:
    case kSigned16x4:
    case kFloat2:
      return 8;
    case kPacked10x3:
    case kByte4:
    case kHalf2:
    case kUnsigned16x2:
    case kSigned16x2:
      return 4;
    default:
      return 0;
  }
}

// One value of a vertex, such as TEXCOORD 2.
struct Element : Record<20> {
  static constexpr int32_t kAppended = -1;  // It follows the earlier elements of its slot.

  static constexpr Field<int16_t> kNameIndex{"name_index", 0};
  static constexpr Field<int16_t> kNumber{"number", 2};
  static constexpr Field<uint16_t> kSlot{"slot", 4};
  static constexpr Field<uint16_t> kPerInstance{
      "per_instance", 6, rules::kElementNameRange, {0, 1}};
  static constexpr Field<uint32_t> kFormat{"format", 8};
  static constexpr Field<int32_t> kByteOffset{"byte_offset", 12};
  static constexpr Field<uint32_t> kUnknown10{"unknown_0x10", 16};
  static constexpr auto kFields =
      FieldTable(kNameIndex, kNumber, kSlot, kPerInstance, kFormat, kByteOffset, kUnknown10);
};

struct MaterialGroup : Record<8> {
  static constexpr auto kSpring = IdField<int16_t>("spring", 0, Kind::kMaterial);
  static constexpr auto kSummer = IdField<int16_t>("summer", 2, Kind::kMaterial);
  static constexpr auto kAutumn = IdField<int16_t>("autumn", 4, Kind::kMaterial);
  static constexpr auto kWinter = IdField<int16_t>("winter", 6, Kind::kMaterial);
  static constexpr std::array kSeasons = {kSpring, kSummer, kAutumn, kWinter};
  static constexpr auto kFields = FieldTable(kSpring, kSummer, kAutumn, kWinter);
};

// What follows a mesh's groups.
struct MeshFields : Record<50> {
  static constexpr uint16_t kOccluderPass = 0x40;

  static constexpr Field<int16_t> kBone{"bone", 0};
  static constexpr Field<uint16_t> kLevelMask{"level_mask", 2};
  static constexpr Field<uint8_t, 2> kLevels{"levels", 4};
  static constexpr Field<uint16_t> kPasses{"passes", 6};
  static constexpr Field<uint8_t> kUnknown08{"unknown_0x08", 8};
  static constexpr Field<uint8_t> kSkinInfluences{"skin_influences", 9};
  static constexpr Field<uint32_t> kMorphTargets{"morph_targets", 10};
  static constexpr Field<uint8_t> kIsDamage{"is_damage", 14, rules::kMeshConstants, {0, 1}};
  static constexpr Field<uint8_t> kHasWideIndices{
      "has_wide_indices", 15, rules::kMeshConstants, {0, 1}};
  static constexpr Field<uint16_t> kTopology{"topology", 16, rules::kTriangles, {4}};
  static constexpr auto kIndexBuffer = IdField<int32_t>("index_buffer", 18, Kind::kIndexBuffer);
  static constexpr Field<int32_t> kIndexByteOffset{"index_byte_offset", 22};
  static constexpr Field<int32_t> kFirstIndex{"first_index", 26};
  static constexpr Field<int32_t> kBaseVertex{"base_vertex", 30};
  static constexpr Field<int32_t> kIndexCount{"index_count", 34};
  static constexpr Field<int32_t> kTriangleCount{"triangle_count", 38};
  static constexpr Field<float> kUnknown2A{"unknown_0x2A", 42};
  static constexpr Field<uint32_t> kUnknown2E{"unknown_0x2E", 46};
  static constexpr auto kFields =
      FieldTable(kBone, kLevelMask, kLevels, kPasses, kUnknown08, kSkinInfluences, kMorphTargets,
                 kIsDamage, kHasWideIndices, kTopology, kIndexBuffer, kIndexByteOffset, kFirstIndex,
                 kBaseVertex, kIndexCount, kTriangleCount, kUnknown2A, kUnknown2E);
};

struct LayoutId : Record<4> {
  static constexpr auto kLayout = IdField<int32_t>("layout", 0, Kind::kVertexLayout);
  static constexpr auto kFields = FieldTable(kLayout);
};

// Which buffer has the elements of one slot of a mesh's layout.
struct Binding : Record<20> {
  static constexpr auto kBuffer = IdField<int32_t>("buffer", 0, Kind::kVertexBuffer);
  static constexpr Field<uint32_t> kSlot{"slot", 4};
  static constexpr Field<uint32_t> kStride{"stride", 8};
  static constexpr Field<uint32_t> kByteOffset{"byte_offset", 12};
  static constexpr Field<uint32_t> kZero{"zero", 16, rules::kMeshConstants, {0}};
  static constexpr auto kFields = FieldTable(kBuffer, kSlot, kStride, kByteOffset, kZero);
};

struct DeformerIds : Record<8> {
  static constexpr auto kMorphBuffer = IdField<int32_t>("morph_buffer", 0, Kind::kMorphBuffer);
  static constexpr auto kSkinBuffer = IdField<int32_t>("skin_buffer", 4, Kind::kSkinBuffer);
  static constexpr auto kFields = FieldTable(kMorphBuffer, kSkinBuffer);
};

// The end of a mesh: what its vertices' values are multiplied by, and what is added to them.
struct MeshScales : Record<116> {
  static constexpr Field<uint32_t> kUnknown{"unknown_before_uvs", 0};
  static constexpr auto kUOffset = Field<float, 5>{"u_offset", 4}.Every(16);
  static constexpr auto kUScale = Field<float, 5>{"u_scale", 8}.Every(16);
  static constexpr auto kVOffset = Field<float, 5>{"v_offset", 12}.Every(16);
  static constexpr auto kVScale = Field<float, 5>{"v_scale", 16}.Every(16);
  static constexpr Field<float, 3> kPositionScale{"position_scale", 84};
  static constexpr Field<float> kAfterScale{"unused_after_scale", 96};
  static constexpr Field<float, 3> kPositionOffset{"position_offset", 100};
  static constexpr Field<float> kAfterOffset{"unused_after_offset", 112};
  static constexpr auto kFields =
      FieldTable(kUnknown, kUOffset, kUScale, kVOffset, kVScale, kPositionScale, kAfterScale,
                 kPositionOffset, kAfterOffset);
};

}  // namespace ftprove::model
