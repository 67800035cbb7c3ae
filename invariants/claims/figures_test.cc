// The figures of the smallest sample, worked out from how sample/ describes it.
#include <gtest/gtest.h>

#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using Values = std::map<std::string, Value>;

// `scope` is the last part of a scope's path.
Values Measured(std::string_view id, std::string_view scope, const TestInstall& install = {}) {
  Values values;
  const Result result = install.Run();
  for (const Figure& figure : ClaimOf(result, id).figures) {
    if (FileName(figure.scope) == scope && figure.found) values[figure.name] = *figure.found;
  }
  return values;
}

Values Numbers(std::initializer_list<std::pair<const char*, double>> numbers) {
  return {numbers.begin(), numbers.end()};
}

constexpr std::string_view kWorldScope = "brio_00.pvs";
constexpr std::string_view kSkiesScope = "timeofday_brio.ppr";
constexpr std::string_view kParticlesScope = "particleinstances.particlebin";

TEST(Figures, OfPvsFiles) {
  EXPECT_EQ(Measured("pvs.census.files", "install"), Numbers({{"files of version 0xA4", 2}}));
  EXPECT_EQ(Measured("pvs.census.files", "generalsceneassets.pvs"),
            Numbers({{"bytes", 33 + 4 + 2 * 56},
                     {"world", 0},
                     {"header word", 0},
                     {"texture descriptors", 2}}));
  EXPECT_EQ(Measured("pvs.census.other-versions", "install"),
            Numbers({{"files of version 0x63", 1}, {"bytes of version 0x63", 20}}));
}

TEST(Figures, TakeNoCatalogueCopyForATrain) {
  TestInstall install;
  install.Edit(kWorldFile).Set("instances[0].transform", 1);
  EXPECT_EQ(Measured("pvs.census.origin", kWorldScope, install)
                .at("instances with a clip on an identity transform at the origin"),
            Value(1.0));
}

TEST(Figures, KnowTheGroundPlaneColourByTheEndingOfItsName) {
  TestInstall install;
  install.ChangeSkies(
      [](sample::PropertyFile& file) { file.groups[0].properties[7].name.insert(0, "Sky."); });
  EXPECT_EQ(ClaimOf(install.Run(), "ppr.census.leaves").status, Status::kHolds);
}

TEST(Figures, OfAWorldsSections) {
  TestInstall install;
  install.Edit(kWorldFile).Duplicate("index_tables[1].entries[0]").Duplicate("materials[0]");
  Values expected = Numbers({{"megatextures", 2},
                             {"bounds", 3},
                             {"pgeo ids", 4},
                             {"gameplay records", 3},
                             {"index tables", 2},
                             {"entries in the shortest index table", 3},
                             {"entries in the longest index table", 4},
                             {"texture descriptors", 3},
                             {"shaders", 2},
                             {"materials", 3},
                             {"models", 9},
                             {"cells", 6},
                             {"dependency blocks", 2},
                             {"frames", 3},
                             {"transforms", 20},
                             {"LOD rows", 41},
                             {"LOD profile groups", 2},
                             {"LOD profiles", 3},
                             {"instances", 21},
                             {"clip names", 2},
                             {"clip files", 1},
                             {"clip records", 2}});
  expected["tail name"] = "brioout";
  EXPECT_EQ(Measured("pvs.census.sections", kWorldScope, install), expected);
}

TEST(Figures, OfAWorldsRecords) {
  EXPECT_EQ(Measured("pvs.census.cells", kWorldScope),
            Numbers({{"stride", 1}, {"different second words", 2}}));
  EXPECT_EQ(Measured("pvs.census.ungrouped", kWorldScope),
            Numbers({{"transforms without a group", 2}}));
  EXPECT_EQ(Measured("pvs.census.catalogue", kWorldScope), Numbers({{"catalogue copies", 2}}));
  EXPECT_EQ(Measured("pvs.census.origin", kWorldScope),
            Numbers({{"instances at the origin", 3},
                     {"instances with both bits of 0x44", 1},
                     {"instances with a clip on an identity transform at the origin", 1}}));
  EXPECT_EQ(Measured("pvs.census.gameplay", kWorldScope),
            Numbers({{"instances with a gameplay record", 5},
                     {"with a route or tag", 2},
                     {"with only a season mask", 2},
                     {"with neither", 1}}));
  EXPECT_EQ(Measured("pvs.census.model-bounds", kWorldScope),
            Numbers({{"empty boxes", 1},
                     {"boxes with identity axes", 4},
                     {"boxes with other axes", 4},
                     {"boxes with the largest half", 0}}));
}

TEST(Figures, OfATrack) {
  EXPECT_EQ(Measured("track.census.models", "brio"),
            Numbers({{"chunk maps", 4},
                     {"model records", 6},
                     {"models without a record", 3},
                     {"models that rows use", 8},
                     {"models that rows use without a record", 2}}));
  // Each of five libraries has a shipped .max, a shipped .model, and a .max that is not shipped.
  TestInstall install;
  install.Edit(kLibraryFile).SetText("templates[2].paths[0].path", "");
  install.Edit(kLibraryFile)
      .SetText("templates[0].paths[0].path",
               R"(Tracks\Brio\Scene\Models\Synthetic\Batch_0000\Shape_000000.MAX)");
  EXPECT_EQ(Measured("track.census.template-models", "brio", install),
            Numbers({{"paths", 15},
                     {"shipped paths", 10},
                     {".max paths", 9},
                     {"shipped .max paths", 5},
                     {".model paths", 5},
                     {"shipped .model paths", 5},
                     {"paths that are not shipped", 5},
                     {"empty paths", 1}}));
  EXPECT_EQ(Measured("zip.census.archives", "install"), Numbers({{"archives", 2}}));
}

TEST(Figures, OfLibraries) {
  EXPECT_EQ(
      Measured("plib.census.libraries", "install"),
      Numbers(
          {{"files", 5}, {"behaviours", 5}, {"model templates", 15}, {"placement templates", 10}}));
  EXPECT_EQ(Measured("plib.census.groups", "install"),
            Numbers({{"files", 5}, {"groups", 10}, {"items", 15}, {"sets", 5}}));
  EXPECT_EQ(Measured("plib.census.folders", "install"),
            Numbers({{"folders", 5}, {"categories", 1}, {"summer templates named _3D", 3}}));
}

TEST(Figures, OfPropertyFiles) {
  EXPECT_EQ(Measured("ppr.census.files", "install"),
            Numbers({{"files", 6},
                     {"files in media/timeofday", 3},
                     {"files in media/deformableterrain", 1},
                     {"files in media/water", 1},
                     {"files in media/weather", 1},
                     {"files with an empty name", 1}}));
  // The root, a kind, a label, a text, and eight properties with their ids.
  EXPECT_EQ(Measured("ppr.census.files", "weathermanager.ppr"),
            Numbers({{"version", 3},
                     {"names", 20},
                     {"groups", 1},
                     {"leaves of the first group", 8},
                     {"flag 1 components", 1}}));
  Values leaves = Numbers({{"leaves", 8 + 4 * 8 + 3 * 5 + 1},
                           {"pairs of kind and property", 22},
                           {"property names", 22},
                           {"ids right after their name", 56},
                           {"type 0 leaves", 8},
                           {"type 4 leaves", 1},
                           {"names of type 4 leaves", 1},
                           {"type 7 leaves", 1}});
  leaves["name of the first type 7 leaf"] = "GroundPlaneColour";
  EXPECT_EQ(Measured("ppr.census.leaves", kSkiesScope), leaves);
  EXPECT_EQ(Measured("ppr.census.kinds", kSkiesScope), Numbers({{"kinds", 4},
                                                                {"groups of kind SkyGlobals", 1},
                                                                {"groups of kind Sky", 4},
                                                                {"groups of kind SkyPreset", 3},
                                                                {"groups of kind SkyZoneFog", 1}}));
}

TEST(Figures, OfCurves) {
  TestInstall install;
  install.Edit(kSkiesFile).Set("groups[1].leaves[4].components[0].keys[2].time", 0.25);
  EXPECT_EQ(Measured("ppr.census.curves", kSkiesScope, install),
            Numbers({{"type 5 leaves with 1 component", 14},
                     {"type 5 leaves with 2 components", 4},
                     {"type 6 leaves with 1 component", 1},
                     {"names with 2 components that contain ExposureRange", 1},
                     {"components", 23},
                     {"components that end at time 1", 22},
                     {"components with a key before its predecessor", 1},
                     {"earliest end", 0.25}}));
}

TEST(Figures, OfSkies) {
  EXPECT_EQ(Measured("ppr.census.skies", kSkiesScope),
            Numbers({{"skies", 4},
                     {"fewest leaves", 8},
                     {"most leaves", 8},
                     {"labels", 4},
                     {"labels used twice", 0},
                     {"skies labelled Forte_Summer_01", 1},
                     {"of those, with an empty name override", 1},
                     {"skies that override with Forte_Summer_01", 1},
                     {"of those, labelled House_*_Forte_Summer_01", 1},
                     {"of those, labelled InitialExperience_FreeRoam", 0}}));
  EXPECT_EQ(Measured("ppr.census.presets", kSkiesScope),
            Numbers({{"presets that name a sky's label", 2},
                     {"presets that name Forte_Summer_01", 1},
                     {"their lowest group float", 600},
                     {"their highest group float", 660},
                     {"first float of the preset Forte_Summer_01", 600},
                     {"second float of the preset Forte_Summer_01", 660}}));
  EXPECT_EQ(Measured("ppr.census.light-units", kSkiesScope),
            Numbers({{"skies with Enabled = 1", 4},
                     {"skies with LuminanceToLightBufferInvScale = 6000", 4},
                     {"skies with SkyToLuminanceScale = 6000", 2},
                     {"skies with SkyToLuminanceScale = 12000", 2}}));
  EXPECT_EQ(Measured("ppr.census.sun", kSkiesScope), Numbers({{"skies that peak at 0", 1},
                                                              {"skies that peak below 0.5", 1},
                                                              {"skies that peak below 500", 1},
                                                              {"skies that peak higher", 1},
                                                              {"peak of Forte_Summer_01", 60000}}));
  EXPECT_EQ(Measured("ppr.census.emissive", kSkiesScope),
            Numbers({{"skies with TrackEmissiveEV = 2", 3}}));
}

TEST(Figures, OfParticles) {
  EXPECT_EQ(Measured("particles.census.files", "install"),
            Numbers({{"files", 4},
                     {"instances", 8},
                     {"empty files", 2},
                     {"route files", 2},
                     {"instances in route files", 2},
                     {"route files with instances", 1},
                     {"fewest instances in those", 2},
                     {"most instances in those", 2}}));
  EXPECT_EQ(Measured("particles.census.files", kParticlesScope), Numbers({{"instances", 6}}));
  EXPECT_EQ(Measured("particles.census.names", kParticlesScope),
            Numbers({{"names", 2}, {"effects", 2}}));
  EXPECT_EQ(Measured("particles.census.track", "install"), Numbers({{"files of version 6.0", 1}}));
  EXPECT_EQ(Measured("particles.census.track", kParticlesScope),
            Numbers({{"groups", 5},
                     {"instances with an empty group", 2},
                     {"instances with an empty tag", 5},
                     {"flags set", 1},
                     {"instances of synthetic_effect_0", 5},
                     {"instances of synthetic_effect_3", 1}}));
}

TEST(Figures, OfModels) {
  const TestInstall install = TestInstall::WithArchives();
  EXPECT_EQ(
      Measured("model.census.track", "brio", install),
      Numbers({{"models", 6}, {"meshes", 19}, {"indices", 19 * 6}, {"vertices in spans", 19 * 4}}));
  EXPECT_EQ(Measured("model.census.blobs", "brio", install), Numbers({{"Skel 1.0", 6},
                                                                      {"MatI 1.0", 18},
                                                                      {"Mesh 1.12", 18},
                                                                      {"Mesh 1.13", 1},
                                                                      {"IndB 1.0", 6},
                                                                      {"VLay 1.1", 12},
                                                                      {"VerB 1.1", 18},
                                                                      {"Skin 1.1", 2},
                                                                      {"Modl 1.4", 5},
                                                                      {"Modl 1.5", 1}}));
  EXPECT_EQ(Measured("model.census.materials", "brio", install),
            Numbers({{"materials", 18},
                     {"empty materials", 6},
                     {"models with a mesh of other than one group", 1}}));
  EXPECT_EQ(Measured("model.census.skinned", "brio", install),
            Numbers({{"meshes with a skin", 3}}));
}

TEST(Figures, MatchWithinTheirTolerance) {
  EXPECT_FALSE((Figure{"", "", 0.9906, 0.9907, 0.0001}.differs()));
  EXPECT_TRUE((Figure{"", "", 0.9906, 0.9908, 0.0001}.differs()));
  EXPECT_TRUE((Figure{"", "", 1.0, std::nullopt}.differs()));
  EXPECT_TRUE((Figure{"", "", 1.0, "NaN", 5}.differs()));
}

}  // namespace
}  // namespace ftprove::test
