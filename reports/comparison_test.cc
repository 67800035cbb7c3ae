#include <gmock/gmock.h>

#include "reports/file_wording.h"
#include "reports/wording.h"
#include "sample/world.h"
#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

using testing::ElementsAre;

// Through JSON, as a baseline always comes.
Report Since(const Result& older, const Result& newer, const Selection& selection = {}) {
  const Result saved = ResultFromJson(RenderJson({older})).value();
  return {newer, Compare(saved, newer, selection), CompareFiles(saved.inventory, newer.inventory)};
}

Result With(std::initializer_list<const char*> fields) {
  TestInstall install;
  for (const char* field : fields) install.Edit(kWorldFile).Set(field, 1);
  return install.Run();
}

void ExpectChange(const Report& report, const char* id, const char* label, int exit_code) {
  EXPECT_EQ(Label(report, ClaimOf(report.result, id)), label);
  EXPECT_EQ(report.exit_code(), exit_code) << label;
}

constexpr const char* kZero = "pvs.transform.zero";

TEST(Comparison, ExitCodeFollowsWhatHappenedToARule) {
  const Result clean = With({});
  const Result one = With({"transforms[3].zero"});
  const Result two = With({"transforms[3].zero", "transforms[9].zero"});
  ExpectChange(Since(clean, clean), kZero, "holds", 0);
  ExpectChange(Since(clean, one), kZero, "newly broken", 1);
  ExpectChange(Since(one, one), kZero, "broken", 0);
  ExpectChange(Since(one, two), kZero, "more broken", 1);
  ExpectChange(Since(two, one), kZero, "broken elsewhere", 3);
  ExpectChange(Since(one, With({"transforms[4].zero"})), kZero, "broken elsewhere", 3);
  ExpectChange(Since(one, clean), kZero, "repaired", 0);
  ExpectChange(Since(clean, With({"frames[0].scale_a"})), "pvs.frame.first-zero", "newly broken",
               3);
}

TEST(Comparison, UncheckedNeedsALookEvenIfItWasBefore) {
  TestInstall install;
  install.files.erase(kBinZipFile);
  ExpectChange(Since(install.Run(), install.Run()), "track.manifest.asset-names", "unchecked", 3);
}

TEST(Comparison, AClaimThatWasOnlyUncheckedIsNotRepaired) {
  TestInstall install;
  install.Edit(kWorldFile).Set("header.version", 0xA5);
  const Report report = Since(install.Run(), With({}));
  ExpectChange(report, "pvs.header", "repaired", 0);
  ExpectChange(report, kZero, "checked now", 0);
}

TEST(Comparison, AnUnreadFileCountsUnderABrokenClaimWhateverExcusesIt) {
  const RunOptions options{.selection = {.only = {"ppr.leaf.boolean"}}};
  TestInstall install;
  install.Edit(kWaterFile).Set("groups[0].leaves[0].boolean", 2);
  const Result older = install.Run(options);
  install.faults[kSkiesFile] = {ReadFault::kCannotOpen};
  Result newer = install.Run(options);
  ExpectChange(Since(older, newer), "ppr.leaf.boolean", "broken and partly unchecked", 3);
  EXPECT_THAT(RenderTerminal(Since(newer, newer)), testing::HasSubstr(kSkiesFile));
  newer.claims[0].known_broken = "a mod";
  for (const Report& report : {Report{newer}, Since(older, newer)})
    ExpectChange(report, "ppr.leaf.boolean", "known-broken and partly unchecked", 3);
}

TEST(Comparison, AKnownBrokenClaimCountsOnceItsFindingsChange) {
  const auto known = [](Result result) {
    std::ranges::find(result.claims, kZero, &ClaimResult::id)->known_broken = "a flag";
    return result;
  };
  const Result one = With({"transforms[3].zero"});
  ExpectChange(Since(With({}), known(one)), kZero, "known-broken", 0);
  ExpectChange(Since(one, known(one)), kZero, "known-broken", 0);
  ExpectChange(Since(one, known(With({"transforms[4].zero"}))), kZero, "broken elsewhere", 3);
  ExpectChange(Since(one, known(With({"transforms[3].zero", "transforms[4].zero"}))), kZero,
               "more broken", 1);
}

TEST(Comparison, WhatWasNotReadIsNeitherRemovedNorAdded) {
  const Result clean = With({});
  const size_t boundary = TestInstall().Edit(kWorldFile).OffsetOf("cells.count");
  for (const Damage& damage : std::initializer_list<Damage>{
           [](TestInstall& install) { install.Edit(kWorldFile).Set("header.version", 0xA5); },
           [&](TestInstall& install) { install.files[kWorldFile].resize(boundary); },
           [](TestInstall& install) { install.faults[kWorldFile] = {ReadFault::kCannotOpen}; }}) {
    TestInstall install;
    damage(install);
    for (const Report& report : {Since(clean, install.Run()), Since(install.Run(), clean)}) {
      for (const std::string& line : FileChangeLines(report, Length::kBrief)) {
        EXPECT_THAT(line, testing::Not(testing::AnyOf(testing::HasSubstr("removed"),
                                                      testing::HasSubstr("added"))));
      }
    }
  }
  Inventory hidden = clean.inventory;
  std::erase_if(hidden.files, [](const FileRecord& file) { return file.path == kWaterFile; });
  hidden.unread = {"media/Wat"};
  EXPECT_EQ(CompareFiles(clean.inventory, hidden).size(), 1U);
  hidden.unread = {"media/water"};
  EXPECT_EQ(CompareFiles(clean.inventory, hidden).size(), 0U);
}

TEST(Comparison, FindingsThatOnlyMovedAreNotNew) {
  TestInstall install;
  install.Edit(kWorldFile).Set("transforms[3].zero", 1);
  const Result older = install.Run();
  install.Edit(kWorldFile).Duplicate("bounds[0]").Set("frames[1].scale_a", 9);
  install.files["media/Water/new.zip"] = install.files[kZipFile];
  install.files.erase(kWaterFile);
  const Report report = Since(older, install.Run());
  ExpectChange(report, kZero, "broken", 3);
  EXPECT_THAT(DetailLines(report, ClaimOf(report.result, "pvs.census.sections"), 5, {}),
              ElementsAre(testing::EndsWith("bounds: 3 → 4 (+1)")));
  EXPECT_THAT(FileChangeLines(report, Length::kBrief),
              ElementsAre(testing::StartsWith(std::string("changed  ") + kWorldFile),
                          "  changed  bounds (91 → 120 bytes)",
                          "  changed  frames (same size, other digest)",
                          testing::StartsWith("added    media/Water/new.zip"),
                          testing::StartsWith("removed  media/Water/Water.ppr")));
}

TEST(Comparison, SeesADifferenceBeyondTheListedFindings) {
  const auto hundred_wrong = [](int others_from) {
    sample::FileBytes file = sample::WriteWorld({.transforms = 1000}, 1).file;
    for (int i = 0; i < 100; ++i)
      sample::Editor(pvs::kFormat, file)
          .Set(absl::StrFormat("transforms[%d].zero", i < 20 ? i : others_from + i), 1);
    return RunLoose("a.pvs", file);
  };
  ExpectChange(Since(hundred_wrong(100), hundred_wrong(300)), kZero, "broken elsewhere", 3);
}

TEST(Comparison, AClaimInOneReportAloneIsShownAsSuch) {
  const Result all = With({});
  const Selection fewer{.skip = {"zip.no-ppr"}};
  const Result most = TestInstall().Run({.selection = fewer});
  ExpectChange(Since(most, all), "zip.no-ppr", "new and holding", 0);
  EXPECT_THAT(NoteLines(Since(all, most)),
              testing::Contains("Gone, only in the baseline: zip.no-ppr"));
  EXPECT_EQ(Since(all, most).exit_code(), 3);
  EXPECT_EQ(Since(all, most, fewer).exit_code(), 0);
}

TEST(Comparison, ADriftedFigureThatStaysPutIsNoChange) {
  const Result drifted = TestInstall().Run({.expected = &ReferenceBuild()});
  EXPECT_EQ(Report{drifted}.exit_code(), 3);
  EXPECT_EQ(Since(drifted, drifted).exit_code(), 0);
}

}  // namespace
}  // namespace ftprove::test
