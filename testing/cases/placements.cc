#include "readers/pgeo/pgeo.h"
#include "testing/archives.h"
#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

// Parts of the names of the sample's entries.
constexpr const char* kDo = "trees_do";
constexpr const char* kUlc = "trees_ulc";
constexpr const char* kSo = "trees_so";
constexpr const char* kGrass = "grasstemplate_do";
constexpr const char* kCrowd = "_cwd_";
constexpr const char* kSpline = "cwdspline";

Damage InEntry(const char* entry, const std::function<void(const sample::Editor&)>& edit) {
  return [=](TestInstall& install) {
    ChangeEntry(install, entry, [&](ArchivedFile& file) { edit({pgeo::kFormat, file.contents}); });
  };
}

Damage WithNumber(const char* entry, const std::string& field, double value) {
  return InEntry(entry, [=](const sample::Editor& edit) { edit.Set(field, value); });
}

Damage WithText(const char* entry, const std::string& field, const std::string& text) {
  return InEntry(entry, [=](const sample::Editor& edit) { edit.SetText(field, text); });
}

Damage WithTwice(const char* entry, const std::string& record) {
  return InEntry(entry, [=](const sample::Editor& edit) { edit.Duplicate(record); });
}

ClaimCase Number(std::string id, const char* entry, const std::string& field, double value,
                 Ids also = {}) {
  return {std::move(id), field, WithNumber(entry, field, value), std::move(also)};
}

ClaimCase Words(std::string id, const char* entry, const std::string& field,
                const std::string& text) {
  return {std::move(id), field, WithText(entry, field, text)};
}

Damage Renaming(const char* entry, const std::string& from, const std::string& to) {
  return [=](TestInstall& install) {
    ChangeEntry(install, entry, [&](ArchivedFile& file) {
      file.name.replace(file.name.find(from), from.size(), to);
    });
  };
}

void MoveToOtherArchive(TestInstall& install) {
  std::vector<ArchivedFile> first = EntriesOf(install);
  std::vector<ArchivedFile> second = EntriesOf(install, 1);
  second.push_back(first.back());
  first.pop_back();
  SetEntries(install, first);
  SetEntries(install, second, 1);
}

}  // namespace

std::vector<ClaimCase> PlacementCases() {
  return {
      {"pgeo.layout", "surplus[0].value",
       [](TestInstall& install) {
         ChangeEntry(install, kDo, [](ArchivedFile& file) { file.contents.push_back(0); });
       }},
      Number("pgeo.layout", kDo, "list_b[0].records.count", 0x10000000),
      Words("pgeo.strings", kSpline, "splines[0].id", "caf\xE9"),
      Number("pgeo.kind", kDo, "header.kind", 1),
      Number("pgeo.constants", kSpline, "header.three", 4),
      Number("pgeo.constants", kDo, "header.zero_after_min", -0.0),
      Number("pgeo.constants", kDo, "header.zeros_after_mask[6]", 1),
      Number("pgeo.constants", kDo, "lists_end.zero", 1),
      Number("pgeo.season-mask", kDo, "header.season_mask", 0x10),
      Number("pgeo.table.zero", kDo, "table[0].zero", 1),
      Number("pgeo.table.range", kDo, "table[0].b_block", 2),
      {"pgeo.table.range", "table[0].b_block", WithNumber(kDo, "table[0].b_first", UINT32_MAX)},
      {"pgeo.table.range", "table[0].a_block", WithNumber(kDo, "table[0].a_count", 1)},
      Number("pgeo.record.zeros", kDo, "list_b[1].records[1].zero_0x38", 1),
      Number("pgeo.record.zeros", kSo, "list_a[0].records[0].zero_0x3D", 1),
      Number("pgeo.record.zeros", kCrowd, "list_b[0].records[1].zero_0x48", 0x80000000),
      Number("pgeo.record.flags", kSo, "list_a[1].records[0].flags", 0x80800001),
      {"pgeo.block.curves", "list_b[0].curves.count", WithTwice(kDo, "list_b[0].curves[0]")},
      Number("pgeo.block.sources", kSo, "list_a[0].sources[1].first", 0),
      Number("pgeo.block.sources", kSo, "list_a[1].sources[0].records", 1),
      Number("pgeo.block.sources", kSo, "list_a[0].sources[0].records", UINT32_MAX),
      Number("pgeo.spline.constants", kSpline, "splines[0].zero_after_max", 1),
      Number("pgeo.spline.constants", kSpline, "splines[0].points[1].zeros[2]", -0.0),
      {"pgeo.spline.one", "splines.count", WithTwice(kSpline, "splines[0]")},
      Number("pgeo.spline.origin", kSpline, "list_b[0].records[1].position[2]", 0x80000000),
      Number("pgeo.box.records", kSo, "list_a[1].records[1].position[1]", 0x80640000),
      Number("pgeo.box.splines", kSpline, "splines[0].max[1]", 95.001),
      {"track.pgeo.chunk-zero", "entries[2]", MoveToOtherArchive},
      {"track.pgeo.cell-path", "lines[8]", Renaming(kDo, "cellsize\\", "cellsize\\0")},
      Words("track.pgeo.library", kDo, "header.category", "Trees"),
      {"track.pgeo.library", "header.category",
       [](TestInstall& install) { install.files.erase(kLibraryFile); }},
      Words("track.pgeo.sources", kSo, "list_a[0].sources[1].name", "synthetic_trees_0"),
      Words("pgeo.route-grammar", kDo, "header.route", "1;"),
      {"pgeo.table.source", "table[1].b_block", WithNumber(kDo, "table[1].b_count", 1)},
      {"pgeo.table.sides", "table[0].a_block",
       InEntry(kUlc,
               [](const sample::Editor& edit) {
                 edit.Set("table[0].a_block", -1).Set("table[0].a_count", 0);
               })},
      {"pgeo.table.sides", "table[0].a_block", Renaming(kUlc, "_ulc", "_do"), {"pgeo.lists.shape"}},
      {"pgeo.lists.shape", "list_b.count", Renaming(kDo, "_do", "_ulp")},
      Words("pgeo.lists.shape", kSpline, "list_b[0].name", "ANIMATED"),
      {"pgeo.lists.parallel", "list_a[1].records.count",
       WithNumber(kUlc, "list_b[1].records[0].unknown_0x4C", 7)},
      {"pgeo.lists.parallel", "list_b.count", WithTwice(kUlc, "list_b[1]")},
      Words("pgeo.block.model-suffix", kDo, "list_b[0].name", "oak_3D_LOW"),
      Number("track.pgeo.frame-range", kDo, "list_b[0].records[0].frame", 3),
      Number("track.pgeo.frame-range", kSo, "list_a[0].records[1].frame", 0xFFFE),

      {"pgeo.census.files", "files of kind 2", WithNumber(kDo, "header.kind", 2)},
      {"pgeo.census.categories", "files of TREES", WithText(kCrowd, "header.category", "TREES")},
      {"pgeo.census.cell-sizes", "files of cell size 7",
       Renaming(kDo, "cellsize\\", "cellsize\\7\\0_0\\")},
      {"pgeo.census.masks", "records of mask 0x11", WithNumber(kDo, "header.season_mask", 0x11)},
      {"pgeo.census.sources", "blocks without sources named ANIMATED",
       WithText(kCrowd, "list_b[0].name", "ANIMATED")},
      {"pgeo.census.curves", "no-curve markers",
       WithNumber(kDo, "list_b[0].curves[1].up[11]", -996)},
      {"pgeo.census.splines", "records in files of kind 5",
       WithTwice(kSpline, "list_b[0].records[0]")},
      {"pgeo.census.outside-cell", "records outside their cell",
       Renaming(kDo, "cellsize\\", "cellsize\\1\\0_0\\")},
      {"track.census.pgeo-templates", "record-seasons that name none",
       WithText(kDo, "list_b[0].name", "a_3D")},
      {"track.census.pgeo-models", "shipped paths", WithText(kDo, "list_b[0].name", "a_3D")},
      {"pgeo.census.grass", "names", WithText(kGrass, "list_b[1].name", "Shape_000000_3D")},
  };
}

}  // namespace ftprove::test
