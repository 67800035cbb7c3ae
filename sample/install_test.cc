#include "sample/install.h"

#include <gtest/gtest.h>

#include "sample/world.h"
#include "testing/test_install.h"

namespace ftprove::sample {
namespace {

Result Check(const InstallOptions& options) {
  return RunClaims(BuiltIn(), test::TestInstall{InstallInMemory(options)}.AsListing(),
                   {.deep = true})
      .value();
}

TEST(Sample, KeepsEveryRuleAtAnyScaleAndSeed) {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    const Result result = Check({0.0001 * static_cast<double>(seed * seed), seed});
    EXPECT_EQ(test::IdsWith(result, Status::kHolds).size(), BuiltIn().claims().size()) << seed;
  }
}

TEST(Sample, PatchedBreaksThreeRules) {
  for (const double scale : {0.0, 0.01}) {
    EXPECT_EQ(test::IdsWith(Check({scale, 3, true}), Status::kBroken),
              (test::Ids{"pvs.transform.zero", "pvs.instance.frame-range", "plib.material.index"}));
  }
}

TEST(Sample, DependsOnItsSeedAlone) {
  EXPECT_EQ(InstallInMemory({0, 5}), InstallInMemory({0, 5}));
  EXPECT_NE(InstallInMemory({0, 5}), InstallInMemory({0, 6}));
}

TEST(Sample, CountsNeverOutgrowTheFieldsThatIndexThem) {
  const WorldShape largest = WorldShape::AtScale(kMaxScale);
  EXPECT_LE(largest.lod_groups, 0xFFU);
  EXPECT_LE(largest.gameplay, 0x8000U);
  EXPECT_LE(largest.frames, 0x10000U);
  EXPECT_EQ(WorldShape::AtScale(1).transforms, 111'452U);
}

}  // namespace
}  // namespace ftprove::sample
