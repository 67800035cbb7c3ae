// What is counted in a track's models, with nothing else at hand.
#include "invariants/claims/model/model_type.h"
#include "invariants/claims/track/named_sums.h"

namespace ftprove {
namespace {

constexpr std::array kGeometryFigures = {"models", "meshes", "indices", "vertices in spans"};

std::array<uint64_t, kGeometryFigures.size()> CountGeometry(const model::Model& file,
                                                            Judge& judge) {
  uint64_t indices = 0;
  uint64_t vertices = 0;
  judge.Each(file.meshes, [&](const model::Mesh& mesh) {
    if (!mesh.geometry) return Outcome::kSkipped;
    indices += mesh.geometry->indices.count;
    vertices += mesh.geometry->span;
    return Outcome::kJudged;
  });
  return {1, file.meshes.size(), indices, vertices};
}

constexpr std::array kMaterialFigures = {"materials", "empty materials",
                                         "models with a mesh of other than one group"};

std::array<uint64_t, kMaterialFigures.size()> CountMaterials(const model::Model& file,
                                                             Judge& judge) {
  const auto is_empty = [](const model::Material& material) { return material.bundle.empty(); };
  const auto has_other_groups = [](const model::Mesh& mesh) { return mesh.groups.size() != 1; };
  return {file.materials.size(), judge.CountIf(file.materials, is_empty),
          std::ranges::any_of(file.meshes, has_other_groups)};
}

constexpr std::array kSkinFigures = {"meshes with a skin"};

std::array<uint64_t, kSkinFigures.size()> CountSkinned(const model::Model& file, Judge& judge) {
  return {judge.CountIf(file.meshes, [](const model::Mesh& mesh) {
    return mesh.deformers[model::DeformerIds::kSkinBuffer] != model::kNoId;
  })};
}

struct BlobSums {
  // By kind, and then by whether it has the later of two versions.
  std::array<std::array<uint64_t, 2>, model::kKinds.size()> blobs{};

  void Add(const Item& item, Judge& judge) {
    judge.Each(item.as<model::Model>().blobs, [this](const model::Blob& blob) {
      if (blob.kind == model::Kind::kUnknown) return Outcome::kSkipped;
      ++blobs[std::to_underlying(blob.kind)][blob.has_later_version() ? 1 : 0];
      return Outcome::kJudged;
    });
  }
  void Merge(BlobSums&& other) {
    for (size_t kind = 0; kind < blobs.size(); ++kind) {
      for (const size_t later : {0, 1}) blobs[kind][later] += other.blobs[kind][later];
    }
  }
  void Measure(const Track& track, Judge& judge) const {
    for (size_t kind = 0; const model::KindInfo& info : model::kKinds) {
      for (size_t minor = info.first_minor; const uint64_t count : blobs[kind++]) {
        if (count > 0)
          Census(judge, track.folder.place)
              .Count(absl::StrFormat("%s %d.%d", info.tag, info.major, minor), count);
        ++minor;
      }
    }
  }
};

template <class Sums>
Claim ModelFigure(std::string_view id, std::string_view fields, std::string_view statement) {
  return {{id, Confidence::kProven, model::rules::kPage, fields, statement},
          ClaimKind::kFigure,
          {&kTrackModels},
          SumEntries<Sums>()};
}

}  // namespace

std::vector<Claim> ModelFigures() {
  using model::Model;
  return {
      ModelFigure<NamedSums<Model, kGeometryFigures, CountGeometry>>(
          "model.census.track", "meshes.index_count index_buffers.payload",
          "How many models a track has, with how many meshes and indices, and how many vertices "
          "lie from each mesh's lowest index to its highest."),
      ModelFigure<BlobSums>("model.census.blobs", "blobs.tag blobs.minor",
                            "How many blobs of each tag and version a track's models have."),
      ModelFigure<NamedSums<Model, kMaterialFigures, CountMaterials>>(
          "model.census.materials", "materials.size meshes.groups.count",
          "How many materials a track's models have, how many of those are empty, and how many "
          "models have a mesh with no group or several."),
      ModelFigure<NamedSums<Model, kSkinFigures, CountSkinned>>(
          "model.census.skinned", "meshes.skin_buffer",
          "How many meshes of a track's models have a skin buffer."),
  };
}

}  // namespace ftprove
