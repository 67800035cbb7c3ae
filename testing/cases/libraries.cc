#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

ClaimCase InLibrary(std::string id, const std::string& field, double value) {
  return Setting(std::move(id), kLibraryFile, field, value);
}

// Keeps the copy in objects/ in step with the summer library.
ClaimCase Mirrored(ClaimCase plain) {
  plain.damage = [damage = plain.damage](TestInstall& install) {
    damage(install);
    install.files[kMirrorFile] = install.files[kSummerFile];
  };
  return plain;
}

}  // namespace

std::vector<ClaimCase> LibraryCases() {
  const auto copying_groups_to = [](const std::string& path) -> Damage {
    return [=](TestInstall& install) {
      install.files["media/Tracks/Brio/Ribbon_00/instancetemplates/" + path] =
          install.files.at(kGrassFile);
    };
  };
  const std::string lod = "templates[1].lod_sets[1].lods[0]";
  return {
      {"plib.layout", "surplus[0].value", AppendingByte(kLibraryFile)},
      {"plib.layout", "surplus[0].value", AppendingByte(kGrassFile)},
      {"plib.version", "header.version", InLibrary("", "header.version", 39).damage},
      SettingText("plib.strings", kLibraryFile, "placements[1].material", "tab\t"),
      SettingText("plib.strings", kGrassFile, "sets[0].groups[0].name", "\x80"),
      InLibrary("plib.behaviour.constants", "behaviours[0].slots[13].ranges[0].minus_ones[1]", 1),
      InLibrary("plib.behaviour.constants", "behaviours[0].slots[13].ranges[0].zero", 1),
      InLibrary("plib.behaviour.constants", "behaviours[0].slots[64].minus_ones[0]", 0),
      InLibrary("plib.template.constants", "templates[0].zero_after_min", -0.0),
      InLibrary("plib.template.constants", "templates[0].zero_after_max", 1),
      InLibrary("plib.template.constants", "templates[0].one", 0),
      InLibrary("plib.template.constants", "templates[0].before_paths", 0),
      InLibrary("plib.template.constants", "templates[0].after_paths", 1),
      InLibrary("plib.template.constants", lod + ".zero", 1),
      InLibrary("plib.template.constants", "templates[2].closing_zero", 1),
      InLibrary("plib.template.x-range", "templates[1].min_x", 0),
      InLibrary("plib.template.x-range", "templates[1].max_x", 0),
      InLibrary("plib.template.lod-sets", "templates[1].slot_sets[64]", 2),
      {"plib.template.lod-sets", "templates[1].lod_sets[0].lods.count",
       [](TestInstall& install) {
         install.Edit(kLibraryFile)
             .Duplicate("templates[1].lod_sets[1]")
             .Erase("templates[1].lod_sets[0]");
       }},
      {"plib.template.lod-sets", "templates[1].lod_sets.count",
       [](TestInstall& install) {
         install.Edit(kLibraryFile)
             .Erase("templates[1].lod_sets[1]")
             .Erase("templates[1].lod_sets[0]");
       }},
      InLibrary("plib.entry.constants", "tailors[0].zero_after_uv", 1),
      InLibrary("plib.entry.constants", "tailors[0].zeros_after_scale[1]", 1),
      InLibrary("plib.entry.constants", "materials[0].zero_before_index", 1),
      InLibrary("plib.entry.constants", "materials[1].zero_after_index", 1),
      InLibrary("plib.empty-lists", "unseen_after_uv.length", 1),
      InLibrary("plib.empty-lists", "unseen_after_scale.first_length", 1),
      InLibrary("plib.empty-lists", "unseen_after_scale.second_length", 1),
      InLibrary("plib.empty-lists", "unseen_after_placements.length", 1),
      {"plib.group.per-folder", "header.version", copying_groups_to("Placement/MORE.plib")},
      {"plib.group.per-folder", "header.version", copying_groups_to("winter/objects/a.plib")},
      SettingText("plib.group.names", kGrassFile, "group_header.name", "GRASS"),
      SettingText("plib.group.names", kGrassFile, "group_header.name_again", "grasstemplate"),
      Setting("plib.group.item-values", kGrassFile, "groups[1].items[0].unknown_0x04", 1),
      Setting("plib.group.item-values", kGrassFile, "groups[1].items[0].unknown_0x21", 2),
      InLibrary("plib.behaviour.values", "behaviours[0].mode", 2),
      InLibrary("plib.behaviour.values", "behaviours[0].unknown_0x08[0]", 0),
      InLibrary("plib.behaviour.values", "behaviours[0].unknown_0x08[1]", 0),
      InLibrary("plib.behaviour.values", "behaviours[0].slots[7].unknown_0x0C", 0.7),
      {"plib.template.one-model", "templates[1].paths.count",
       Doubling(kLibraryFile, "templates[1].paths[0]")},
      InLibrary("plib.template.lod-word", lod + ".unknown_0x05", 2),
      Mirrored(Setting("plib.summer.slots-match", kSummerFile, "templates[0].slot_sets[13]", 0)),
      Mirrored(Setting("plib.summer.slots-match", kSummerFile, "templates[0].slot_sets[2]", 1)),
      InLibrary("plib.material.index", "materials[1].material_index", 21),
      SettingText("plib.names.default", kLibraryFile, "names[0].name", "wave"),
      {"plib.names.default", "names.count", Doubling(kLibraryFile, "names[0]")},
      Mirrored(SettingText("plib.summer.stems", kSummerFile, "templates[2].name", "Other_3D")),
      {"plib.summer.mirrored", "copies[0]", Doubling(kMirrorFile, "placements[0]")},
      {"plib.summer.mirrored", "copies[0]",
       [](TestInstall& install) { install.files.erase(kMirrorFile); }},

      {"plib.census.libraries", "placement templates", Doubling(kLibraryFile, "placements[0]")},
      {"plib.census.groups", "items", Erasing(kGrassFile, "groups[1].items[0]")},
      {"plib.census.folders", "categories",
       SettingText("", kLibraryFile, "library_header.category", "ROCKS").damage},
  };
}

}  // namespace ftprove::test
