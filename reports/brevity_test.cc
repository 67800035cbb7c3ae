// One cause is told once, and long lists are folded.
#include <gmock/gmock.h>

#include "reports/file_wording.h"
#include "reports/record_wording.h"
#include "testing/compared.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

size_t Occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

Report Against(const TestInstall& older, const TestInstall& newer, bool with_records = false) {
  const Result before = older.Run();
  Report report{newer.Run()};
  report.comparison = Compare(before, report.result, {});
  report.file_changes = CompareFiles(before.inventory, report.result.inventory);
  report.same_files = SameFiles(before.inventory, report.result.inventory);
  if (with_records)
    report.record_changes = CompareListings(older.AsListing(), newer.AsListing()).records;
  return report;
}

TEST(Brevity, ANewVersionOfManyFilesFitsOnAScreen) {
  TestInstall older;
  for (int copy = 0; copy < 60; ++copy)
    older.files[absl::StrFormat("media/more/%d.plib", copy)] = older.files[kLibraryFile];
  TestInstall newer = older;
  for (auto& [path, bytes] : newer.files) {
    if (path.ends_with(".plib") && bytes[0] == plib::kTemplatesVersion) bytes[0] = 39;
  }
  const std::string text = RenderTerminal(Against(older, newer, true));
  EXPECT_LE(Occurrences(text, "\n"), 40U) << text;
  EXPECT_THAT(text, HasSubstr("at least 65 could not be read"));
  EXPECT_THAT(text, HasSubstr("changed  65 files in media/"));
}

TEST(Brevity, ACutWorldIsOneCauseInEveryRenderingForPeople) {
  TestInstall cut;
  cut.files[kWorldFile].resize(cut.Edit(kWorldFile).OffsetOf("frames[1].scale_a"));
  const Report report{cut.Run()};
  EXPECT_GT(IdsWith(report.result, Status::kUnchecked).size(), 40U);
  for (const std::string& text :
       {RenderTerminal(report), RenderMarkdown(report), RenderHtml(report)})
    EXPECT_EQ(Occurrences(text, "reading stopped at"), 1U);
}

TEST(Brevity, DriftAgainstAnotherBuildIsASummaryUnlessAllIsAsked) {
  const Report report{TestInstall().Run({.expected = &ReferenceBuild()})};
  EXPECT_THAT(RenderTerminal(report), HasSubstr("figures, which --all lists"));
  EXPECT_THAT(RenderTerminal(report), Not(HasSubstr("154,254")));
  EXPECT_THAT(RenderTerminal(report, {.all = true}),
              HasSubstr(std::string(kWorldFile) + "  instances: 154,254 → 21"));
}

TEST(Brevity, FilesAreFoldedByFolderAndChangedOnesComeFirst) {
  Report report{{}};
  for (int car = 0; car < 300; ++car)
    report.file_changes.push_back({{absl::StrFormat("media/Cars/%03d/body.zip", car), {}, 9}, {}});
  report.file_changes.push_back({{"media/Audio/a.bank", {}, 1}, {}});
  report.file_changes.push_back({{"media/Water/Water.ppr", 5, 6}, {}});
  EXPECT_THAT(
      FileChangeLines(report, Length::kBrief),
      ElementsAre("changed  media/Water/Water.ppr (5 → 6 bytes)",
                  "added    media/Audio/a.bank (1 byte)",
                  "added    media/Cars/ (300 files): 000/, 001/, 002/, 003/, and 296 more"));
  EXPECT_EQ(FileChangeLines(report, Length::kFull).size(), 302U);
}

TEST(Brevity, OneChangeToManyRecordsAndFilesIsOneLine) {
  TestInstall newer;
  for (const char* path : {kSummerFile, kMirrorFile}) {
    for (const char* field :
         {"templates[0].flags[2]", "templates[1].flags[2]", "templates[2].flags[2]"})
      newer.Edit(path).Set(field, 1);
  }
  EXPECT_THAT(
      RecordLines(*Against({}, newer, true).record_changes, Length::kBrief, 5),
      ElementsAre(
          "2 files in media/Tracks/Brio/Ribbon_00/instancetemplates/, such as objects/trees.plib",
          "  templates: 3 changed",
          "    changed  flags of 3 records in the same way, such as Shape_000000_3D: [2] 0 → 1"));
}

TEST(Brevity, ManyDifferentValuesAreOneLineOnlyInBrief) {
  TestInstall newer;
  for (int index = 3; index < 10; ++index)
    newer.Edit(kWorldFile).Set(absl::StrFormat("transforms[%d].material_variant", index), index);
  const RecordChanges changes = *Against({}, newer, true).record_changes;
  EXPECT_THAT(RecordLines(changes, Length::kBrief, 20),
              ElementsAre(kWorldFile, "  transforms: 7 changed",
                          HasSubstr("material_variant of 7 records, such as")));
  EXPECT_THAT(RecordLines(changes, Length::kFull, 20),
              testing::Contains(HasSubstr("material_variant 0 → 9")));
}

TEST(FindingNames, AreThoseOfTheRecordAndOfItsEntry) {
  TestInstall install;
  install.Edit(kSkiesFile).Set("groups[1].leaves[1].boolean", 2);
  install.Edit(kLibraryFile).Set("templates[1].one", 2);
  install.Edit(kWorldFile).Set("instances[0].minus_one", 2).Set("instances[0].band_rows[0]", 0);
  install.Edit(kWorldFile).Set("lod_rows[0].model", 5);
  for (const char* id : {"ppr.leaf.boolean", "plib.template.constants", "pvs.instance.minus-one"}) {
    const Result alone = install.Run({.selection = {.only = {id}}});
    EXPECT_EQ(ClaimOf(alone, id).findings.at(0).record,
              ClaimOf(install.Run(), id).findings.at(0).record);
  }
  for (const std::string& text : {RenderTerminal({install.Run()}), RenderJson({install.Run()})}) {
    for (const char* name : {"Sky Forte_Summer_01: PhysicalLightUnits.Enabled", "Shape_000001_3D",
                             "shape_000001_cluster002.i.modelbin at (0, 0, 0)"})
      EXPECT_THAT(text, HasSubstr(name));
  }
}

TEST(FindingNames, LackOnlyTheEntryFarIntoAHugeRecord) {
  sample::PropertyFile file = sample::PlainProperties("a", 3, 2, 0, 1);
  file.groups[0].properties.resize(6000, {"Enabled", ppr::LeafType::kBoolean});
  for (const auto& [group, leaf] : {std::pair(0, 0), std::pair(0, 5999), std::pair(1, 0)})
    file.groups[group].properties[leaf].number = 2;
  EXPECT_THAT(
      ClaimOf(RunLoose("a.ppr", WriteProperties(file)), "ppr.leaf.boolean").findings,
      ElementsAre(testing::Field(&ListedFinding::record, "SkyGlobals Synthetic_Group_0: Enabled"),
                  testing::Field(&ListedFinding::record, "SkyGlobals Synthetic_Group_0"),
                  testing::Field(&ListedFinding::record, "Layer Synthetic_Group_1: Enabled")));
}

TEST(FieldValues, HaveTheFewestDigits) {
  EXPECT_EQ(FieldValueText({ValueOfFloat(187.65137F), ValueOfFloat(100000), "a"}),
            R"((187.65137, 100000, "a"))");
}

// The bar of a file in the page.
std::string BarOf(const Report& report, const std::string& path) {
  const std::string page = RenderHtml(report);
  const size_t start = page.find("<figcaption><code>" + path);
  return start == std::string::npos ? ""
                                    : page.substr(start, page.find("</figure>", start) - start);
}

TEST(FileBars, LookUnchangedOnlyIfComparedAndWholeOnlyIfRead) {
  TestInstall cut;
  cut.files[kWorldFile].resize(cut.Edit(kWorldFile).OffsetOf("frames[1].scale_a"));
  EXPECT_THAT(BarOf({cut.Run()}, kWaterFile), Not(HasSubstr("is-same")));
  EXPECT_THAT(BarOf(Against({}, cut), kWaterFile), HasSubstr("is-same"));
  EXPECT_THAT(BarOf(Against({}, cut), kWorldFile), HasSubstr("is-unread"));
  cut.files[kWorldFile].resize(TestInstall().Edit(kWorldFile).OffsetOf("cells.count"));
  cut.files[kManifestFile].resize(99);
  cut.faults[kWaterFile] = {ReadFault::kFailsAtOffset};
  for (const char* path : {kWorldFile, kManifestFile, kWaterFile})
    EXPECT_THAT(BarOf(Against({}, cut), path), HasSubstr("is-unread")) << path;
  EXPECT_THAT(BarOf(Against({}, {}), kWorldFile), Not(HasSubstr("is-unread")));
}

TEST(FileBars, LeaveOutNoFileWithAFindingThoughItIsNotListed) {
  TestInstall install;
  install.Edit(kWaterFile).Set("groups[0].leaves[0].boolean", 2);
  for (int copy = 0; copy < 30; ++copy)
    install.files[absl::StrFormat("media/more/%d.ppr", copy)] = install.files[kWaterFile];
  const std::string page = RenderHtml({install.Run({.max_findings = 2})});
  EXPECT_EQ(Occurrences(page.substr(0, page.find("other files</summary>")), "<figure data-item>"),
            31U);
}

TEST(RecordChangesInReports, KeepHostileTextHarmless) {
  const std::string hostile = "<script>|`\x1B[2J\xFF\"";
  TestInstall newer;
  newer.ChangeSkies([&](sample::PropertyFile& file) {
    file.groups[1].properties[0].text = file.groups[2].properties[1].name = file.groups[3].label =
        hostile;
  });
  const Report report = Against({}, newer, true);
  for (const std::string& text : {RenderTerminal(report), RenderJson(report), RenderJUnit(report),
                                  RenderMarkdown(report), RenderHtml(report)}) {
    EXPECT_THAT(text, HasSubstr(R"(\x1B[2J)"));
    EXPECT_THAT(text, Not(testing::AnyOf(HasSubstr("\x1B"), HasSubstr("\xFF"))));
  }
  EXPECT_THAT(RenderHtml(report) + RenderMarkdown(report), Not(HasSubstr("<script>|")));
}

}  // namespace
}  // namespace ftprove::test
