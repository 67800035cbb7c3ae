#pragma once

#include "readers/grub/grub.h"

// The kinds of blob that a model has.
namespace ftprove::model {

enum class Kind : uint8_t {
  kSkeleton,
  kMorphNames,
  kMaterial,
  kMesh,
  kIndexBuffer,
  kVertexLayout,
  kInstanceLayout,
  kVertexBuffer,
  kMorphBuffer,
  kSkinBuffer,
  kHeader,
  kUnknown,
};

inline constexpr uint32_t kNameTag = grub::Tag("Name");
inline constexpr uint32_t kIdTag = grub::Tag("Id  ");
inline constexpr uint32_t kBoxTag = grub::Tag("BBox");
inline constexpr uint32_t kTexturesTag = grub::Tag("TRef");

struct KindInfo {
  std::string_view tag;
  std::string_view section;
  uint8_t major = 0;
  uint8_t first_minor = 0;
  uint8_t last_minor = 0;
  // The tags of its metadata records, in order, and how many of them it must and may have.
  std::array<uint32_t, 2> metadata = {};
  uint8_t least_records = 0;
  uint8_t most_records = 0;
  uint32_t stored_tag = grub::Tag(tag);

  constexpr bool has_id() const { return metadata[0] == kIdTag || metadata[1] == kIdTag; }
};

// In the order of Kind.
inline constexpr std::array<KindInfo, 12> kKinds = {{
    {"Skel", "skeletons", 1, 0, 0},
    {"Mrph", "morphs", 0, 0, 0},
    {"MatI", "materials", 1, 0, 0, {kNameTag, kIdTag}, 2, 2},
    {"Mesh", "meshes", 1, 12, 13, {kNameTag, kBoxTag}, 2, 2},
    {"IndB", "index_buffers", 1, 0, 0, {kIdTag}, 1, 1},
    {"VLay", "vertex_layouts", 1, 1, 1, {kIdTag}, 1, 1},
    {"ILay", "instance_layouts", 1, 1, 1, {kIdTag}, 1, 1},
    {"VerB", "vertex_buffers", 1, 1, 1, {kIdTag}, 1, 1},
    {"MBuf", "morph_buffers", 1, 1, 1, {kIdTag}, 1, 1},
    {"Skin", "skin_buffers", 1, 1, 1, {kIdTag}, 1, 1},
    {"Modl", "model_headers", 1, 4, 5, {kBoxTag, kTexturesTag}, 1, 2},
    {"", "unknown_blobs"},
}};

constexpr const KindInfo& InfoOf(Kind kind) { return kKinds[static_cast<size_t>(kind)]; }

constexpr Kind KindOf(uint32_t stored_tag) {
  const auto* found =
      std::ranges::find(kKinds.begin(), kKinds.end() - 1, stored_tag, &KindInfo::stored_tag);
  return static_cast<Kind>(found - kKinds.begin());
}

}  // namespace ftprove::model
