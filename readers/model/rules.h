#pragma once

#include <array>

#include "readers/core/rule.h"

// The rules that the .modelbin reader checks.
namespace ftprove::model::rules {

using enum Confidence;

inline constexpr std::string_view kPage = "Models (.modelbin)";

inline constexpr Rule kContainer{"model.container", kProven, "Grub bundles",
                                 "header blobs metadata header_padding padding",
                                 "A model is a Grub bundle: it has the fixed values, its stated "
                                 "sizes and offsets match where its parts lie, and its padding is "
                                 "zero."};
inline constexpr Rule kLayout{
    "model.layout", kProven, kPage, "<count>",
    "Each list has room for its entries, and a blob's last field is the end of its data."};
inline constexpr Rule kBlobKinds{
    "model.blob.kinds", kProven, kPage, "blobs.tag blobs.major blobs.minor unknown_blobs",
    "A blob is a Skel, MatI or IndB of version 1.0, a VLay, ILay, VerB, MBuf or Skin of 1.1, an "
    "Mrph of 0.0, a Mesh of 1.12 or 1.13, or a Modl of 1.4 or 1.5."};
inline constexpr Rule kBlobSingle{"model.blob.single", kEnforced, kPage,
                                  "blobs.tag skeletons.bones.count model_headers.mesh_count",
                                  "A model has one Skel, one Modl, and no more than one Mrph."};
inline constexpr Rule kMetadata{
    "model.metadata", kEnforced, kPage, "blobs.metadata_count metadata",
    "A blob has just the metadata records of its tag, in their order, each with version 0 and the "
    "size of its contents."};
inline constexpr Rule kText{"model.text", kEnforced, kPage, "<text> metadata.payloads",
                            "Names and other strings are valid UTF-8."};
inline constexpr Rule kIdUnique{"model.id.unique", kEnforced, kPage, "metadata.payloads",
                                "Among the blobs of one tag, each id is used once."};
inline constexpr Rule kHeaderCounts{
    "model.header.counts", kProven, kPage,
    "model_headers.mesh_count model_headers.buffer_count model_headers.layout_count "
    "model_headers.material_count",
    "The Modl says how many meshes, buffers, vertex layouts and materials there are."};
inline constexpr Rule kHeaderConstants{
    "model.header.constants", kEnforced, kPage,
    "model_headers.levelled model_headers.zero_0x0B model_headers.zero_0x0F",
    "The Modl has 0 or 1 in byte 8, and 0 in bytes 11 and 15."};
inline constexpr Rule kVariantLength{
    "model.variant.length", kProven, kPage, "model_headers.mesh_count model_headers.variant_rows",
    "A Modl of version 1.5 ends with a byte for each of its meshes in each of its variant rows."};
inline constexpr Rule kVariantGroupRange{"model.variant.group-range", kProven, kPage,
                                         "model_headers.variants meshes.groups.count",
                                         "A variant picks one of its mesh's material groups."};
inline constexpr Rule kMaterialBundle{"model.material.bundle", kProven, kPage, "materials.payload",
                                      "A material has no bytes, or is one sound Grub bundle."};
inline constexpr Rule kBoneLinks{
    "model.bone.links", kEnforced, kPage,
    "skeletons.bones.parent skeletons.bones.first_child skeletons.bones.next_sibling",
    "A bone's parent, first child and next sibling are bones, or -1."};
inline constexpr Rule kBufferSize{
    "model.buffer.size", kEnforced, kPage,
    "index_buffers.elements index_buffers.size index_buffers.stride index_buffers.zero "
    "vertex_buffers.elements vertex_buffers.size vertex_buffers.stride vertex_buffers.zero "
    "morph_buffers.elements morph_buffers.size morph_buffers.stride morph_buffers.zero "
    "skin_buffers.elements skin_buffers.size skin_buffers.stride skin_buffers.zero",
    "A buffer's elements times its stride give its size, and it has 0 in byte 11."};
inline constexpr Rule kElementNameRange{
    "model.element.name-range", kEnforced, kPage,
    "vertex_layouts.elements.name_index vertex_layouts.elements.per_instance "
    "instance_layouts.elements.name_index instance_layouts.elements.per_instance",
    "An element has one of its layout's names, and 0 or 1 for whether it is per instance."};
inline constexpr Rule kMeshConstants{
    "model.mesh.constants", kProven, kPage,
    "meshes.is_damage meshes.has_wide_indices meshes.bindings.zero",
    "A mesh's two flags are 0 or 1, and a 0 ends each binding."};
inline constexpr Rule kMeshMaterial{"model.mesh.material", kProven, kPage, "meshes.groups",
                                    "In each season, a group has the id of a material, or -1."};
inline constexpr Rule kMeshReferences{
    "model.mesh.references", kProven, kPage,
    "meshes.index_buffer meshes.layout meshes.bindings.buffer meshes.morph_buffer "
    "meshes.skin_buffer",
    "The buffers and the layout that a mesh names by id are there. Only its morph and skin "
    "buffers may be -1."};
inline constexpr Rule kIndexWidth{
    "model.mesh.index-width", kEnforced, kPage,
    "meshes.has_wide_indices index_buffers.stride index_buffers.format",
    "A mesh's index buffer has stride 2 and format 57, or for wide indices stride 4 and format "
    "42."};
inline constexpr Rule kBindings{
    "model.mesh.bindings", kEnforced, kPage,
    "meshes.bindings.slot meshes.bindings.stride vertex_buffers.stride",
    "A binding repeats the stride of its buffer, and shares its slot with no other of the mesh."};
inline constexpr Rule kTriangles{
    "model.mesh.triangles", kProven, kPage,
    "meshes.topology meshes.index_count meshes.triangle_count",
    "A mesh is a list of triangles, topology 4, with three indices for each."};
inline constexpr Rule kIndexRange{
    "model.mesh.index-range", kProven, kPage,
    "meshes.index_byte_offset meshes.first_index meshes.index_count index_buffers.size",
    "A mesh's indices lie inside its index buffer, and no number that places them is negative."};
inline constexpr Rule kElements{
    "model.mesh.elements", kProven, kPage,
    "meshes.layout meshes.bindings.slot meshes.bindings.stride vertex_layouts.elements.number "
    "vertex_layouts.elements.slot vertex_layouts.elements.format "
    "vertex_layouts.elements.byte_offset",
    "If a mesh has indices, each element of its layout has a known format, and fits into the "
    "stride of a slot that the mesh binds. Its number is at least 0, and its offset at least -1."};
inline constexpr Rule kVertexRange{
    "model.mesh.vertex-range", kProven, kPage,
    "meshes.base_vertex meshes.bindings.byte_offset index_buffers.payload vertex_buffers.size "
    "morph_buffers.elements skin_buffers.elements",
    "Every vertex that a mesh's indices lead to is in its vertex buffers, and in its skin and "
    "morph buffers if those have values."};
inline constexpr Rule kSkin{
    "model.mesh.skin", kEnforced, kPage,
    "meshes.skin_influences skin_buffers.format skin_buffers.value_count skin_buffers.stride",
    "If a mesh has indices, its skin buffer has format 34, and a value of 4 bytes for each "
    "influence."};
inline constexpr Rule kMorph{
    "model.mesh.morph", kEnforced, kPage,
    "meshes.morph_targets morph_buffers.format morph_buffers.value_count morph_buffers.stride",
    "If a mesh has indices, its morph buffer has format 10, and two values of 8 bytes for each "
    "target."};

inline constexpr std::array kAll = {&kContainer,
                                    &kLayout,
                                    &kBlobKinds,
                                    &kBlobSingle,
                                    &kMetadata,
                                    &kText,
                                    &kIdUnique,
                                    &kHeaderCounts,
                                    &kHeaderConstants,
                                    &kVariantLength,
                                    &kVariantGroupRange,
                                    &kMaterialBundle,
                                    &kBoneLinks,
                                    &kBufferSize,
                                    &kElementNameRange,
                                    &kMeshConstants,
                                    &kMeshMaterial,
                                    &kMeshReferences,
                                    &kIndexWidth,
                                    &kBindings,
                                    &kTriangles,
                                    &kIndexRange,
                                    &kElements,
                                    &kVertexRange,
                                    &kSkin,
                                    &kMorph};

}  // namespace ftprove::model::rules
