#include <gmock/gmock.h>

#include <atomic>

#include "invariants/claims/track/find_tracks.h"
#include "invariants/engine/run.h"
#include "sample/chunks.h"
#include "sample/companions.h"
#include "testing/scratch.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Status StatusOf(const Result& result, std::string_view id) { return ClaimOf(result, id).status; }

TEST(Engine, GivesTheSameResultOnAnyNumberOfThreads) {
  const Scratch scratch;
  const fs::path install =
      scratch.WriteAll("game", sample::InstallInMemory({.scale = 0.003, .patched = true}));
  const auto summary = [&](unsigned jobs) {
    std::atomic<size_t> calls = 0;
    const Result result =
        RunOnDisk({&install, 1}, {.jobs = jobs, .progress = [&](size_t, size_t) { ++calls; }})
            .value();
    std::string text = CorpusManifestToJson(CorpusManifestOf(result)) + std::to_string(calls);
    for (const ClaimResult& claim : result.claims) {
      absl::StrAppendFormat(&text, "%s %d %d", claim.id, claim.records_examined,
                            claim.findings_digest);
      for (const ListedFinding& finding : claim.findings) text += finding.message;
    }
    return text;
  };
  const std::string alone = summary(1);
  EXPECT_THAT(alone, HasSubstr("transforms[7].zero"));
  for (const unsigned jobs : {2, 3, 16}) EXPECT_EQ(summary(jobs), alone) << jobs;
}

TEST(Engine, CountsEveryFindingAndListsEachFilesFirst) {
  TestInstall install;
  for (int i = 0; i < 3; ++i)
    install.Edit(kSummerFile).Set(absl::StrFormat("templates[%d].one", i), 2);
  install.Edit(kLibraryFile).Set("templates[2].one", 2);
  const ClaimResult claim = ClaimOf(install.Run({.max_findings = 2}), "plib.template.constants");
  EXPECT_EQ(claim.finding_count, 4U);
  EXPECT_THAT(claim.findings, ElementsAre(testing::Field(&ListedFinding::file, kSummerFile),
                                          testing::Field(&ListedFinding::file, kLibraryFile)));
}

TEST(Engine, AMissingFileOfATrackLeavesItsClaimsUnchecked) {
  for (const auto& [path, id] : {std::pair(kWorldFile, "track.manifest.models"),
                                 std::pair(kMapFile, "track.chunk-index.unique"),
                                 std::pair(kListFile, "track.chunk-index.kinds"),
                                 std::pair(kManifestFile, "track.manifest.textures"),
                                 std::pair(kBinZipFile, "track.manifest.asset-names")}) {
    TestInstall install;
    install.files.erase(path);
    const Result result = install.Run();
    EXPECT_THAT(ClaimOf(result, id).unchecked_reasons, Contains(HasSubstr("it is missing")))
        << path;
    EXPECT_EQ(IdsWith(result, Status::kBroken), Ids()) << path;
  }
}

TEST(Engine, AClaimWithNoFileToLookAtIsUnchecked) {
  TestInstall install;
  install.files.erase(kSkiesFile);
  const Result result = install.Run();
  EXPECT_THAT(ClaimOf(result, "ppr.id.guid").unchecked_reasons,
              ElementsAre(HasSubstr("TimeOfDay_Brio")));
  EXPECT_EQ(StatusOf(result, "ppr.layout"), Status::kHolds);
  EXPECT_EQ(StatusOf(result, "ppr.census.files"), Status::kDrifted);
}

TEST(Engine, ASecondTrackIsCheckedAndShowsAsDrift) {
  TestInstall install;
  const sample::World world = sample::WriteWorld({}, 2, "oslo");
  sample::ChunkFiles chunk;
  WriteChunks(world, {3, {8}},
              [&](size_t /*number*/, const sample::ChunkFiles& files) { chunk = files; });
  const std::string track = "media/Tracks/Oslo/";
  install.files.insert({{track + "Ribbon_00/oslo_00.pvs", world.file},
                        {track + "ChunkMap0.dat", chunk.map},
                        {track + "ChunkContentsMiniZip0.txt", chunk.list},
                        {track + "AssetManifest.xml", WriteLooseManifest(world, "oslo")},
                        {track + "bin.zip",
                         sample::WriteZip({{"assetmanifest.XML", WriteArchivedManifest(world)}})}});
  const Result result = install.Run();
  EXPECT_EQ(IdsWith(result, Status::kBroken), Ids());
  EXPECT_EQ(IdsWith(result, Status::kUnchecked), Ids());
  EXPECT_THAT(IdsWith(result, Status::kDrifted),
              testing::IsSupersetOf({"pvs.census.sections", "track.census.models"}));

  install.Replace(track + "AssetManifest.xml", "osloout.00003", "osloout.00004");
  EXPECT_EQ(StatusOf(install.Run(), "track.manifest.models"), Status::kBroken);
}

TEST(Engine, LooseFilesGetOnlyTheRulesThatNeedNothingElse) {
  TestInstall install;
  for (const char* path : {kWorldFile, kGrassFile, kWaterFile, kParticlesFile,
                           "media/Stripped/gs/generalsceneassets.pvs"}) {
    const Result result = RunLoose("renamed-" + std::string(FileName(path)), install.files[path]);
    EXPECT_EQ(IdsWith(result, Status::kHolds).size(), result.claims.size()) << path;
    for (const ClaimResult& claim : result.claims) EXPECT_TRUE(claim.figures.empty()) << claim.id;
  }
  const Ids holding = IdsWith(RunLoose("a.plib", install.files[kGrassFile]), Status::kHolds);
  EXPECT_THAT(holding, testing::IsSupersetOf({"plib.layout", "plib.group.item-values"}));
  for (const char* id : {"plib.template.constants", "plib.summer.mirrored", "pvs.layout"})
    EXPECT_THAT(holding, testing::Not(Contains(id)));
}

TEST(Engine, AVersion0x63FileAloneIsNothingToCheck) {
  const sample::FileBytes bytes = sample::WriteUndescribedPvs(3, 1);
  const MemoryFile file{"a.pvs", bytes};
  EXPECT_THAT(RunClaims(BuiltIn(), ListingOf({&file, 1}, false), {}).status().ToString(),
              HasSubstr("nothing to check"));
}

TEST(Engine, ReadsOnlyTheFilesThatTheSelectedClaimsNeed) {
  size_t read = 0;
  TestInstall().Run({.selection = {.only = {"ppr.*"}},
                     .progress = [&](size_t /*done*/, size_t total) { read = total; }});
  EXPECT_EQ(read, 6U);
}

TEST(Engine, AFileThatShrinksOrVanishesAfterItWasFoundNeverHolds) {
  const Scratch scratch;
  const fs::path install = scratch.WriteAll("game", TestInstall().files);
  const Listing listing = FindOnDisk({&install, 1});
  fs::resize_file(install / kWorldFile, 100);
  fs::remove(install / kWaterFile);
  fs::remove(install / kZipFile);
  const Result result = RunClaims(BuiltIn(), listing, {}).value();
  EXPECT_THAT(ClaimOf(result, "pvs.transform.zero").unchecked_reasons,
              ElementsAre(HasSubstr("reading stopped")));
  EXPECT_THAT(ClaimOf(result, "ppr.layout").unchecked_reasons,
              ElementsAre(HasSubstr("cannot be read")));
  EXPECT_EQ(StatusOf(result, "zip.no-ppr"), Status::kUnchecked);
  EXPECT_EQ(StatusOf(result, "plib.layout"), Status::kHolds);
}

TEST(Engine, AFindingInAnArchiveNamesItsEntry) {
  const std::string text = "<AssetManifest><Shaders><Shader/></Shaders></AssetManifest>";
  TestInstall install;
  install.files[kBinZipFile] =
      sample::WriteZip({{"assetmanifest.XML", {text.begin(), text.end()}}});
  const ListedFinding finding = ClaimOf(install.Run(), "track.manifest.layout").findings.at(0);
  EXPECT_EQ(finding.file, kBinZipFile);
  EXPECT_EQ(finding.entry, "assetmanifest.XML");
  EXPECT_EQ(finding.offset, text.find("Shader/"));
}

TEST(Engine, ATrackWithTooManyWorldsIsUncheckedAndItsWorldsAreNot) {
  TestInstall install;
  const auto add_world = [&](size_t number) {
    install.files[absl::StrFormat("media/Tracks/Brio/Ribbon_00/%d.pvs", number)] =
        install.files[kWorldFile];
  };
  for (size_t number = 1; number < kMostWorlds; ++number) add_world(number);
  EXPECT_EQ(StatusOf(install.Run(), "track.manifest.models"), Status::kHolds);
  add_world(0);
  const Result result = install.Run();
  EXPECT_THAT(ClaimOf(result, "track.manifest.models").unchecked_reasons,
              ElementsAre("media/Tracks/Brio: its Ribbon_00 has 9 worlds, and the limit is 8"));
  EXPECT_EQ(ClaimOf(result, "pvs.transform.zero").records_examined, 9U * 20);
  EXPECT_EQ(StatusOf(result, "pvs.transform.zero"), Status::kHolds);
}

TEST(Selection, TakesGlobsAndRefusesOneThatMatchesNothing) {
  const std::vector<std::string> ids = {"pvs.cell.type", "pvs.cell.level", "zip.no-ppr"};
  const Selection selection{{"pvs.cell.*"}, {"*.t*"}};
  EXPECT_TRUE(selection.Validate(ids).ok());
  EXPECT_EQ(std::ranges::count_if(ids, [&](const auto& id) { return selection.Includes(id); }), 1);
  EXPECT_THAT((Selection{{"pvs.cel.type"}}.Validate(ids).ToString()),
              HasSubstr("nearest is pvs.cell.type"));
  EXPECT_FALSE((Selection{{"zip.*"}, {"zip.*"}}.Validate(ids).ok()));
}

}  // namespace
}  // namespace ftprove::test
