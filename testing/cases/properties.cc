#include "testing/claim_cases.h"

// In the skies, group 0 is the globals, 1 to 4 are skies, 5 to 7 presets, and 8 is a zone.
namespace ftprove::test {
namespace {

using Groups = std::vector<sample::PropertyGroup>;

ClaimCase InSkies(std::string id, const std::string& field, double value, Ids also = {}) {
  return Setting(std::move(id), kSkiesFile, field, value, std::move(also));
}

Damage ChangingSkies(void (*change)(Groups&)) {
  return [change](TestInstall& install) {
    install.ChangeSkies([change](sample::PropertyFile& file) { change(file.groups); });
  };
}

Damage Copying(const std::string& from, const std::string& to) {
  return [=](TestInstall& install) {
    install.Edit(kSkiesFile).Set(to, install.Edit(kSkiesFile).Get(from));
  };
}

}  // namespace

std::vector<ClaimCase> PropertyCases() {
  return {
      {"ppr.layout", "surplus[0].value", AppendingByte(kWaterFile)},
      {"ppr.version", "header.version", InSkies("", "header.version", 4).damage},
      SettingText("ppr.strings", kWaterFile, "names[2].name", "line\n"),
      InSkies("ppr.name-range", "groups[1].kind_index", 999),
      InSkies("ppr.name-range", "groups[1].label_index", 999),
      InSkies("ppr.name-range", "groups[2].leaves[6].name_index", 999),
      InSkies("ppr.name-range", "groups[2].leaves[6].id_index", 999),
      InSkies("ppr.name-range", "groups[0].leaves[3].text_index", 999),
      Setting("ppr.root", kWaterFile, "root.name_index", 1, {"ppr.root-name"}),
      SettingText("ppr.root-name", kWaterFile, "names[0].name", "Ocean"),
      SettingText("ppr.empty-name", kWaterFile, "names[2].name", ""),
      {"ppr.empty-name", "names[24].name",
       [](TestInstall& install) { install.Edit(kSkiesFile).SetText("names[11].name", ""); }},
      InSkies("ppr.leaf.type", "groups[8].leaves[0].type", 8),
      InSkies("ppr.leaf.boolean", "groups[0].leaves[0].boolean", 2),
      InSkies("ppr.curve.flag", "groups[0].leaves[5].components[0].flag", 2),
      InSkies("ppr.curve.flag", "groups[0].leaves[6].components[0].flag", 1),
      {"ppr.curve.flag-owners", "groups[1].leaves[6].components[0].flag",
       ChangingSkies([](Groups& groups) { groups[1].properties[6].curves[0].flag = 1; })},
      InSkies("ppr.colour.fourth-zero", "groups[0].leaves[6].components[0].keys[1].fourth", 1),
      {"ppr.globals-first", "groups[0].kind_index",
       ChangingSkies([](Groups& groups) { groups[0].kind = "Layer"; })},
      {"ppr.id.guid", "groups[0].leaves[0].id_index",
       SettingText("", kSkiesFile, "names[4].name", "{0123-abcd}").damage},
      {"ppr.id.per-pair", "groups[2].leaves[1].id_index",
       Copying("groups[2].leaves[2].id_index", "groups[2].leaves[1].id_index")},
      {"ppr.id.follows-name", "groups[0].leaves[1].id_index",
       Copying("groups[0].leaves[0].id_index", "groups[0].leaves[1].id_index")},
      InSkies("ppr.curve.starts-at-zero", "groups[1].leaves[4].components[0].keys[0].time", 0.25),
      InSkies("ppr.curve.ends-by-one", "groups[1].leaves[4].components[0].keys[2].time", 1.001),
      {"ppr.curve.starts-at-zero", "groups[8].leaves[0].components[0].keys.count",
       ChangingSkies([](Groups& groups) { groups[8].properties[0].curves[0].keys.clear(); })},
      {"ppr.sky.same-leaves", "groups[3].leaves[1].name_index", ChangingSkies([](Groups& groups) {
         std::swap(groups[3].properties[1], groups[3].properties[2]);
       })},
      {"ppr.sky.same-leaves", "groups[3].leaves.count",
       Doubling(kSkiesFile, "groups[3].leaves[7]")},
      {"ppr.preset.leaves", "groups[6].leaves.count", Erasing(kSkiesFile, "groups[6].leaves[1]")},
      {"ppr.preset.leaves", "groups[6].leaves[2].name_index",
       Doubling(kSkiesFile, "groups[6].leaves[1]")},
      {"ppr.sky.exposure-shape", "groups[2].leaves[7].components.count",
       Erasing(kSkiesFile, "groups[2].leaves[7].components[0]")},

      {"ppr.census.files", "groups", Doubling(kWaterFile, "groups[1]")},
      {"ppr.census.leaves", "type 4 leaves", Doubling(kSkiesFile, "groups[0].leaves[4]")},
      {"ppr.census.curves", "earliest end",
       InSkies("", "groups[1].leaves[6].components[0].keys[1].time", 0.5).damage},
      {"ppr.census.kinds", "groups of kind SkyZoneFog", Doubling(kSkiesFile, "groups[8]")},
      {"ppr.census.skies", "labels used twice", Doubling(kSkiesFile, "groups[4]")},
      {"ppr.census.presets", "their highest group float",
       InSkies("", "groups[5].unknown_0x06", 700).damage},
      {"ppr.census.light-units", "skies with Enabled = 1",
       InSkies("", "groups[1].leaves[1].boolean", 0).damage},
      {"ppr.census.sun", "peak of Forte_Summer_01",
       InSkies("", "groups[1].leaves[4].components[0].keys[1].value", 65000).damage},
      {"ppr.census.emissive", "skies with TrackEmissiveEV = 2",
       InSkies("", "groups[2].leaves[5].components[0].keys[1].value", 3).damage},
  };
}

}  // namespace ftprove::test
