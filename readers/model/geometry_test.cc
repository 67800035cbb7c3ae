#include "readers/model/geometry.h"

#include <gmock/gmock.h>

#include <cmath>

#include "readers/model/index_bounds.h"
#include "sample/writer.h"
#include "testing/plain_loops.h"

namespace ftprove::model {
namespace {

using sample::FileBytes;
using sample::Random;

TEST(Geometry, EveryInstructionSetAgreesWithThePlainLoops) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const uint32_t count = random.Below(300);
    const uint32_t stride = random.Pick({8U, 8U, 9U, 20U});
    // From an odd address to the last byte, with one value that may stand out.
    FileBytes bytes(1 + size_t{count} * stride);
    bytes[random.Below(bytes.size())] = static_cast<uint8_t>(random.Pick({0x80U, random.Word()}));
    if (random.OneIn(3))
      std::ranges::generate(bytes, [&] { return static_cast<uint8_t>(random.Word()); });
    const uint32_t width = random.Pick({2U, 4U});
    const Geometry geometry{{bytes.data() + 1, count * stride / width, width},
                            0,
                            count,
                            Positions{bytes.data() + 1, stride, count}};
    EXPECT_THAT(
        test::DisagreeingInstructionSets(geometry, random.Pick<uint16_t>({100, 32767, 32774})),
        testing::IsEmpty());
  }
}

TEST(Geometry, RunsThatOverlapHaveTheBoundsThatEachHasAlone) {
  Random random(2);
  const FileBytes file = sample::Writer().RandomWords(random, 100).bytes;
  for (int round = 0; round < 200; ++round) {
    std::vector<IndexRun> runs(1 + random.Below(40));
    std::vector<IndexBounds> alone;
    for (IndexRun& run : runs) {
      const uint32_t start = random.Below(file.size());
      run.width = random.Pick({2U, 4U});
      run.count = random.Below((file.size() - start) / run.width + 1);
      run.first = &file[start];
      alone.push_back(FastestLoops().bounds_of(run));
    }
    EXPECT_EQ(BoundsOfEach(runs, file), alone);
  }
}

TEST(Geometry, APointOnAFaceIsInsideAndOneStepFurtherIsNot) {
  std::vector<std::array<int16_t, 4>> stored(200);
  const Positions positions{
      reinterpret_cast<const uint8_t*>(stored.data()), 8, 200, {1, 32767, 1}, {0, 7, 0}};
  const Slabs slabs{{0, 7, 0}, {0, 0, 1, 1, 0, 0, 0, -1, 0}, {1, 1, 16384}};
  for (const size_t vertex : {0, 63, 64, 199}) {
    stored[vertex] = {-32768, 16384, 32767, 32767};
    EXPECT_FALSE(slabs.IsAnyOutside(positions));
    stored[vertex][1] = -16385;
    EXPECT_TRUE(slabs.IsAnyOutside(positions));
    stored[vertex] = {};
  }
}

TEST(Geometry, ANaNIsNotOutsideAndAnInfinityIs) {
  const std::array<int16_t, 4> stored = {1, 1, 1, 0};
  const Slabs slabs{{}, {1, 1, 1, 1, -1, 1, 1, 1, -1}, {1, 1, 1}};
  const auto is_outside = [&](float scale) {
    return slabs.IsAnyOutside(
        {reinterpret_cast<const uint8_t*>(stored.data()), 8, 1, {scale, 1, 1}, {}});
  };
  EXPECT_FALSE(is_outside(NAN));
  EXPECT_TRUE(is_outside(INFINITY));
}

}  // namespace
}  // namespace ftprove::model
