#include <gmock/gmock.h>

#include "testing/scratch.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

constexpr char kOlderWorld[] = "media/Tracks/homespace02/Ribbon_00/homespace02_00.pvs";

// Fills `folder` as an older track may be: with companions and libraries that no reader takes.
TestInstall WithOlderTrack(const std::string& folder, const std::string& world) {
  TestInstall install;
  install.files[folder + world] = install.files.extract(kOlderWorld).mapped();
  for (const char* name : {"ChunkMap0.dat", "AssetManifest.xml", "sky.ppr",
                           "Ribbon_00/instancetemplates/objects/props.plib"})
    install.files[folder + name] = {30, 0, 0, 0, 1};
  return install;
}

std::vector<std::string> NotHolding(const Result& result) {
  std::vector<std::string> ids;
  for (const ClaimResult& claim : result.claims) {
    if (claim.status != Status::kHolds) ids.push_back(claim.id);
  }
  return ids;
}

TEST(OlderTrack, IsMentionedAndSpoilsNothingWhereverItsWorldLies) {
  for (const char* world : {"a.pvs", "Ribbon_00/a.pvs", "Ribbon_07/deep/A.PVS"}) {
    const Result result = WithOlderTrack("media/Tracks/homespace02/", world).Run();
    EXPECT_THAT(NotHolding(result), IsEmpty()) << world;
    EXPECT_THAT(result.notes,
                ElementsAre(StartsWith("media/Tracks/homespace02 is an older track")));
  }
}

TEST(OlderTrack, StillHasItsParticlesAndZipsChecked) {
  TestInstall install;
  install.files["media/Tracks/homespace02/Ribbon_00/ParticleInstances.particlebin"].push_back(1);
  install.files["media/Tracks/homespace02/bin.zip"] = {1};
  const Result result = install.Run();
  EXPECT_EQ(ClaimOf(result, "grub.layout").status, Status::kBroken);
  EXPECT_EQ(ClaimOf(result, "zip.no-ppr").status, Status::kUnchecked);
}

TEST(OlderTrack, IsNeitherInsideATrackNorOutsideTracks) {
  for (const char* folder : {"media/Tracks/Brio/old/", "media/Other/old/", "media/Tracks/"}) {
    const Result result = WithOlderTrack(folder, "a.pvs").Run();
    EXPECT_EQ(ClaimOf(result, "plib.version").status, Status::kBroken) << folder;
    EXPECT_THAT(result.notes, testing::Each(testing::Not(testing::HasSubstr("older track"))))
        << folder;
  }
}

TEST(OlderTrack, HasNoFileThatMayBeAWorld) {
  TestInstall install = WithOlderTrack("media/Tracks/homespace02/", "a.pvs");
  install.files["media/Tracks/homespace02/Ribbon_00/cut.pvs"] = {'S', 'V'};
  EXPECT_EQ(ClaimOf(install.Run(), "plib.version").status, Status::kBroken);
}

TEST(OlderTrack, IsKnownInALooseFolderToo) {
  const Scratch scratch;
  scratch.WriteAll("game", WithOlderTrack("media/Tracks/homespace02/", "a.pvs").files);
  for (const char* folder : {"game/media/Tracks", "game/media/Tracks/homespace02"}) {
    const Result result = RunOnDisk(std::array{scratch.Path(folder)}).value();
    EXPECT_THAT(NotHolding(result), IsEmpty()) << folder;
    EXPECT_THAT(result.notes, ElementsAre(StartsWith("homespace02 is an older track"))) << folder;
  }
}

}  // namespace
}  // namespace ftprove::test
