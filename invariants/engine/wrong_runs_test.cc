#include <gmock/gmock.h>

#include "sample/world.h"
#include "testing/layouts.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using sample::FileBytes;
using testing::ElementsAre;
using testing::HasSubstr;

FileBytes World() { return sample::WriteWorld(sample::WorldShape::AtScale(0.002), 1).file; }

auto Says(const char* text) { return testing::Field(&LayoutNote::message, HasSubstr(text)); }

FileBytes WorldWithLongerTransforms() {
  return WithBytesBefore(pvs::kFormat, World(), "transforms.matrix", {0, 0, 0, 0});
}

TEST(WrongRun, MarksTheConsequencesAndPointsToTheSearch) {
  const Result result = RunLoose("a.pvs", WorldWithLongerTransforms());
  EXPECT_THAT(result.layout_notes,
              ElementsAre(Says("the transforms table goes wrong from record 0")));
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("layout of a.pvs, `ftprove layout`")));
  const ClaimResult& zero = ClaimOf(result, "pvs.transform.zero");
  EXPECT_EQ(zero.status, Status::kBroken);
  EXPECT_TRUE(zero.findings.back().consequence);
}

TEST(WrongRun, WaitsForARaisedVersionToBeAssumed) {
  FileBytes file = WorldWithLongerTransforms();
  file[4] = 0xA5;
  const Result refused = RunLoose("a.pvs", file);
  EXPECT_TRUE(refused.layout_notes.empty());
  EXPECT_THAT(refused.notes, ElementsAre(HasSubstr("`ftprove layout`")));
  EXPECT_THAT(ClaimOf(refused, "pvs.header").findings.at(0).message,
              HasSubstr("--assume-version pvs:0xA5=0xA4"));
  const Result assumed = RunLoose("a.pvs", file, {.assumed = {{{"pvs", {0xA5, 0xA4}}}}});
  EXPECT_THAT(assumed.layout_notes, ElementsAre(Says("transforms")));
  EXPECT_EQ(ClaimOf(assumed, "pvs.header").status, Status::kBroken);
}

// The transforms and LOD rows then refer to groups and instances that seem not to exist.
TEST(WrongRun, BlamesNoIntactTableWhenTheFileEndsInZeros) {
  FileBytes file = World();
  const size_t start = sample::Editor(pvs::kFormat, file).OffsetOf("lod_groups.count");
  std::fill(file.begin() + static_cast<ptrdiff_t>(start), file.end(), 0);
  const Result result = RunLoose("a.pvs", file);
  EXPECT_GT(ClaimOf(result, "pvs.transform.group-range").finding_count, 100U);
  EXPECT_THAT(result.layout_notes, testing::IsEmpty());
}

TEST(WrongRun, SaysOnceFromWhichRecordATableIsWrong) {
  TestInstall install;
  for (int i = 8; i < 20; ++i)
    install.Edit(kWorldFile).Set(absl::StrFormat("transforms[%d].zero", i), 1);
  install.Edit(kWorldFile).Set("instances[3].frame", 99);
  const Result result = install.Run();
  EXPECT_THAT(result.layout_notes,
              ElementsAre(testing::Field(
                  &LayoutNote::message, "the transforms table goes wrong from record 8 of 20 on")));
  EXPECT_FALSE(ClaimOf(result, "pvs.transform.zero").findings.at(0).consequence);
  EXPECT_TRUE(ClaimOf(result, "pvs.transform.zero").findings.at(1).consequence);
  EXPECT_FALSE(ClaimOf(result, "pvs.instance.frame-range").findings.at(0).consequence);
}

TEST(WrongRun, IsNotMadeOfScatteredFindings) {
  TestInstall install;
  for (const int i : {2, 9, 19})
    install.Edit(kWorldFile).Set(absl::StrFormat("transforms[%d].zero", i), 1);
  EXPECT_TRUE(install.Run().layout_notes.empty());
}

}  // namespace
}  // namespace ftprove::test
