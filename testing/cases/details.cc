#include "sample/details.h"

#include "sample/particles.h"
#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

std::string LibraryOf(std::string_view season, std::string_view category) {
  return absl::StrFormat("media/Tracks/Brio/Ribbon_00/instancetemplates/%s/objects/%s.plib", season,
                         category);
}

Damage SetIn(const std::string& file, const std::string& field, double value) {
  return [=](TestInstall& install) { install.Edit(file).Set(field, value); };
}

Damage SetTextIn(const std::string& file, const std::string& field, const std::string& text) {
  return [=](TestInstall& install) { install.Edit(file).SetText(field, text); };
}

// Group 0 is the globals, and 1 to 4 are the skies.
Damage ChangingProperty(size_t group, std::string name,
                        std::function<void(sample::Property&)> change) {
  return [=](TestInstall& install) {
    install.ChangeSkies([&](sample::PropertyFile& file) {
      sample::AddSkyDetails(file);
      change(*std::ranges::find(file.groups[group].properties, name, &sample::Property::name));
    });
  };
}

Damage SettingKeys(size_t group, std::string name,
                   const std::vector<std::pair<float, float>>& keys) {
  return ChangingProperty(group, std::move(name),
                          [=](sample::Property& property) { property.curves[0].keys = keys; });
}

std::vector<ClaimCase> WorldDetailCases() {
  const auto set = [](const char* field, double value) { return SetIn(kWorldFile, field, value); };
  return {
      {"train.route", "instances[2]", set("gameplay[0].routes[0].value", 1)},
      {"train.record", "gameplay record", set("instances[2].gameplay", 1)},
      {"route.ids", "gameplay[3].routes[1]", set("gameplay[3].routes[1].value", 547)},
      {"route.pairs", "gameplay[3].routes[1]", set("gameplay[3].routes[0].value", 4)},
      {"frame.fourth-zero", "frames[1]", set("frames[1].origin[3]", 1)},
      {"frame.unit-axis", "frames[2]", set("frames[2].axis_a[0]", 0.1)},
      {"box.empty-centre", "model_bounds[15]", set("model_bounds[15].centre[1]", 1)},
      {"box.saturated", "halves", set("model_bounds[2].half[1]", 8)},
      {"group-19", "underlays", set("transforms[7].group", 18)},
      {"main-view.kinds", "distance proxies", set("instances[5].band_rows[0]", 0)},
      {"proxy.no-near-band", "instances[6]", set("instances[6].band_rows[0]", 0)},
      {"proxy.counts", "_genmesh_lod1", set("instances[7].band_rows[0]", 0)},
      {"backdrop.group", "instances[4]", set("transforms[3].group", 1)},
      {"backdrop.counts", "vista_", Replacing(kListFile, "\\vista_", "\\other_")},
      {"evolving.catalogue", "instances[0]", set("instances[0].flags", 4)},
      {"evolving.count", "instances", Replacing(kListFile, "gpy_el_", "gpy_")},
  };
}

std::vector<ClaimCase> LibraryDetailCases() {
  const std::string trees = LibraryOf("summer", "trees");
  const std::string grass = LibraryOf("summer", "grasstemplate");
  const Damage other_category = SetTextIn(trees, "library_header.category", "GRASSTEMPLATE");
  // The named templates follow one plain one.
  return {
      {"library.unresolved-names", "materials", SetTextIn(trees, "placements[0].material", "GONE")},
      {"library.slots", "slots", Doubling(kSummerFile, "templates[0]")},
      {"library.every-category", "library_header[0]", other_category},
      {"library.categories", "in instancetemplates/summer/", other_category},
      {"template.path-form", "templates[0].paths[0]",
       SetTextIn(trees, "templates[0].paths[0].path", R"(tracks\brio\a.max)")},
      {"material.default", "materials[0]", SetTextIn(trees, "materials[0].material", "bark")},
      {"template.season-stems", "most in a season",
       SetTextIn(kLibraryFile, "templates[0].name", "other_3D")},
      {"grass.same-paths", "templates[1]", SetTextIn(grass, "templates[1].paths[0].path", "a.max")},
      {"grass.by-season", "winter lacks", SetTextIn(grass, "templates[1].name", "ONLY_IN_SUMMER")},
      {"bands.trees", "TREE_3D_DEFAULT, slot 11",
       SetIn(trees, "behaviours[2].slots[11].ranges[0].end", 7)},
      {"bands.grass", "GEN_LONG_GRASS_A_3D_HIGH",
       SetIn(grass, "templates[1].lod_sets[1].lods[0].lod", 2)},
      {"template.flattenable", "templates[4]",
       SetTextIn(trees, "templates[4].behaviour", "TREE_3D_DEFAULT")},
      {"template.no-geometry", "templates[5]", SetIn(trees, "templates[5].max[1]", 1)},
      {"template.no-geometry", "templates[5]",
       SetIn(trees, "templates[5].lod_sets[1].lods[0].ids[0].value", 1)},
      {"template.no-geometry", "templates[5]",
       SetTextIn(trees, "templates[5].paths[0].path", sample::ModelStem(3) + ".MAX")},
  };
}

std::vector<ClaimCase> SkyDetailCases() {
  const std::string sun = "Sun.LightingIlluminanceLux";
  const std::string track = "EmissiveScales.TrackEmissiveEV";
  return {
      {"sky.units-off", "groups[3].leaves[1]", SetIn(kSkiesFile, "groups[3].leaves[3].number", 2)},
      {"sun.ranges", "groups[2]", SettingKeys(2, sun, {{0, 0}, {1, 1000}})},
      {"sun.thousands", "72,000 lux", SettingKeys(2, sun, {{0, 0}, {1, 71'600}})},
      {"globals.emissive", "groups[0]",
       SettingKeys(0, "EmissiveIntensityVsExposure", {{0, 1}, {1, 2}})},
      {"globals.emissive", "groups[0]",
       ChangingProperty(
           2, track,
           [](sample::Property& property) { property.name = "EmissiveIntensityExposureRange"; })},
      {"globals.floats", "second float", SetIn(kSkiesFile, "groups[0].unknown_0x06", 720)},
      {"emissive.curves", "groups[2]", SettingKeys(2, track, {{0, 2}, {0.5F, 2}, {1, 2}})},
      {"emissive.curves", "groups[2]",
       ChangingProperty(
           2, track, [](sample::Property& property) { property.type = ppr::LeafType::kNumber; })},
      {"emissive.ranges", "TrackEmissiveEV from 1 to 50", SettingKeys(2, track, {{0, 50}, {1, 1}})},
      {"emissive.by-sun", "below: 6600", SettingKeys(2, track, {{0, 6600}, {1, 6600}})},
      {"sky.forte", track + "[0] at 1", SettingKeys(1, track, {{0, 0}, {1, 9}})},
      {"sky.houses", "first float", SetIn(kSkiesFile, "groups[2].unknown_0x02", 5)},
      {"sky.free-roam", "highest", SettingKeys(4, track, {{0, 2}, {1, 3}})},
  };
}

std::vector<ClaimCase> ParticleDetailCases() {
  const auto set = [](const char* field, double value) {
    return SetIn(kParticlesFile, field, value);
  };
  return {
      {"particles.bounds", "highest y", set("particles[0].position[1]", 5000)},
      {"particles.rotation", "particles[1]", set("particles[1].rotation[0]", 0.002)},
      {"particles.tags", "no tag",
       [](TestInstall& install) {
         install.files[kParticlesFile] = sample::WriteParticles({{"a", "b"}});
       }},
      {"particles.old-version", "blobs[0]", set("blobs[0].major", 6)},
      {"particles.sizes", "particles[2]", set("particles[2].extent[1]", 2.5)},
      {"particles.sizes", "particles[2]", set("particles[2].distance", 49)},
      {"particles.common-sizes", "distance 65", set("particles[2].distance", 65)},
  };
}

}  // namespace

std::vector<ClaimCase> DetailCases() {
  std::vector<ClaimCase> cases;
  for (const auto family :
       {WorldDetailCases, LibraryDetailCases, SkyDetailCases, ParticleDetailCases})
    std::ranges::move(family(), std::back_inserter(cases));
  for (ClaimCase& each : cases) each.id = "detail." + each.id;
  return cases;
}

}  // namespace ftprove::test
