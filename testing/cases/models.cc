#include "sample/models.h"

#include "testing/archives.h"
#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

using model::Kind;
using sample::Blob;

// The sample's first models, which have the kinds of sample::ModelOfKind().
enum SampleModel : uint8_t { kPlainModel, kVariedModel, kOccluderModel, kWideModel, kSkinnedModel };

Damage InModel(SampleModel model, const std::function<void(ArchivedFile&)>& change) {
  return [=](TestInstall& install) {
    std::vector<ArchivedFile> entries = EntriesOf(install);
    change(entries.at(model));
    SetEntries(install, entries);
  };
}

using Values = std::vector<std::pair<std::string, double>>;

Damage WithValues(SampleModel model, const Values& values) {
  return InModel(model, [=](ArchivedFile& file) {
    for (const auto& [field, value] : values)
      sample::Editor(model::kFormat, file.contents).Set(field, value);
  });
}

ClaimCase Value(std::string id, SampleModel model, const std::string& field, double value,
                Ids also = {}) {
  return {std::move(id), field, WithValues(model, {{field, value}}), std::move(also)};
}

// The counts in the header follow.
Damage WithBlobs(SampleModel model, const std::function<void(std::vector<Blob>&)>& change) {
  return InModel(model, [=](ArchivedFile& file) {
    std::vector<Blob> blobs = sample::BlobsOf(file.contents);
    change(blobs);
    sample::Recount(blobs);
    file.contents = WriteBundle(blobs);
  });
}

auto FirstBlob(std::vector<Blob>& blobs, Kind kind) {
  return std::ranges::find(blobs, InfoOf(kind).stored_tag, &Blob::tag);
}

Damage InBlob(Kind kind, const std::function<void(Blob&)>& change,
              SampleModel model = kPlainModel) {
  return WithBlobs(model, [=](std::vector<Blob>& blobs) { change(*FirstBlob(blobs, kind)); });
}

// A plain model has 14 blobs, so this one is blobs[14].
Damage Adding(const Blob& blob) {
  return WithBlobs(kPlainModel, [=](std::vector<Blob>& blobs) { blobs.push_back(blob); });
}

Damage Repeating(Kind kind) {
  return WithBlobs(kPlainModel, [=](std::vector<Blob>& blobs) {
    blobs.push_back(Blob(*FirstBlob(blobs, kind)));
  });
}

Damage Removing(Kind kind) {
  return WithBlobs(kPlainModel,
                   [=](std::vector<Blob>& blobs) { blobs.erase(FirstBlob(blobs, kind)); });
}

Damage Naming(std::string_view name, SampleModel model = kPlainModel) {
  return InBlob(
      Kind::kMesh, [=](Blob& mesh) { mesh.metadata[0].payload.assign(name.begin(), name.end()); },
      model);
}

Damage InTurn(const Damage& first, const Damage& second) {
  return [=](TestInstall& install) {
    first(install);
    second(install);
  };
}

// For the first mesh, with one target.
Damage WithMorphs(uint16_t stride, uint8_t values, uint32_t format, size_t vertices) {
  return InTurn(
      Adding(sample::BufferBlob(Kind::kMorphBuffer, 0, stride, values, format,
                                sample::FileBytes(stride * vertices))),
      WithValues(kPlainModel, {{"meshes[0].morph_buffer", 0}, {"meshes[0].morph_targets", 1}}));
}

// Gives every model LOD 5 alone.
void MisleadBand(TestInstall& install) {
  std::vector<ArchivedFile> entries = EntriesOf(install);
  for (ArchivedFile& entry : entries) {
    if (entry.type == 4) entry.contents = sample::WriteModel({.level = 5}, 1);
  }
  SetEntries(install, entries);
}

std::vector<ClaimCase> ContainerCases() {
  const Blob morph_names = sample::BlobOfKind(Kind::kMorphNames, {0, 0});
  return {
      Value("model.container", kPlainModel, "header.ones[1]", 2),
      Value("model.container", kPlainModel, "blobs[3].data_offset", 4),
      Value("model.container", kPlainModel, "metadata[1].records[1].payload_offset", 0),
      Value("model.container", kPlainModel, "skeletons[0].padding", 1),
      {"model.layout", "meshes[0]",
       InBlob(Kind::kMesh, [](Blob& blob) { blob.data.push_back(0); })},
      {"model.layout", "model_headers[0]",
       InBlob(Kind::kHeader, [](Blob& blob) { blob.data.pop_back(); })},
      Value("model.layout", kPlainModel, "meshes[1].bindings.count", 0x40000000),
      Value("model.layout", kPlainModel, "skeletons[0].bones.count", 2),
      Value("model.layout", kPlainModel, "vertex_buffers[0].size", 97, {"model.buffer.size"}),
      {"model.blob.kinds", "blobs[14].tag", Adding({grub::Tag("MATI"), 1, {1}})},
      Value("model.blob.kinds", kPlainModel, "blobs[4].minor", 9),
      Value("model.blob.kinds", kPlainModel, "blobs[0].major", 2),
      {"model.blob.single", "blobs[14].tag", Repeating(Kind::kHeader)},
      {"model.blob.single", "header.blob_count", Removing(Kind::kSkeleton)},
      {"model.blob.single", "header.blob_count", Removing(Kind::kHeader)},
      {"model.blob.single",
       "blobs[15].tag",
       InTurn(Adding(morph_names), Adding(morph_names)),
       {"track.model.no-morphs"}},
      {"model.metadata", "blobs[4].metadata_count",
       InBlob(Kind::kMesh, [](Blob& blob) { blob.metadata.pop_back(); })},
      {"model.metadata", "metadata[4].records[0].tag",
       InBlob(Kind::kMesh, [](Blob& blob) { std::ranges::reverse(blob.metadata); })},
      {"model.metadata", "metadata[1].records[1].size_and_version",
       InBlob(Kind::kMaterial, [](Blob& blob) { blob.metadata[1].payload.pop_back(); })},
      {"model.metadata", "metadata[7].records[0].size_and_version",
       InBlob(Kind::kIndexBuffer, [](Blob& blob) { blob.metadata[0].version = 1; })},
      {"model.metadata", "metadata[13].records[1].size_and_version",
       InBlob(Kind::kHeader, [](Blob& blob) { blob.metadata[1].payload[0] = 3; })},
      {"model.text", "metadata[4].payloads[0].bytes[0].value", Naming("wall\xED\xA0\x80")},
      {"model.text", "skeletons[0].bones[0].name",
       InBlob(Kind::kSkeleton, [](Blob& blob) { blob.data[6] = 0xE9; })},
      {"model.id.unique", "metadata[14].payloads[0].bytes[0].value",
       Repeating(Kind::kVertexBuffer)},
      Value("model.material.bundle", kPlainModel, "materials[0].payload", 0),
      {"model.material.bundle", "materials[0].payload",
       InBlob(Kind::kMaterial, [](Blob& blob) { blob.data.resize(blob.data.size() + 4); })},
  };
}

std::vector<ClaimCase> BlobCases() {
  return {
      Value("model.header.counts", kPlainModel, "model_headers[0].mesh_count", 4),
      Value("model.header.counts", kSkinnedModel, "model_headers[0].buffer_count", 4),
      Value("model.header.counts", kPlainModel, "model_headers[0].layout_count", 1),
      Value("model.header.counts", kPlainModel, "model_headers[0].material_count", 2),
      Value("model.header.constants", kPlainModel, "model_headers[0].levelled", 2,
            {"track.model.level"}),
      Value("model.header.constants", kPlainModel, "model_headers[0].zero_0x0F", 1),
      Value("model.variant.length", kVariedModel, "model_headers[0].variant_rows", 3),
      Value("model.variant.length", kVariedModel, "model_headers[0].variant_rows", 1),
      Value("model.variant.group-range", kVariedModel, "model_headers[0].variants[3].value", 2),
      Value("model.variant.group-range", kVariedModel, "model_headers[0].variants[5].value", 1),
      Value("model.bone.links", kSkinnedModel, "skeletons[0].bones[1].next_sibling", 2),
      Value("model.bone.links", kPlainModel, "skeletons[0].bones[0].parent", -2),
      {"model.buffer.size", "vertex_buffers[0].size",
       WithValues(kPlainModel, {{"vertex_buffers[0].elements", 12.0 + (1 << 29)}})},
      Value("model.buffer.size", kSkinnedModel, "skin_buffers[1].zero", 1),
      Value("model.element.name-range", kPlainModel, "vertex_layouts[0].elements[1].name_index", 4),
      Value("model.element.name-range", kPlainModel, "vertex_layouts[0].elements[0].name_index",
            -1),
      Value("model.element.name-range", kPlainModel, "vertex_layouts[1].elements[0].per_instance",
            2),
  };
}

std::vector<ClaimCase> MeshCases() {
  const auto with = [](const char* field, double value, SampleModel model = kPlainModel) {
    return WithValues(model, {{field, value}});
  };
  return {
      Value("model.mesh.constants", kPlainModel, "meshes[0].is_damage", 2),
      Value("model.mesh.constants", kWideModel, "meshes[0].has_wide_indices", 2),
      Value("model.mesh.constants", kPlainModel, "meshes[2].bindings[1].zero", 1),
      Value("model.mesh.material", kPlainModel, "meshes[0].groups[0].winter", 0),
      Value("model.mesh.material", kVariedModel, "meshes[0].groups[1].spring", -2),
      Value("model.mesh.references", kPlainModel, "meshes[1].index_buffer", -1),
      Value("model.mesh.references", kPlainModel, "meshes[1].layout", 2),
      Value("model.mesh.references", kPlainModel, "meshes[1].bindings[1].buffer", 3),
      Value("model.mesh.references", kPlainModel, "meshes[1].morph_buffer", 0),
      Value("model.mesh.references", kSkinnedModel, "meshes[1].skin_buffer", -2),
      Value("model.mesh.index-width", kPlainModel, "meshes[1].has_wide_indices", 1),
      {"model.mesh.index-width", "meshes[0].has_wide_indices",
       with("index_buffers[0].format", 57, kWideModel)},
      Value("model.mesh.bindings", kPlainModel, "meshes[0].bindings[1].stride", 16),
      Value("model.mesh.bindings", kPlainModel, "meshes[0].bindings[1].slot", 0),
      Value("model.mesh.triangles", kPlainModel, "meshes[0].topology", 5),
      Value("model.mesh.triangles", kPlainModel, "meshes[0].triangle_count", 2.0 + (1U << 31)),
      Value("model.mesh.index-range", kPlainModel, "meshes[0].first_index", -1),
      Value("model.mesh.index-range", kPlainModel, "meshes[1].index_byte_offset", -2),
      {"model.mesh.index-range", "meshes[2].index_count", with("meshes[2].index_byte_offset", 1)},
      {"model.mesh.index-range", "meshes[0].index_count",
       with("meshes[0].first_index", 1 << 30, kWideModel)},
      {"model.mesh.elements", "meshes[0].layout", with("vertex_layouts[0].elements[3].slot", 7)},
      {"model.mesh.elements",
       "meshes[0].layout",
       with("vertex_layouts[0].elements[3].format", 57),
       {"model.element.set"}},
      {"model.mesh.elements",
       "meshes[0].layout",
       with("vertex_layouts[0].elements[2].number", -1),
       {"model.element.set"}},
      {"model.mesh.elements",
       "meshes[0].layout",
       with("vertex_layouts[0].elements[2].byte_offset", -2),
       {"track.model.append"}},
      {"model.mesh.elements",
       "meshes[0].bindings[1].stride",
       with("vertex_layouts[0].elements[1].byte_offset", 9),
       {"track.model.append"}},
      Value("model.mesh.vertex-range", kPlainModel, "meshes[1].base_vertex", -5),
      {"model.mesh.vertex-range", "meshes[2].bindings[0].buffer",
       with("meshes[2].bindings[0].byte_offset", 33)},
      {"model.mesh.vertex-range", "meshes[0].bindings[1].buffer",
       with("index_buffers[0].payload", 4)},
      {"model.mesh.vertex-range", "meshes[2].skin_buffer",
       with("meshes[2].skin_buffer", 0, kSkinnedModel)},
      {"model.mesh.vertex-range",
       "meshes[0].morph_buffer",
       WithMorphs(16, 2, 10, 3),
       {"track.model.no-morphs"}},
      {"model.mesh.skin", "meshes[1].skin_buffer",
       with("meshes[1].skin_influences", 1, kSkinnedModel)},
      {"model.mesh.skin", "meshes[0].skin_buffer",
       with("skin_buffers[0].format", 10, kSkinnedModel)},
      {"model.mesh.morph",
       "meshes[0].morph_buffer",
       WithMorphs(24, 2, 10, 4),
       {"track.model.no-morphs"}},
      {"model.mesh.morph",
       "meshes[0].morph_buffer",
       WithMorphs(8, 1, 10, 4),
       {"track.model.no-morphs"}},
      {"model.element.set", "meshes[0].layout", with("vertex_layouts[0].elements[2].number", 5)},
      {"model.element.set", "meshes[0].layout", with("vertex_layouts[0].elements[1].format", 34)},
      {"model.element.set", "meshes[0].layout",
       InBlob(Kind::kVertexLayout, [](Blob& blob) { blob.data[18] = 'n'; })},
  };
}

std::vector<ClaimCase> TrackModelCases() {
  const Damage as_animated = InModel(
      kPlainModel, [](ArchivedFile& file) { file.name.replace(file.name.find(".i."), 3, ".A."); });
  const Blob second_indices = sample::BufferBlob(Kind::kIndexBuffer, 1, 2, 1, 57, {});
  const Damage two_levels = WithValues(kPlainModel, {{"meshes[0].level_mask", 0x0C}});
  return {
      {"track.model.no-morphs", "blobs[14].tag",
       Adding(sample::BlobOfKind(Kind::kInstanceLayout, sample::FileBytes(8)))},
      {"track.model.index-buffer", "blobs[14].tag", Adding(second_indices)},
      {"track.model.index-buffer", "metadata[7].payloads[0].bytes[0].value",
       WithValues(kPlainModel, {{"index_buffers[0].id", 3},
                                {"meshes[0].index_buffer", 3},
                                {"meshes[1].index_buffer", 3},
                                {"meshes[2].index_buffer", 3}})},
      Value("track.model.append", kPlainModel, "vertex_layouts[0].elements[1].byte_offset", 0),
      {"track.model.scale", "meshes[1].position_scale[0]",
       WithValues(kPlainModel, {{"meshes[1].position_scale[0]", 0},
                                {"meshes[1].position_scale[1]", -0.0},
                                {"meshes[1].position_scale[2]", 0}})},
      Value("track.model.variant-zero", kVariedModel, "model_headers[0].variants[0].value", 1),
      Value("track.model.passes", kPlainModel, "meshes[0].passes", 0x119),
      Value("track.model.occluder", kOccluderModel, "meshes[3].passes", 0x18),
      {"track.model.occluder", "meshes[0].passes", Naming("OCC_")},
      Value("track.model.occluder", kOccluderModel, "meshes[3].layout", 0),
      Value("track.model.occluder", kOccluderModel, "meshes[0].layout", 1),
      {"track.model.level", "model_headers[0].levelled",
       WithValues(kPlainModel, {{"model_headers[0].finest_level", -1}})},
      {"track.model.mesh-mask", "meshes[0].level_mask", two_levels, {"track.model.mesh-levels"}},
      {"track.model.mesh-mask", "meshes[0].level_mask", InTurn(two_levels, as_animated)},
      {"track.model.mesh-levels", "meshes[2].levels[0]",
       WithValues(kPlainModel, {{"meshes[2].levels[1]", 29}})},
      {"track.instance.band-level", "instances[1].band_rows[1]", MisleadBand},
      {"model.census.track", "vertices in spans",
       WithValues(kPlainModel, {{"meshes[0].index_count", 3}, {"meshes[0].triangle_count", 1}})},
      {"model.census.blobs", "VLay 1.1",
       Adding(sample::BlobOfKind(Kind::kVertexLayout, sample::FileBytes(8), 9))},
      {"model.census.materials", "empty materials",
       InBlob(Kind::kMaterial, [](Blob& blob) { blob.data.clear(); })},
      {"model.census.skinned", "meshes with a skin",
       WithValues(kSkinnedModel, {{"meshes[0].skin_buffer", -1}})},
      {"track.census.bounds", "those that stick out",
       WithValues(kPlainModel, {{"meshes[2].position_offset[1]", 5}})},
  };
}

}  // namespace

std::vector<ClaimCase> ModelCases() {
  std::vector<ClaimCase> cases;
  for (const auto topic : {ContainerCases, BlobCases, MeshCases, TrackModelCases})
    std::ranges::move(topic(), std::back_inserter(cases));
  return cases;
}

}  // namespace ftprove::test
