// That a status is earned, whatever happens to the files.
#include <gmock/gmock.h>

#include "testing/earned_status.h"

namespace ftprove::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> CheckedFiles() {
  std::vector<std::string> paths;
  for (const auto& [path, bytes] : TestInstall().files) {
    if (BuiltIn().TypeOfFile(path) != nullptr) paths.push_back(path);
  }
  return paths;
}

// Returns the claims that did not check all that they cover, each of which must name the file.
Ids ExpectNothingHoldsOnLess(const Result& clean, const Result& damaged, const std::string& path) {
  EXPECT_THAT(HoldingOnFewerRecords(clean, damaged), IsEmpty());
  Ids incomplete;
  for (const ClaimResult& claim : damaged.claims) {
    if (claim.unchecked_reasons.empty()) continue;
    incomplete.insert(claim.id);
    EXPECT_THAT(claim.unchecked_reasons, Contains(HasSubstr(std::string(FileName(path)))))
        << claim.id;
  }
  return incomplete;
}

TEST(EarnedStatus, NothingHoldsOnFewerRecordsOnceAnyFileIsCut) {
  const TestInstall whole;
  const Result clean = whole.Run();
  sample::Random random(1);
  for (const std::string& path : CheckedFiles()) {
    const auto size = static_cast<uint32_t>(whole.files.at(path).size());
    for (const uint32_t kept : {0U, size / 8 * 4, random.Below(size), size - 1}) {
      SCOPED_TRACE(absl::StrFormat("%d bytes of %s", kept, path));
      TestInstall install = whole;
      install.files[path].resize(kept);
      const Ids incomplete = ExpectNothingHoldsOnLess(clean, install.Run(), path);
      if (kept == 0) {
        EXPECT_THAT(incomplete, testing::Not(IsEmpty()));
      }
    }
  }
}

TEST(EarnedStatus, NothingHoldsOrBreaksOnAnyFileThatFailsToRead) {
  TestInstall install;
  const Result clean = install.Run();
  sample::Random random(2);
  for (const std::string& path : CheckedFiles()) {
    const size_t offset = random.Below(static_cast<uint32_t>(install.files[path].size()));
    for (const ReadFault::Kind kind :
         {ReadFault::kCannotOpen, ReadFault::kFailsAtOffset, ReadFault::kChangesMeanwhile}) {
      SCOPED_TRACE(absl::StrFormat("fault %d at %d of %s", kind, offset, path));
      install.faults = {{path, {kind, offset}}};
      const Result result = install.Run();
      EXPECT_THAT(ExpectNothingHoldsOnLess(clean, result, path), testing::Not(IsEmpty()));
      EXPECT_THAT(IdsWith(result, Status::kBroken), IsEmpty());
      EXPECT_THAT(IdsWith(result, Status::kDrifted), IsEmpty());
    }
  }
}

TEST(EarnedStatus, IsTheSameAloneAsInAFullRun) {
  const TestInstall whole;
  for (const char* path : {kWorldFile, kMirrorFile, kSkiesFile, kMapFile, kListFile, kBinZipFile}) {
    TestInstall install = whole;
    install.files[path].resize(install.files[path].size() / 8 * 4);
    for (const Result result = install.Run(); const ClaimResult& claim : result.claims)
      EXPECT_TRUE(IsTheSameAlone(install, claim)) << claim.id << " with a cut " << path;
  }
}

TEST(EarnedStatus, NothingHoldsOnAFileWhoseCountIsTooSmall) {
  for (const auto& [file, count, family] : std::initializer_list<std::array<const char*, 3>>{
           {kSkiesFile, "groups.count", "ppr."},
           {kParticlesFile, "particles_header.particle_count", "particles."}}) {
    for (const int value : {0, 1}) {
      TestInstall install;
      install.Edit(file).Set(count, value);
      Ids holding = IdsWith(install.Run(), Status::kHolds);
      holding.erase("particles.route-name");  // It is about other files.
      EXPECT_THAT(holding, testing::Each(testing::Not(testing::StartsWith(family))));
      EXPECT_THAT(holding, Contains("pvs.layout"));
    }
  }
}

TEST(EarnedStatus, CountsTheRecordsThatTheCheckJudged) {
  const Result result = TestInstall().Run();
  for (const auto& [id, records] :
       std::initializer_list<std::pair<const char*, uint64_t>>{{"pvs.header", 2},
                                                               {"pvs.transform.zero", 20},
                                                               {"pvs.catalogue.origin", 2},
                                                               {"pvs.frame.first-zero", 1},
                                                               {"track.model.in-range", 6},
                                                               {"track.manifest.instances", 41},
                                                               {"plib.template.x-range", 15},
                                                               {"ppr.sky.same-leaves", 4},
                                                               {"ppr.preset.leaves", 3},
                                                               {"particles.rotation", 8},
                                                               {"zip.no-ppr", 3}}) {
    EXPECT_EQ(ClaimOf(result, id).records_examined, records) << id;
  }
}

TEST(EarnedStatus, ARuleThatSkipsARecordIsUnchecked) {
  struct Example {
    const char* file;
    const char* field;
    double value;
    const char* id;
  };
  for (const Example& each : std::initializer_list<Example>{
           {kWorldFile, "instances[1].transform", 99, "pvs.catalogue.origin"},
           {kWorldFile, "instances[9].transform", -1, "pvs.transform.ungrouped-unused"},
           {kWorldFile, "instances[9].transform", -1, "pvs.census.origin"},
           {kWorldFile, "instances[9].gameplay", -2, "pvs.census.gameplay"},
           {kWorldFile, "cells[0].level", 4, "pvs.cell.stride"},
           {kWorldFile, "lod_rows[3].model", 99, "track.manifest.instances"},
           {kWorldFile, "lod_rows[3].model", 99, "track.census.models"},
           {kSummerFile, "templates[0].slot_sets[3]", 9, "plib.summer.slots-match"},
           {kSkiesFile, "groups[1].kind_index", 999, "ppr.sky.same-leaves"},
           {kSkiesFile, "groups[2].leaves[6].name_index", 999, "ppr.sky.exposure-shape"},
           {kSkiesFile, "groups[2].leaves[6].id_index", 999, "ppr.id.guid"},
           {kSkiesFile, "groups[2].label_index", 999, "ppr.census.skies"},
           {kWaterFile, "root.name_index", 999, "ppr.root-name"},
           {kParticlesFile, "particles[0].rotation[0]", NAN, "particles.rotation"},
           {kParticlesFile, "particles[0].route_offset", 1, "particles.route-grammar"},
           {kParticlesFile, "particles[0].name_offset", 1, "particles.census.names"}}) {
    TestInstall install;
    install.Edit(each.file).Set(each.field, each.value);
    const ClaimResult claim = ClaimOf(install.Run(), each.id);
    EXPECT_EQ(claim.status, Status::kUnchecked) << each.id;
    EXPECT_EQ(claim.records_skipped, 1U) << each.id;
  }
}

TEST(EarnedStatus, InAnInstallARuleNeedsARecord) {
  TestInstall install;
  install.Replace(kSkiesFile, "\3Sky", "\3Skx");
  EXPECT_THAT(ClaimOf(install.Run(), "ppr.sky.same-leaves").unchecked_reasons,
              ElementsAre("there is no record that it covers"));
  EXPECT_EQ(ClaimOf(RunLoose("a.ppr", install.files[kSkiesFile]), "ppr.sky.same-leaves").status,
            Status::kHolds);
}

TEST(EarnedStatus, ARootNameCountsInAnyLetterCaseAndOneOutOfRangeMayBeAny) {
  TestInstall install;
  install.Edit(kSkiesFile).SetText("names[0].name", "TIMEOFDAY_brio");
  EXPECT_THAT(IdsWith(install.Run(), Status::kUnchecked), IsEmpty());
  install.Edit(kWaterFile).Set("root.name_index", 999);
  EXPECT_THAT(ClaimOf(install.Run(), "ppr.id.guid").unchecked_reasons,
              ElementsAre(HasSubstr("Water.ppr: there is no telling")));
}

TEST(EarnedStatus, APlaceThatCouldNotBeEnteredLeavesAllUncheckedAndBreaksNothing) {
  for (const std::string folder : {"media/Expansion", "media/Tracks/Brio/Ribbon_00",
                                   "media/Tracks/Brio/Ribbon_00/instancetemplates/summer",
                                   "media/Tracks/Brio/Ribbon_00/instancetemplates/objects"}) {
    TestInstall install;
    std::erase_if(install.files, [&](const auto& file) { return file.first.starts_with(folder); });
    Listing listing = install.AsListing();
    listing.hidden.push_back({folder, Lower(folder), "it is away"});
    const Result result = RunClaims(BuiltIn(), listing, {}).value();
    for (const ClaimResult& claim : result.claims) {
      EXPECT_EQ(claim.status, Status::kUnchecked) << claim.id;
      EXPECT_THAT(claim.unchecked_reasons, Contains(folder + ": it is away")) << claim.id;
    }
  }
}

}  // namespace
}  // namespace ftprove::test
