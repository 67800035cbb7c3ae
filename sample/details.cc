#include "sample/details.h"

namespace ftprove::sample {
namespace {

std::string PathOfModel(std::string_view stem) {
  return absl::StrFormat(R"(tracks\brio\scene\models\synthetic\%s.max)", stem);
}

std::vector<ModelTemplate> NamedTrees(std::string_view season) {
  const DrawBehaviour tree{"TREE_3D_DEFAULT", {{11, {0, 120}}, {13, {0, 30, 90, 200}}}};
  const bool is_bare = season == "spring" || season == "winter";
  std::vector<ModelTemplate> trees = {
      {"tre_lmt_elm_c_3D", PathOfModel(is_bare ? "tre_lmt_elm_wnt_c" : "tre_lmt_elm_c"), tree},
      {"tre_urb_ginkgo_d_3D", PathOfModel("tre_urb_ginkgo_d"), tree},
      {"tre_lmt_elm_c_impostor",
       PathOfModel("tre_lmt_elm_c_impostor"),
       {"impostor_draw_behaviour", {{13, {200, 900, 2500}}}}},
      {"bsh_flat_synthetic_3D",
       PathOfModel("bsh_flat_synthetic"),
       {"SYNTHETIC_FLAT", {{11, {0, 40}}}}},
      {"synthetic_glow", PathOfModel("synthetic_glow"), tree, 0, false}};
  if (season == "autumn")
    trees.push_back({"tre_urb_ginkgo_d_3D", PathOfModel("tre_urb_ginkgo_wnt_d"), tree});
  return trees;
}

std::vector<ModelTemplate> NamedGrass(std::string_view season) {
  std::vector<ModelTemplate> grass;
  for (uint32_t lod = 0; const std::string band : {"HIGH", "MEDIUM", "LOW"}) {
    const auto start = static_cast<float>(50 * lod);
    grass.push_back({"GEN_LONG_GRASS_A_3D_" + band,
                     PathOfModel("long_grass"),
                     {"SYNTHETIC_GRASS_" + band, {{13, {start, start + 50}}}},
                     lod++});
  }
  if (season != "winter")
    grass.push_back({"SYNTHETIC_CROP", PathOfModel("crop"), grass[0].behaviour});
  if (season == "spring")
    grass.push_back({"SYNTHETIC_BLOSSOM", PathOfModel("blossom"), grass[0].behaviour});
  return grass;
}

// In place of the last synthetic settings, as far as there are any, so that the count stays.
void AddProperties(PropertyGroup& group, const std::vector<Property>& added) {
  std::vector<Property>& properties = group.properties;
  for (size_t left = added.size(); left > 0 && properties.back().name.starts_with("Synthetic.");
       --left)
    properties.pop_back();
  properties.insert(properties.end(), added.begin(), added.end());
}

Property CurveFrom(std::string name, float first, float last) {
  return {std::move(name), ppr::LeafType::kCurve, 0, {}, {{{{0, first}, {1, last}}}}};
}

Property& PropertyOf(PropertyGroup& group, std::string_view name) {
  return *std::ranges::find(group.properties, name, &Property::name);
}

}  // namespace

std::vector<ModelTemplate> NamedTemplates(std::string_view category, std::string_view season) {
  if (category == "TREES") return NamedTrees(season);
  return category == "GRASSTEMPLATE" ? NamedGrass(season) : std::vector<ModelTemplate>();
}

void AddSkyDetails(PropertyFile& file) {
  AddProperties(file.groups[0], {CurveFrom("EmissiveIntensityVsExposure", 1, 1),
                                 {"EmissiveIntensityExposureRange", ppr::LeafType::kPair, 25}});
  for (PropertyGroup& group : file.groups) {
    if (group.kind != "Sky") continue;
    AddProperties(group, {CurveFrom("EmissiveScales.CarEmissiveEV", 3000, 3000),
                          CurveFrom("EmissiveScales.ForwardPlusEV", 0, 5),
                          CurveFrom("EmissiveScales.LightGlowEV", 0, 0),
                          CurveFrom("EmissiveScales.VFXEmissiveEV", 1, 60),
                          CurveFrom("EmissiveScales.Cubemap", 1, 1),
                          CurveFrom("GlobalIllumination.GIEmissiveScale", 2, 2)});
  }
  PropertyGroup& without_units = file.groups[3];
  PropertyOf(without_units, "PhysicalLightUnits.Enabled").number = 0;
  PropertyOf(without_units, "PhysicalLightUnits.LuminanceToLightBufferInvScale").number = 1;
  PropertyOf(without_units, "PhysicalLightUnits.SkyToLuminanceScale").number = 1;
  PropertyGroup& free_roam = file.groups[4];
  const std::string old_label = std::exchange(free_roam.label, "InitialExperience_FreeRoam");
  PropertyOf(free_roam, "Files.NameOverride").text = "Forte_Summer_01";
  for (PropertyGroup& group : file.groups) {
    if (group.properties.front().text == old_label) group.properties.front().text = free_roam.label;
  }
}

}  // namespace ftprove::sample
