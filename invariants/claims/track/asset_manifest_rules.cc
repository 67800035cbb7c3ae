// A track's world against its two asset manifests.
#include <absl/container/flat_hash_set.h>

#include "invariants/claims/track/asset_manifest_types.h"
#include "invariants/claims/track/track_claim.h"

namespace ftprove {
namespace {

using companions::AssetManifest;

// Checks that a manifest's elements name each record of one of the world's tables exactly once.
template <class R>
class ExactlyOnce {
 public:
  ExactlyOnce(const Item& manifest, std::string_view element, Table<R> table, std::string_view noun,
              Judge& judge)
      : manifest_(manifest),
        element_(element),
        table_(table),
        noun_(noun),
        judge_(judge),
        named_(table.size()) {}

  // Takes the next element. Returns whether `number` is in the table and was not named before.
  bool Name(uint32_t offset, uint32_t number) {
    last_ = {offset, element_, elements_++};
    if (number >= named_.size()) {
      judge_.Report(manifest_, last_, "names %s %d, but there are %d", noun_, number,
                    named_.size());
      return false;
    }
    if (std::exchange(named_[number], 1) == 0) return true;
    judge_.Report(manifest_, last_, "an earlier element names %s %d too", noun_, number);
    return false;
  }

  // The place of the element that Name() took last.
  Judge::ListPlace last() const { return last_; }

  // `left_out` elements were malformed, and never came to Name().
  void Finish(const Item& world, uint32_t left_out) {
    judge_.AddCounts(0, left_out);
    for (size_t number = 0; number < named_.size(); ++number) {
      if (named_[number] == 0)
        judge_.Report(world, table_[number].bytes, "no %s element names this %s", element_, noun_);
    }
  }

 private:
  const Item& manifest_;
  std::string_view element_;
  Table<R> table_;
  std::string_view noun_;
  Judge& judge_;
  std::vector<uint8_t> named_;
  uint64_t elements_ = 0;
  Judge::ListPlace last_{};
};

void CheckAssetNames(const Track& track, const Item& item, const pvs::Pvs& world, Judge& judge) {
  const std::string prefix = absl::StrFormat(R"(game:\media\tracks\%s\bin\)", track.name());
  absl::flat_hash_set<std::string> names;
  for (const std::string& name : track.ItemWith(kArchivedManifest).as<AssetManifest>().asset_names)
    names.insert(Lower(name));
  for (const List<pvs::Asset>& assets : {world.shaders, world.materials}) {
    judge.Each(assets, [&](const pvs::Asset& asset) {
      const std::string path = Lower(asset.path);
      if (!path.starts_with(prefix)) {
        judge.Report(item, asset.path.at, "%s does not start with %s", Quote{asset.path}, prefix);
      } else if (!names.contains(path.substr(prefix.size()))) {
        judge.Report(item, asset.path.at, "the manifest in bin.zip has no %s",
                     Quote{asset.path.substr(prefix.size())});
      }
    });
  }
}

void CheckTextures(const Track& track, const Item& item, const pvs::Pvs& world, Judge& judge) {
  const Item& loose = track.ItemWith(kLooseManifest);
  const auto& manifest = loose.as<AssetManifest>();
  ExactlyOnce once(loose, "Texture", world.textures, "texture descriptor", judge);
  judge.Each(manifest.textures, [&](const AssetManifest::Texture& texture) {
    once.Name(texture.offset, texture.index);
  });
  once.Finish(item, manifest.left_out.textures);
}

void CheckModels(const Track& track, const Item& item, const pvs::Pvs& world, Judge& judge) {
  const Item& loose = track.ItemWith(kLooseManifest);
  const auto& manifest = loose.as<AssetManifest>();
  ExactlyOnce once(loose, "Model", world.models, "model", judge);
  judge.Each(manifest.models, [&](const AssetManifest::Model& model) {
    const std::string& prefix = manifest.prefixes[model.prefix];
    if (once.Name(model.offset, model.number) && !EqualsIgnoringCase(prefix, world.tail_name)) {
      judge.Report(loose, once.last(), "its name starts with %s, but the world's tail has %s",
                   Quote{prefix}, Quote{world.tail_name});
    }
  });
  once.Finish(item, manifest.left_out.models);
}

void CheckInstances(const Track& track, const Item& item, const pvs::Pvs& world, Judge& judge) {
  const Item& loose = track.ItemWith(kLooseManifest);
  const auto& manifest = loose.as<AssetManifest>();
  ExactlyOnce once(loose, "Instance", world.lod_rows, "LOD row", judge);
  judge.Each(manifest.instances, [&](const AssetManifest::Instance& instance) {
    if (!once.Name(instance.offset, instance.row)) return Outcome::kJudged;
    const uint32_t model = world.lod_rows[instance.row][pvs::LodRow::kModel];
    if (instance.model == AssetManifest::Instance::kUnknownModel || model >= world.models.size())
      return Outcome::kSkipped;
    if (const uint32_t parent = manifest.models[instance.model].number; model != parent) {
      judge.Report(loose, once.last(), "is inside model %d, but LOD row %d has model %d", parent,
                   instance.row, model);
    }
    return Outcome::kJudged;
  });
  once.Finish(item, manifest.left_out.instances);
}

}  // namespace

std::vector<Claim> AssetManifestRules() {
  using enum ClaimKind;
  return {
      TrackWorldClaim(
          kRule, kArchivedManifest, "track.manifest.asset-names", "shaders.path materials.path",
          R"(A shader or material path is game:\media\tracks\TRACK\bin\ followed by a name from the manifest in bin.zip, in any letter case.)",
          CheckAssetNames),
      TrackWorldClaim(
          kRule, kLooseManifest, "track.manifest.textures", "textures.count",
          "The loose manifest has one Texture element for each texture descriptor, and no others.",
          CheckTextures),
      TrackWorldClaim(
          kRule, kLooseManifest, "track.manifest.models", "models.count tail.name",
          "The loose manifest has one Model element for each model number, and no others.",
          CheckModels),
      TrackWorldClaim(kRule, kLooseManifest, "track.manifest.instances", "lod_rows.model",
                      "The loose manifest has one Instance element for each LOD row, inside the "
                      "Model of that row, and no others.",
                      CheckInstances),
  };
}

}  // namespace ftprove
