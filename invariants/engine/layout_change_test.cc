#include <gmock/gmock.h>

#include "sample/world.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using sample::FileBytes;
using testing::ElementsAre;
using testing::HasSubstr;

FileBytes World() { return sample::WriteWorld(sample::WorldShape::AtScale(0.002), 1).file; }

auto Says(const char* text) { return testing::Field(&LayoutNote::message, HasSubstr(text)); }

TEST(LayoutChange, HintsAtTheNewSizeWhereverTheBytesWereAdded) {
  for (const size_t at : {17, 35, 58}) {
    const Result result = RunLoose("a.pvs", WithLongerTransforms(World(), at, 4));
    EXPECT_THAT(result.layout_notes, ElementsAre(Says("transforms may now be 62 bytes, not 58")))
        << at;
    const ClaimResult& zero = ClaimOf(result, "pvs.transform.zero");
    EXPECT_EQ(zero.status, Status::kBroken);
    EXPECT_TRUE(zero.findings.back().consequence);
  }
}

TEST(LayoutChange, WaitsForARaisedVersionToBeAssumed) {
  FileBytes file = WithLongerTransforms(World(), 58, 4);
  file[4] = 0xA5;
  const Result refused = RunLoose("a.pvs", file);
  EXPECT_TRUE(refused.layout_notes.empty());
  EXPECT_THAT(ClaimOf(refused, "pvs.header").findings.at(0).message,
              HasSubstr("--assume-version pvs:0xA5=0xA4"));
  const Result assumed = RunLoose("a.pvs", file, {.assumed = {{"pvs", {0xA5, 0xA4}}}});
  EXPECT_THAT(assumed.layout_notes, ElementsAre(Says("62 bytes")));
  EXPECT_EQ(ClaimOf(assumed, "pvs.header").status, Status::kBroken);
}

TEST(LayoutChange, SaysOnceFromWhichRecordATableIsWrong) {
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

TEST(LayoutChange, IsNotMadeOfScatteredFindings) {
  TestInstall install;
  for (const int i : {2, 9, 19})
    install.Edit(kWorldFile).Set(absl::StrFormat("transforms[%d].zero", i), 1);
  EXPECT_TRUE(install.Run().layout_notes.empty());
}

}  // namespace
}  // namespace ftprove::test
