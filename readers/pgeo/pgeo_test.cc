#include "readers/pgeo/pgeo.h"

#include <gmock/gmock.h>

#include <cmath>

#include "readers/pgeo/region.h"
#include "sample/editor.h"
#include "sample/placements.h"
#include "testing/plain_loops.h"
#include "testing/small_files.h"

namespace ftprove::pgeo {
namespace {

using sample::FileBytes;

// Spelled out byte by byte, so that it owes nothing to the sample's writer.
FileBytes OneRecord() {
  return test::FromHex(
      "0100000061000000000d0000000f00000000004842000020400000c8c2000000"
      "0000004842000020400000c8c20000803f0500000050524f50530000803f0000"
      "00000000000000000000000000000100000000000000cdab0000000000000000"
      "000001000000ffffffff0000000000000000000000000100000004000000785f"
      "3344010000000000320000800200000064800000803f00000000000000000000"
      "00000000803f000000000000803f0000803f0000803f00008080ffffffff0000"
      "0000000000000000000007000000000000000002000000000000010000000100"
      "000058000000000100000000000000");
}

TEST(Pgeo, ReadsAFileThatIsSpelledOut) {
  const FileBytes bytes = OneRecord();
  ASSERT_EQ(bytes.size(), 239U);
  const Pgeo file = ReadPgeo(bytes).value();
  EXPECT_EQ(file.category, "PROPS");
  EXPECT_EQ(file.table[0].RangeIn(Side::kB), (Range{0, 0, 1}));
  EXPECT_TRUE(file.table[0].RangeIn(Side::kA).is_none());
  EXPECT_TRUE(file.BlocksOf(Side::kA).empty());
  const Block block = file.list_b.front();
  EXPECT_EQ(block.name, "x_3D");
  EXPECT_EQ(block.sources.front().name, "X");
  EXPECT_EQ(block.records[0].position(), (std::array<double, 3>{50, 2 + 32768 / 65535.0, -100}));
  EXPECT_GT(block.records[0].position()[1], file.box[HeaderBox::kMax][1]);
  EXPECT_TRUE(WidenedBox(file.box).Covers(file.blocks[0].summary.region));
}

TEST(Pgeo, APositionIsSignAndMagnitudeIn65535ths) {
  EXPECT_NEAR(Metres(0x96F33B00), -5875.230472, 1e-6);
  EXPECT_EQ(Metres(0x0000FFFF), 1);
  EXPECT_EQ(Metres(0x00010000), 1);
  EXPECT_TRUE(Metres(0x80000000) == 0 && std::signbit(Metres(0x80000000)));
}

TEST(Pgeo, TheWidenedBoxEndsOneStepOfEachKindOut) {
  FileBytes bytes = OneRecord();
  const sample::Editor edit(kFormat, bytes);
  const auto covers = [&](uint32_t y) {
    edit.Set("list_b[0].records[0].position[1]", y);
    const Pgeo file = ReadPgeo(bytes).value();
    return WidenedBox(file.box).Covers(file.blocks[0].summary.region);
  };
  EXPECT_TRUE(covers(0x00027FFF) && covers(0x00028000));
  EXPECT_FALSE(covers(0x00027FFE) || covers(0x00028001));
  edit.Set("header.max[1]", NAN);
  EXPECT_TRUE(covers(0x7FFFFFFF));
  EXPECT_FALSE(covers(0));
}

TEST(Pgeo, APathHasACellOnlyInOneSpelling) {
  EXPECT_EQ(CellOf(R"(tracks\brio\CellSize\75\-12_0\a.pgeo)"), (Cell{75, -12, 0}));
  EXPECT_EQ(CellOf("cellsize/10000/0_-1/more/xcellsize/a"), (Cell{10'000, 0, -1}));
  for (const char* path :
       {"cells/75/1_2/a", "cellsize/75/1_2/cellsize/a", "cellsize/75/1_2/cellsize",
        "cellsize/075/1_2/a", "cellsize/0/1_2/a", "cellsize/-75/1_2/a", "cellsize/75/-0_2/a",
        "cellsize/75/1_+2/a", "cellsize/75/1/a", "cellsize/75/1_2_3/a", "cellsize/75/1_2/",
        "cellsize/75/1_2", "cellsize/75/_2/a", "cellsize/75/-_2/a", "acellsize/75/1_2/a",
        "cellsize", ""})
    EXPECT_EQ(CellOf(path), std::nullopt) << path;
}

TEST(Pgeo, ACellHasItsNearEdgesAndNotItsFarOnes) {
  const auto has_x = [](const Cell& cell, uint32_t word) {
    return RegionOf(cell).Covers({{RankOf(word), 0, 0}, {RankOf(word), 0, 0}});
  };
  for (const uint32_t word : {0U, 0x80000000U, 0x0063FFFEU})
    EXPECT_TRUE(has_x({100, 0, 0}, word)) << word;
  for (const uint32_t word : {0x80000001U, 0x0063FFFFU, 0x00640000U})
    EXPECT_FALSE(has_x({100, 0, 0}, word)) << word;
  for (const uint32_t word : {0x80640000U, 0x8063FFFFU, 0x80000001U})
    EXPECT_TRUE(has_x({100, -1, 0}, word)) << word;
  for (const uint32_t word : {0x80640001U, 0x80000000U})
    EXPECT_FALSE(has_x({100, -1, 0}, word)) << word;
  EXPECT_TRUE(has_x({32'768, 1, 0}, 0x7FFFFFFF) && has_x({32'768, -1, 0}, 0xFFFFFFFF));
  EXPECT_FALSE(has_x({40'000, 1, 0}, 0x7FFFFFFF) || has_x({40'000, -2, 0}, 0xFFFFFFFF));
}

TEST(Pgeo, HotLoopsAgreeWithPlainLoopsOnDamagedBlocksOfEverySize) {
  for (uint32_t seed = 0; seed < 400; ++seed) {
    sample::Random random(seed);
    const sample::Placements placements = sample::RandomPlacements(seed % 5, 2 + seed % 30, seed);
    FileBytes bytes = WritePlacements(placements);
    const Table<Placement> records = ReadPgeo(bytes).value().blocks.back().records;
    const auto first = static_cast<size_t>(records.bytes().data() - bytes.data());
    bytes[first + random.Below(records.size()) * Placement::kSize + seed % Placement::kSize] ^=
        1 << random.Below(8);
    EXPECT_THAT(test::DisagreeingInstructionSets(records, CellOf(placements.folder + "a").value()),
                testing::IsEmpty())
        << seed;
  }
}

}  // namespace
}  // namespace ftprove::pgeo
