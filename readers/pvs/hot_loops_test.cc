#include "readers/pvs/hot_loops.h"

#include <gmock/gmock.h>

#include <cmath>

#include "sample/world.h"
#include "testing/plain_loops.h"

namespace ftprove::pvs {
namespace {

using sample::FileBytes;
using testing::IsEmpty;

TEST(Half, EveryValueIsWhatItsBitsMean) {
  for (int bits = 0; bits < 0x10000; ++bits) {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    const float found = Half{static_cast<uint16_t>(bits)}.ToFloat();
    ASSERT_EQ(std::signbit(found), bits >= 0x8000) << bits;
    if (exponent == 31) {
      ASSERT_TRUE(fraction == 0 ? std::isinf(found) : std::isnan(found)) << bits;
    } else {
      ASSERT_EQ(std::abs(found), exponent == 0 ? std::ldexp(fraction, -24)
                                               : std::ldexp(1024 + fraction, exponent - 25))
          << bits;
    }
  }
}

TEST(HotLoops, DecodeEveryHalfInEveryPlaceOnEveryInstructionSet) {
  FileBytes file = sample::WriteWorld({.transforms = 0x10000}, 1).file;
  const Pvs world = ReadPvs(file).value();
  for (uint32_t i = 0; i < world.transforms.size(); ++i) {
    for (size_t element = 0; element < 9; ++element) {
      const auto bits = static_cast<uint16_t>(i + 7001 * element);
      std::memcpy(file.data() + (world.transforms[i].at(Transform::kMatrix, element) - file.data()),
                  &bits, 2);
    }
  }
  EXPECT_THAT(test::DisagreeingInstructionSets(world), IsEmpty());
}

TEST(HotLoops, AgreeWithPlainLoopsOnDamagedTablesOfEverySize) {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    sample::Random random(seed);
    const uint32_t rows = seed % 10 == 0 ? 2000 + seed : seed;
    FileBytes file = sample::WriteWorld({.transforms = 5 + seed % 40,
                                         .lod_rows = rows,
                                         .instances = 3 + random.Below(rows + 40)},
                                        seed)
                         .file;
    const Pvs world = ReadPvs(file).value();
    for (const Bytes table :
         {world.transforms.bytes(), world.lod_rows.bytes(), world.instances.bytes()}) {
      for (uint32_t faults = table.empty() ? 0 : random.Below(12); faults > 0; --faults) {
        file.data()[table.data() - file.data() + random.Below(table.size())] =
            random.Pick<uint8_t>({0, 1, 2, 3, 20, 0x7F, 0x80, 0xFF});
      }
    }
    ASSERT_THAT(test::DisagreeingInstructionSets(world), IsEmpty()) << seed;
  }
}

TEST(HotLoops, RefuseAnOutputThatIsTooShort) {
  const FileBytes file = sample::WriteWorld({}, 1).file;
  const Pvs world = ReadPvs(file).value();
  const HotLoops& loops = AvailableHotLoops().front();
  Sink ignore;
  std::vector<DecodedTransform> transforms(19);
  std::vector<uint32_t> words(40);
  EXPECT_THROW(loops.check_transforms(world, ignore, transforms), std::length_error);
  EXPECT_THROW(loops.check_lod_rows(world, {}, ignore, words, words), std::length_error);
}

}  // namespace
}  // namespace ftprove::pvs
