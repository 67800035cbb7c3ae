// A track's world against its two asset manifests.
#include <absl/container/flat_hash_set.h>

#include "invariants/topics.h"

namespace ftprove {
namespace {

using companions::AssetManifest;

// Checks that the manifest's elements name each record of one of the world's tables exactly once.
template <class R>
class RollCall {
 public:
  RollCall(const Track& track, std::string_view element, Table<R> table, std::string_view noun,
           Findings& findings)
      : manifest_(*track.loose_manifest),
        element_(element),
        table_(table),
        noun_(noun),
        findings_(findings),
        named_(table.size()) {}

  // Returns whether `number` is in the table and was not named before.
  bool Name(size_t index, uint32_t offset, uint32_t number) {
    if (number >= named_.size()) {
      findings_.Add(manifest_, {offset, element_, index}, "names %s %d, but there are %d", noun_,
                    number, named_.size());
      return false;
    }
    if (std::exchange(named_[number], 1) == 0) return true;
    findings_.Add(manifest_, {offset, element_, index}, "an earlier element names %s %d too", noun_,
                  number);
    return false;
  }

  void ReportUnnamed(const File& world) {
    for (size_t number = 0; number < named_.size(); ++number) {
      if (named_[number] == 0)
        findings_.Add(world, table_[number].bytes, "no %s element names this %s", element_, noun_);
    }
  }

 private:
  const File& manifest_;
  std::string_view element_;
  Table<R> table_;
  std::string_view noun_;
  Findings& findings_;
  std::vector<uint8_t> named_;
};

void CheckAssetNames(const Track& track, const File& file, const pvs::Pvs& world,
                     Findings& findings) {
  const std::string prefix = absl::StrFormat(R"(game:\media\tracks\%s\bin\)", FileName(track.key));
  absl::flat_hash_set<std::string> names;
  for (const std::string& name : track.archived_manifest->as<AssetManifest>()->asset_names)
    names.insert(Lower(name));
  for (const List<pvs::Asset>& assets : {world.shaders, world.materials}) {
    for (const pvs::Asset& asset : assets) {
      const std::string path = Lower(asset.path);
      if (!path.starts_with(prefix)) {
        findings.Add(file, asset.path.at, "%s does not start with %s", Quote{asset.path}, prefix);
      } else if (!names.contains(path.substr(prefix.size()))) {
        findings.Add(file, asset.path.at, "the manifest in bin.zip has no %s",
                     Quote{asset.path.substr(prefix.size())});
      }
    }
  }
}

void CheckTextures(const Track& track, const File& file, const pvs::Pvs& world,
                   Findings& findings) {
  const auto& textures = track.loose_manifest->as<AssetManifest>()->textures;
  RollCall roll(track, "Texture", world.textures, "texture descriptor", findings);
  for (size_t i = 0; i < textures.size(); ++i) roll.Name(i, textures[i].offset, textures[i].index);
  roll.ReportUnnamed(file);
}

void CheckModels(const Track& track, const File& file, const pvs::Pvs& world, Findings& findings) {
  const auto& manifest = *track.loose_manifest->as<AssetManifest>();
  RollCall roll(track, "Model", world.models, "model", findings);
  for (size_t i = 0; i < manifest.models.size(); ++i) {
    const AssetManifest::Model& model = manifest.models[i];
    const std::string& prefix = manifest.prefixes[model.prefix];
    if (roll.Name(i, model.offset, model.number) && !EqualsIgnoringCase(prefix, world.tail_name)) {
      findings.Add(*track.loose_manifest, {model.offset, "Model", i},
                   "its name starts with %s, but the world's tail has %s", Quote{prefix},
                   Quote{world.tail_name});
    }
  }
  roll.ReportUnnamed(file);
}

void CheckInstances(const Track& track, const File& file, const pvs::Pvs& world,
                    Findings& findings) {
  const auto& manifest = *track.loose_manifest->as<AssetManifest>();
  RollCall roll(track, "Instance", world.lod_rows, "LOD row", findings);
  for (size_t i = 0; i < manifest.instances.size(); ++i) {
    const AssetManifest::Instance& instance = manifest.instances[i];
    if (!roll.Name(i, instance.offset, instance.row) ||
        instance.model == AssetManifest::Instance::kUnknownModel)
      continue;
    const uint32_t model = world.lod_rows[instance.row][pvs::LodRow::kModel];
    const uint32_t parent = manifest.models[instance.model].number;
    if (model != parent && model < world.models.size()) {
      findings.Add(*track.loose_manifest, {instance.offset, "Instance", i},
                   "is inside model %d, but LOD row %d has model %d", parent, instance.row, model);
    }
  }
  roll.ReportUnnamed(file);
}

}  // namespace

std::vector<Claim> AssetManifestClaims() {
  using enum ClaimKind;
  return {
      TrackWorldClaim(
          kInstallRule, kArchivedManifest, "track.manifest.asset-names",
          "shaders.path materials.path",
          R"(A shader or material path is game:\media\tracks\TRACK\bin\ followed by a name from the manifest in bin.zip, in any letter case.)",
          CheckAssetNames),
      TrackWorldClaim(
          kInstallRule, kLooseManifest, "track.manifest.textures", "textures",
          "The loose manifest has one Texture element for each texture descriptor, and no others.",
          CheckTextures),
      TrackWorldClaim(
          kInstallRule, kLooseManifest, "track.manifest.models", "models",
          "The loose manifest has one Model element for each model number, and no others.",
          CheckModels),
      TrackWorldClaim(kInstallRule, kLooseManifest, "track.manifest.instances", "lod_rows.model",
                      "The loose manifest has one Instance element for each LOD row, inside the "
                      "Model of that row, and no others.",
                      CheckInstances),
  };
}

}  // namespace ftprove
