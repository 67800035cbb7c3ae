#include "sample/world.h"

#include <cmath>

#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

constexpr double kCellWord = 12 << 24;

ClaimCase InWorld(std::string id, const std::string& field, double value, Ids also = {}) {
  return Setting(std::move(id), kWorldFile, field, value, std::move(also));
}

Damage Changing(const std::string& field, double value) { return InWorld("", field, value).damage; }

}  // namespace

std::vector<ClaimCase> WorldCases() {
  return {
      {"pvs.layout", "surplus[0].value", AppendingByte(kWorldFile)},
      InWorld("pvs.header", "header.eight", 9),
      InWorld("pvs.header", "header.zeros[1]", 1),
      InWorld("pvs.header", "header.six", 7),
      InWorld("pvs.header", "header.zero", 1),
      SettingText("pvs.strings", kWorldFile, "megatexture_names[1].name", "caf\xE9"),
      SettingText("pvs.strings", kWorldFile, "gameplay[0].tag", "\x7F"),
      SettingText("pvs.strings", kWorldFile, "clip_files[0].path", "\x1F"),
      InWorld("pvs.section-constants", "megatextures_header.zero", 1),
      InWorld("pvs.section-constants", "megatexture_names_header.one", 0),
      InWorld("pvs.section-constants", "index_tables_header.zero", 1),
      InWorld("pvs.section-constants", "fixed_block_end.zero", 1),
      InWorld("pvs.section-constants", "model_bounds_header.zero", 1),
      InWorld("pvs.section-constants", "tail_words.zeros[2]", 1),
      InWorld("pvs.section-constants", "clip_files_header.zero", 1),
      {"pvs.megatexture.counts", "megatexture_names.count", Erasing(kWorldFile, "megatextures[0]")},
      InWorld("pvs.bound.constants", "bounds[1].marker", 1),
      InWorld("pvs.bound.constants", "bounds[2].zero", 256),
      InWorld("pvs.gameplay.season-mask", "gameplay[1].season_mask", 0x18),
      {"pvs.pgeo-table.length", "pgeo_words.count", Erasing(kWorldFile, "pgeo_words[0]")},
      {"pvs.pgeo-table.length", "pgeo_bytes.count", Doubling(kWorldFile, "pgeo_bytes[0]")},
      InWorld("pvs.pgeo-table.bytes", "pgeo_bytes[3].value", 0),
      InWorld("pvs.index-table.own-index", "index_tables[1].own_index", 0),
      InWorld("pvs.cell.type", "cells[0].first", (13 << 24) + 1),
      InWorld("pvs.cell.level", "cells[0].level", 4, {"pvs.cell.triples"}),
      InWorld("pvs.cell.padding", "cells[5].padding[2]", 1),
      InWorld("pvs.cell.stride", "cells[0].first", kCellWord + 100),
      InWorld("pvs.cell.first-distinct", "cells[1].first", kCellWord + 1, {"pvs.cell.stride"}),
      {"pvs.cell.triples", "cells[0].second", Erasing(kWorldFile, "cells[2]")},
      {"pvs.cell.triples",
       "cells[3].second",
       Doubling(kWorldFile, "cells[2]"),
       {"pvs.cell.first-distinct"}},
      {"pvs.transform.clip-range", "transforms[3].clip",
       [](TestInstall& install) {
         install.Edit(kWorldFile).Set("transforms[3].clip", 2).Set("transforms[3].clip_repeat", 2);
       }},
      InWorld("pvs.transform.clip-repeat", "transforms[1].clip_repeat", 1),
      InWorld("pvs.transform.group-flag", "transforms[0].no_group", 1),
      InWorld("pvs.transform.group-flag", "transforms[19].no_group", 0),
      InWorld("pvs.transform.zero", "transforms[17].zero", 1),
      InWorld("pvs.transform.zero", "transforms[15].zero", 1 << 24),
      InWorld("pvs.transform.group-range", "transforms[4].group", 2),
      InWorld("pvs.transform.group-mirror", "transforms[4].group_mirror", 0xFF),
      InWorld("pvs.transform.group-mirror", "transforms[18].group_mirror", 0),
      InWorld("pvs.transform.ungrouped-unused", "instances[5].transform", 19),
      InWorld("pvs.lod-row.model-range", "lod_rows[20].model", 9),
      InWorld("pvs.lod-row.order", "lod_rows[40].instance", 0, {"pvs.lod-row.owner"}),
      InWorld("pvs.lod-row.owner", "lod_rows[40].instance", 21),
      InWorld("pvs.lod-profile.constants", "lod_groups[1].profiles[0].band_zero[5]", 1),
      InWorld("pvs.lod-profile.constants", "lod_groups[1].profiles[0].one", 0),
      InWorld("pvs.lod-profile.constants", "lod_groups[1].profiles[0].ones[1]", -1),
      InWorld("pvs.instance.transform-range", "instances[0].transform", 20),
      InWorld("pvs.instance.transform-range", "instances[7].transform", -1),
      {"pvs.instance.parent-range", "instances[6].parent",
       [](TestInstall& install) {
         install.Edit(kWorldFile).Set("instances[6].parent", 21).Set("instances[6].parent_flag", 1);
       }},
      InWorld("pvs.instance.parent-flag", "instances[6].parent_flag", 0),
      InWorld("pvs.instance.gameplay-range", "instances[5].gameplay", 3),
      InWorld("pvs.instance.gameplay-range", "instances[5].gameplay", -2),
      InWorld("pvs.instance.minus-one", "instances[20].minus_one", 0),
      InWorld("pvs.instance.first-row", "instances[20].first_row", 42),
      InWorld("pvs.instance.band-rows", "instances[2].band_rows[5]", 100),
      InWorld("pvs.instance.frame-range", "instances[16].frame", 3),
      InWorld("pvs.catalogue.origin", "instances[9].flags", 0x40),
      {"pvs.model-bound.count", "model_bounds.count", Erasing(kWorldFile, "model_bounds[0]")},
      InWorld("pvs.model-bound.flag", "model_bounds[3].flag", 2),
      InWorld("pvs.texture-key.order", "texture_keys[1].key", 0),
      InWorld("pvs.texture-key.permutation", "texture_keys[2].descriptor", 3),
      {"pvs.texture-key.permutation", "texture_keys.count", Erasing(kWorldFile, "texture_keys[1]")},
      {"pvs.texture-key.permutation", "texture_keys[2].descriptor",
       [](TestInstall& install) {
         const sample::Editor edit = install.Edit(kWorldFile);
         edit.Set("texture_keys[2].descriptor", edit.Get("texture_keys[0].descriptor"));
       }},
      InWorld("pvs.clip-record.file", "clip_records[1].file_hash", 5),
      {"pvs.pgeo-table.mostly-none", "pgeo_words.count",
       [](TestInstall& install) {
         install.Edit(kWorldFile).Set("pgeo_words[0].value", 0).Set("pgeo_words[1].value", 7);
       }},
      InWorld("pvs.frame.first-zero", "frames[0].scale_b", 1),
      InWorld("pvs.model-bound.orthonormal", "model_bounds[0].axes[0]", 2),
      InWorld("pvs.model-bound.orthonormal", "model_bounds[1].axes[0]", std::nan("")),

      {"pvs.census.files", "header word", Changing("header.unknown_0x19", 1)},
      {"pvs.census.other-versions", "files of version 0x63",
       [](TestInstall& install) {
         install.files["media/other.pvs"] = sample::WriteUndescribedPvs(1, 1);
       }},
      {"pvs.census.sections", "bounds", Doubling(kWorldFile, "bounds[0]")},
      {"pvs.census.cells", "stride",
       [](TestInstall& install) {
         for (int cell = 0; cell < 6; ++cell) {
           const int second = cell < 3 ? 0 : 4;
           install.Edit(kWorldFile)
               .Set(absl::StrFormat("cells[%d].first", cell),
                    kCellWord + second + 10 * (cell % 3 + 1));
         }
       }},
      {"pvs.census.ungrouped", "transforms without a group",
       Doubling(kWorldFile, "transforms[19]")},
      {"pvs.census.catalogue", "catalogue copies", Changing("instances[1].flags", 0)},
      {"pvs.census.origin", "instances at the origin", Changing("instances[9].transform", 0)},
      {"pvs.census.gameplay", "with neither", Changing("instances[1].gameplay", 2)},
      {"pvs.census.model-bounds", "boxes with the largest half",
       Changing("model_bounds[0].half[1]", 65504)},
  };
}

}  // namespace ftprove::test
