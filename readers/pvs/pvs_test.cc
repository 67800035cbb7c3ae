#include "readers/pvs/pvs.h"

#include <gmock/gmock.h>

#include "readers/core/finding_log.h"
#include "sample/editor.h"
#include "sample/world.h"

namespace ftprove::pvs {
namespace {

using sample::FileBytes;
using sample::Writer;
using testing::ElementsAre;

constexpr uint16_t kOne = 0x3C00;
constexpr uint16_t kTwo = 0x4000;
constexpr uint16_t kMinusOne = 0xBC00;

Writer& PutHalves(Writer& out, std::initializer_list<uint16_t> halves) {
  for (const uint16_t half : halves) out.Put(half);
  return out;
}

Writer Start(uint8_t world) {
  Writer out;
  return out.Raw(AsBytes("SVPF")).Put(0xA4).Put(8).Put(0).Put(0).Put(world).Put(6).Put(77).Put(0);
}

// A world with one of nearly everything, spelled out without the field tables.
FileBytes SpelledOutWorld() {
  constexpr uint8_t kZero = 0;
  Writer out = Start(1);
  out.Put(kZero).Count(1).Put(1).Put(2).Put(3).Put<uint8_t>(1).Count(1).String("ground").Put(4).Put(
      5);
  out.Put(6).Put(7).Count(1).Put(8).Put<uint8_t>(0xFF).Put(1.0F).Put(2.0F).Put(3.0F);
  PutHalves(out, {kOne, kOne, kOne, kTwo, 0, 0xFFFE});
  out.Put(9)
      .Put(10)
      .Put(1)
      .Count(1)
      .Put<uint8_t>(1)
      .Put<uint8_t>(0x99)
      .Put<uint16_t>(300)
      .Put(-1)
      .Raw(AsBytes("GATE"))
      .Put(kZero);
  out.Count(1).Put(-1).Count(1).Put<uint8_t>(0xFF);
  out.Put(0).Count(1).Put(0).Count(1).Put(-5);
  out.Raw(FileBytes(49, 0xAA)).Count(1).Put(11).Put(12).Put(kZero);
  out.Count(1).Raw(FileBytes(56, 0xBB));
  out.Count(1).Put(13).String("shader").Count(1).Put(14).String("material");
  out.Count(2).Put(15).Put(16);
  out.Count(1).Put(0x0C000003).Put(0x0C000001).Put(2);
  out.Count(1).Count(1).Put(17).Put(18);
  out.Count(1).Raw(FileBytes(48));
  out.Count(1).Put<uint16_t>(0).Put<uint16_t>(0).Put(kZero).Put(10.0F).Put(20.0F).Put(30.0F);
  PutHalves(out, {0, kTwo, 0, kMinusOne, 0, 0, 0, 0, kOne})
      .Put(0.25F)
      .Put(0.5F)
      .Put(0.75F)
      .Put(1.0F);
  out.Put(0).Put<uint8_t>(3).Put(kZero).Put(kZero);
  out.Count(2).Put(1).Put(0).Put(0).Put(0);
  out.Count(1).Count(1).Put<uint16_t>(4).Put<uint16_t>(2);
  for (int band = 0; band < 6; ++band)
    PutHalves(out, {kTwo, kOne}).Put(kZero).Put(static_cast<uint8_t>(band));
  out.Put<uint8_t>(1).Put<uint8_t>(19).Put(1.0F).Put(1.0F);
  out.Count(1)
      .Put(20)
      .Put<uint16_t>(0x44)
      .Put<uint16_t>(21)
      .Put(0)
      .Put(-1)
      .Put<uint8_t>(0xFF)
      .Put<int16_t>(0)
      .Put(-1)
      .Put(0);
  out.Raw(FileBytes{0, 0, 1, 0x7F, 0x7F, 1}).Put<uint16_t>(0);
  out.Put(0).Count(2);
  for (const uint16_t half : {kTwo, kMinusOne}) {
    out.Count(1).Put(22).Put<uint8_t>(1).Put(5.0F).Put(0.0F).Put(0.0F);
    PutHalves(out, {half, half, half, 0, kOne, 0, kOne, 0, 0, 0, 0, kOne, 23}).Put<uint8_t>(24);
  }
  out.String("brioout")
      .Raw(FileBytes{1, 2, 3})
      .Count(1)
      .String("wave")
      .Put(0)
      .Put(0)
      .Put(0)
      .Put(25)
      .Put(26)
      .Put(27);
  out.Count(1).Put(28).Put(0).Put(kZero).Count(1).Put<uint64_t>(29).String("wave.clip");
  return out.Count(1).Put(30).Put<uint64_t>(29).Put(31).Put(32).Put(33).Put(34).bytes;
}

class SpelledOut : public testing::Test {
 protected:
  const FileBytes file_ = SpelledOutWorld();
  const Pvs world_ = ReadPvs(file_).value();
};

TEST_F(SpelledOut, FieldsAreWhereTheNotesPutThem) {
  EXPECT_EQ(world_.kind, Kind::kWorld);
  EXPECT_EQ(world_.header[Header::kUnknown19], 77U);
  EXPECT_EQ(world_.megatexture_names.front().name, "ground");
  EXPECT_THAT(world_.bounds[0][Bound::kCentre], ElementsAre(1, 2, 3));
  EXPECT_EQ(world_.bounds[0][Bound::kUnknown1B], -2);
  EXPECT_EQ(world_.index_tables.front().entries[0].value(), -5);
  EXPECT_EQ(world_.materials.front().path, "material");
  EXPECT_EQ(world_.cells[0][Cell::kLevel], 2);
  EXPECT_THAT(world_.transforms[0][Transform::kTint], ElementsAre(0.25, 0.5, 0.75, 1));
  EXPECT_EQ(world_.transforms[0][Transform::kMaterialVariant], 3);
  const LodProfile profile = world_.lod_groups.front().profiles[0];
  EXPECT_EQ(profile[LodProfile::kPass], 2);
  EXPECT_THAT(ToFloats(profile[LodProfile::kDistance]), testing::Each(2));
  EXPECT_THAT(profile[LodProfile::kUnknown09], ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_EQ(world_.instances[0][Instance::kUnknown06], 21);
  EXPECT_EQ(world_.model_bounds.front().box[Box::kUnknown2B], 24);
  EXPECT_EQ(world_.tail_name, "brioout");
  EXPECT_THAT(world_.clip_records[0][ClipRecord::kUnknown0C], ElementsAre(31, 32, 33));
  EXPECT_EQ(world_.tail_end_unknown_0x00, 34U);
}

TEST_F(SpelledOut, SeasonMaskHides) {
  const GameplayRecord record = world_.gameplay.front();
  EXPECT_EQ(record.routes[0].value(), 300);
  EXPECT_EQ(record.tag, "GATE");
  EXPECT_TRUE(record.HiddenIn(Season::kSpring));
  EXPECT_FALSE(record.HiddenIn(Season::kSummer));
  EXPECT_TRUE(record.HiddenIn(Season::kWinter));
}

TEST_F(SpelledOut, PointIsARowTimesTheMatrix) {
  EXPECT_THAT(world_.transforms[0].Apply({1, 2, 3}), ElementsAre(10 - 2, 20 + 2, 30 + 3));
}

TEST_F(SpelledOut, BandsPickModels) {
  EXPECT_EQ(world_.RowsOf(0).size(), 2U);
  EXPECT_TRUE(world_.RowsOf(1).empty());
  EXPECT_EQ(world_.ModelInBand(0, 0), 1U);
  EXPECT_EQ(world_.ModelInBand(0, 2), 0U);
  EXPECT_EQ(world_.ModelInBand(0, 3), std::nullopt);
  EXPECT_EQ(world_.ModelInBand(0, 6), std::nullopt);
}

TEST_F(SpelledOut, CornersFollowTheAxes) {
  auto bound = world_.model_bounds.begin();
  EXPECT_FALSE(bound->box.empty());
  EXPECT_THAT(bound->box.Corners()[0], ElementsAre(3, -2, -2));
  EXPECT_THAT(bound->box.Corners()[1], ElementsAre(3, 2, -2));
  EXPECT_THAT(bound->box.Corners()[7], ElementsAre(7, 2, 2));
  EXPECT_TRUE((++bound)->box.empty());
}

TEST(Pvs, TextureOnlyFileIsAHeaderAndOneTable) {
  const FileBytes file = Start(0).Count(2).Raw(FileBytes(112)).bytes;
  ASSERT_EQ(file.size(), 33U + 4 + 2 * 56);
  EXPECT_EQ(ReadPvs(file).value().textures.size(), 2U);
  EXPECT_EQ(KindOf(Bytes(file).first(kHeadSize)), Kind::kTexturesOnly);
}

TEST(Pvs, Version0x63IsLeftAlone) {
  EXPECT_EQ(ReadPvs(Writer().Raw(AsBytes("SVPF")).Put(0x63).Put('x').bytes).value().kind,
            Kind::kOtherVersion);
}

TEST(Pvs, UnknownWorldByteStops) {
  EXPECT_THAT(std::string(ReadPvs(Start(2).Count(0).bytes).status().message()),
              testing::StartsWith("pvs.header at 0x14"));
}

TEST(Pvs, TablesBeforeAStopAreStillChecked) {
  FileBytes file = sample::WriteWorld({}, 1).file;
  const sample::Editor edit(kFormat, file);
  edit.Set("transforms[2].zero", 1);
  file.resize(edit.OffsetOf("instances[3]"));
  FindingLog log;
  const Pvs world = CollectPvs(file, log);
  EXPECT_FALSE(world.complete);
  EXPECT_FALSE(world.instances.located());
  EXPECT_EQ(log.stop().value_or(Stop{}).section, "instances");
  EXPECT_THAT(log.rules(),
              ElementsAre(testing::Field(&RuleFindings::rule, &rules::kLayout),
                          testing::Field(&RuleFindings::rule, &rules::kTransformZero)));
}

TEST(Pvs, RandomWorldsReadBackAsWritten) {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const sample::World written =
        WriteWorld(sample::WorldShape::AtScale(sample::Random(seed).Between(0, 0.001F)), seed);
    const Pvs read = ReadPvs(written.file).value();
    ASSERT_EQ(read.transforms.size(), written.transforms.size());
    for (size_t i = 0; i < written.transforms.size(); ++i) {
      ASSERT_EQ(read.transforms[i][Transform::kPosition], written.transforms[i].position);
      ASSERT_THAT(read.transforms[i].matrix(),
                  testing::Pointwise(testing::FloatNear(0.004F), written.transforms[i].matrix));
    }
    std::vector<uint32_t> models;
    for (uint32_t i = 0; i < read.instances.size(); ++i) {
      ASSERT_EQ(read.RowsOf(i).size(), written.row_counts[i]);
      for (const LodRow row : read.RowsOf(i)) models.push_back(row[LodRow::kModel]);
    }
    EXPECT_EQ(models, written.row_models);
  }
}

}  // namespace
}  // namespace ftprove::pvs
