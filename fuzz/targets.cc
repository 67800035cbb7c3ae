#include "fuzz/targets.h"

#include "fuzz/claims_seed.toml.h"
#include "reports/report.h"
#include "sample/companions.h"
#include "sample/models.h"
#include "testing/small_files.h"
#include "testing/test_install.h"

namespace ftprove::fuzz {
namespace {

using sample::FileBytes;

FileBytes FromText(std::string_view text) { return {text.begin(), text.end()}; }

Seeds Small(std::initializer_list<std::string_view> names) {
  Seeds seeds;
  std::ranges::transform(names, std::back_inserter(seeds), test::SmallFileNamed);
  return seeds;
}

Seeds PvsSeeds() {
  Seeds seeds = Small({"world.pvs", "textures.pvs"});
  seeds.push_back(sample::WriteUndescribedPvs(1, 1));
  return seeds;
}

Seeds ParticleSeeds() {
  Seeds seeds = Small({"effects.particlebin", "empty.particlebin"});
  seeds.push_back(test::TestInstall()
                      .files["media/Tracks/homespace02/Ribbon_00/ParticleInstances.particlebin"]);
  return seeds;
}

Seeds PgeoSeeds() {
  Seeds seeds = Small({"spline.pgeo", "trees_ulc.pgeo"});
  sample::Editor(pgeo::kFormat, seeds.back()).SetText("header.name", "a/cellsize/75/-1_20/b");
  return seeds;
}

Seeds ModelSeeds() {
  Seeds seeds = Small({"wall.modelbin", "car.modelbin"});
  seeds.push_back(WriteModel(sample::ModelOfKind(2), 1));
  // Its meshes have more bytes of indices between them than the file has.
  std::vector<sample::Blob> blobs = sample::BlobsOf(sample::WriteModel(
      {.meshes = {"a"}, .vertices = 100, .materials = 0, .has_wide_indices = true}, 1));
  blobs.insert(blobs.begin(), 6, sample::Blob(blobs[1]));
  sample::Recount(blobs);
  seeds.push_back(WriteBundle(blobs));
  return seeds;
}

Seeds ManifestSeeds() {
  const sample::World world = sample::WriteWorld({.lod_rows = 3}, 1);
  return {WriteLooseManifest(world), WriteArchivedManifest(world)};
}

Seeds StoreSeeds() {
  using std::string_view_literals::operator""sv;
  return {FromText(R"("libraryfolders" { "0" { "path" "D:\\Games" "apps" { "1" "2" } } })"),
          FromText("RGBX\2\0\0\0a\0\\\0b\0\0\0\x3D\xD8\x97\xDE\0\0"sv)};
}

// A few claims of each status and two files, so that a mutation mostly meets something new.
Seeds SavedSeeds() {
  test::TestInstall install{sample::InstallInMemory({0, 1, true})};
  install.files.erase(test::kBinZipFile);
  Result result =
      install.Run({.selection = {.only = {"pvs.transform.zero", "plib.census.libraries",
                                          "ppr.census.presets", "*.asset-names", "zip.census.*"}}});
  std::erase_if(result.inventory.files, [](const FileRecord& file) { return file.size > 100; });
  result.inventory.files.resize(2);
  result.layout_notes = {{"a.pvs", 1, "a note"}};
  result.layouts = {{"a.toml", 1, {"schema = 1"}}};
  result.claims.back().known_broken = "a reason";
  return {FromText(RenderJson({result})), FromText(CorpusManifestToJson(CorpusManifestOf(result)))};
}

}  // namespace

std::span<const Target> AllTargets() {
  static const std::vector<Target> kTargets = {
      {"pvs", FuzzPvs, PvsSeeds, &pvs::kFormat},
      {"plib_templates", FuzzPlib, [] { return Small({"templates.plib"}); }, &plib::kFormat},
      {"plib_groups", FuzzPlib, [] { return Small({"grass.plib"}); }, &plib::kFormat},
      {"ppr", FuzzPpr, [] { return Small({"version2.ppr", "version3.ppr"}); }, &ppr::kFormat},
      {"grub", FuzzGrub, [] { return Small({"padded.grub", "unpadded.grub", "long.grub"}); },
       &grub::kFormat},
      {"particles", FuzzParticles, ParticleSeeds, &particles::kFormat},
      {"pgeo", FuzzPgeo, PgeoSeeds, &pgeo::kFormat},
      {"model", FuzzModel, ModelSeeds, &model::kFormat},
      {"pgzp", FuzzPgzp, PgzpSeeds},
      {"unpack", FuzzUnpack, UnpackSeeds},
      {"chunk_index", FuzzChunkIndex,
       [] { return Seeds{test::TestInstall().files[test::kListFile]}; }},
      {"manifest", FuzzAssetManifest, ManifestSeeds},
      {"zip", FuzzZip,
       [] { return Seeds{sample::WriteZip({{"a.xml", FileBytes(99, 'x')}, {"b/"}})}; }},
      {"store", FuzzStoreFile, StoreSeeds},
      {"saved_json", FuzzSavedJson, SavedSeeds},
      {"claims", FuzzClaimsFile,
       [] {
         Seeds seeds;
         const std::string_view text = embedded::kClaimsSeed;
         for (size_t at = text.find("[[claim]]"); at != std::string_view::npos;) {
           const size_t start = std::exchange(at, text.find("[[claim]]", at + 1));
           seeds.push_back(FromText(text.substr(start, at - start)));
         }
         return seeds;
       }},
      {"project", FuzzProjectFile,
       [] {
         return Seeds{
             FromText("install = 'D:\\Games'\nclaims = [\"a.toml\"]\nassume-version = 'ppr:4=3'\n"
                      "[known-broken]\npvs.layout = 'a'\n'zip.no-ppr' = 'b'\n")};
       }},
      {"layout", FuzzLayoutFile, LayoutSeeds},
      {"sql_tables", FuzzSqlTables, SqlTableSeeds},
      {"snapshot", FuzzSnapshot, SnapshotSeeds},
      {"matching", FuzzMatching, MatchingSeeds},
      {"engine", FuzzEngine, EngineSeeds},
  };
  return kTargets;
}

const Target& TargetNamed(std::string_view name) {
  const auto target = std::ranges::find(AllTargets(), name, &Target::name);
  if (target == AllTargets().end())
    throw std::invalid_argument("there is no target " + std::string(name));
  return *target;
}

}  // namespace ftprove::fuzz
