// What a track's models keep to, and cars and characters need not.
#include "invariants/claims/model/model_type.h"

namespace ftprove {
namespace {

void CheckNoMorphs(const Item& item, const model::Model& file, Judge& judge) {
  using enum model::Kind;
  judge.Each(file.blobs, [&](const model::Blob& blob) {
    if (blob.kind == kMorphBuffer || blob.kind == kMorphNames || blob.kind == kInstanceLayout)
      judge.Report(item, blob.record.at(grub::BlobRecord::kTag), "is %s", InfoOf(blob.kind).tag);
  });
}

void CheckOneIndexBuffer(const Item& item, const model::Model& file, Judge& judge) {
  if (!file.complete) return;
  judge.Once([&] {
    const std::vector<model::DataBuffer>& buffers = file.index_buffers;
    if (buffers.size() != 1) {
      judge.Report(item,
                   buffers.empty() ? file.bundle.header.at(grub::Header::kBlobCount)
                                   : buffers[1].record.at(grub::BlobRecord::kTag),
                   "the model has %d index buffers", buffers.size());
      return Outcome::kJudged;
    }
    const std::optional<Bytes> id = buffers.front().id_bytes;
    if (!id) return Outcome::kSkipped;
    if (const auto value = Load<uint32_t>(id->data()); value != 0)
      judge.Report(item, id->data(), "the index buffer has the id %d", value);
    return Outcome::kJudged;
  });
}

void CheckMeshScales(const Item& item, const model::Model& file, Judge& judge) {
  using model::MeshScales;
  judge.Each(file.meshes, [&](const model::Mesh& mesh) {
    if (mesh.scales[MeshScales::kPositionScale] == model::Vector{})
      judge.Report(item, mesh.scales.at(MeshScales::kPositionScale), "all three are 0");
  });
}

void CheckFirstVariant(const Item& item, const model::Model& file, Judge& judge) {
  for (const model::Header& header : file.headers) {
    const Bytes all = header.variants.bytes();
    const size_t columns = header.fields[model::HeaderFields::kMeshCount];
    judge.Each(all.first(std::min(all.size(), columns)), [&](const uint8_t& group) {
      if (group == 0) return;
      const auto mesh = static_cast<size_t>(&group - all.data());
      judge.Report(item, &group, "row 0 has group %d for meshes[%d], %s", group, mesh,
                   Quote{mesh < file.meshes.size() ? file.meshes[mesh].name() : "", true});
    });
  }
}

void CheckPasses(const Item& item, const model::Model& file, Judge& judge) {
  using model::MeshFields;
  constexpr std::array<uint16_t, 6> kUsual = {0x18, 0x19, 0x1C, 0x38, 0x3C, 0x58};
  judge.Each(file.meshes, [&](const model::Mesh& mesh) {
    if (const uint16_t passes = mesh.fields[MeshFields::kPasses];
        !std::ranges::contains(kUsual, passes))
      judge.Report(item, mesh.fields.at(MeshFields::kPasses), "is 0x%X", passes);
  });
}

}  // namespace

std::vector<Claim> TrackModelRules() {
  using model::rules::kPage;
  Claim no_morphs = TrackModelRule("track.model.no-morphs", kPage, "blobs.tag",
                                   "A track's models have no MBuf, Mrph or ILay.", CheckNoMorphs);
  no_morphs.rule.confidence = Confidence::kProven;
  return {
      no_morphs,
      TrackModelRule("track.model.index-buffer", kPage, "blobs.tag index_buffers.id",
                     "Each of a track's models has a single index buffer, whose id is 0.",
                     CheckOneIndexBuffer),
      TrackModelRule("track.model.scale", kPage, "meshes.position_scale",
                     "In a track's models, a mesh's position scale is not 0 on all three axes.",
                     CheckMeshScales),
      TrackModelRule("track.model.variant-zero", kPage, "model_headers.variants",
                     "In a track's models, variant 0 picks the first group of every mesh.",
                     CheckFirstVariant),
      TrackModelRule(
          "track.model.passes", kPage, "meshes.passes",
          "In a track's models, a mesh has the pass bits 0x18, 0x19, 0x1C, 0x38, 0x3C or "
          "0x58.",
          CheckPasses),
  };
}

}  // namespace ftprove
