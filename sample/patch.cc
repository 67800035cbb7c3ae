#include "sample/patch.h"

#include "readers/plib/plib.h"
#include "readers/pvs/pvs.h"
#include "sample/editor.h"
#include "sample/new_layout.h"
#include "sample/world_records.h"

namespace ftprove::sample {

void PatchWorld(World& world) {
  WorldRecords records(std::move(world.file));
  std::vector<WorldRecords::Instance>& instances = records.instances;
  // Counted from the end, since the first are catalogue copies.
  const size_t end = instances.size();
  records.TransformOf(instances[end - 4]).Edit().Set(pvs::Transform::kPosition, {-2500, 120, 4000});
  instances[end - 7].Edit().Set(pvs::Instance::kUnknown06, 64);
  instances.erase(instances.end() - 2);
  records.AddCopy(instances[end - 15], end / 2, {1200, 80, -300});
  records.AddCopy(instances[end - 13], end / 4, {1850, 95, -900});
  world.file = records.Write();
  world.row_models.clear();
  for (const WorldRecords::Instance& instance : instances)
    world.row_models.insert(world.row_models.end(), instance.models.begin(), instance.models.end());

  const Editor edit(pvs::kFormat, world.file);
  edit.Duplicate("bounds[0]").Duplicate("bounds[0]");
  edit.Duplicate(absl::StrFormat("frames[%d]", world.shape.frames - 1));
  edit.Set("transforms[7].zero", 1).Set("transforms[12].zero", 1);
  edit.Set("instances[9].frame", edit.Get("frames.count"));
}

void PatchLayout(FileBytes& pvs) {
  Random random(pvs.size());
  pvs = ReplaceEach(pvs, PlacesOf(pvs::kFormat, pvs, "instances.parent"), [&](Bytes parent) {
    return Writer().Put(1'000'000 + random.Word() % 4).Raw(parent).bytes;
  });
  RaiseVersion(pvs::kFormat, pvs);
}

void PatchLibrary(FileBytes& library) {
  const Editor edit(plib::kFormat, library);
  edit.Set("materials[1].material_index", 21).Erase("placements[1]");
  edit.Duplicate("templates[0]").SetText("templates[1].name", "Sakura_Blossom_3D");
}

void PatchSkies(PropertyFile& file) {
  std::vector<PropertyGroup>& groups = file.groups;
  for (PropertyGroup& group : groups) {
    for (Property& property : group.properties) {
      if (property.name == "Sun.LightingIlluminanceLux") property.curves[0].keys[1].first = 0.625F;
    }
  }
  groups.erase(std::ranges::find(groups, "Synthetic_Preset_2", &PropertyGroup::label));
  PropertyGroup added = groups[1];
  added.label = "Forte_Typhoon_01";
  groups[1].floats.second = 720;
  groups.insert(groups.begin() + 2, std::move(added));
}

void PatchEffects(std::vector<Effect>& effects) {
  effects[1].position[0] += 1500;
  effects.erase(effects.begin() + 4);
  effects.insert(effects.begin(),
                 {.name = "kite_Instance1", .effect = "kite", .position = {1500, 140, -200}});
}

void PatchModel(ModelShape& shape) {
  shape.meshes.back() = "spoiler";
  shape.see_through = "glass";
}

}  // namespace ftprove::sample
