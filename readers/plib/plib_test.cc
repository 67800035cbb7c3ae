#include "readers/plib/plib.h"

#include <gmock/gmock.h>

#include "sample/library.h"

namespace ftprove::plib {
namespace {

using sample::FileBytes;
using sample::Writer;
using testing::ElementsAre;

constexpr uint8_t kZero = 0;

// Spelled out without the field tables. Slot 13 has two ranges, and the template one LOD there.
FileBytes SpelledOutLibrary() {
  Writer out;
  out.Put(38).Put(5).String("TREES").Put<uint64_t>(6);
  out.Count(1).String("near").Put(3).Put(1.0F).Put(1.0F).Raw(FileBytes(13, 9));
  for (int slot = 0; slot < 65; ++slot) {
    out.Count(slot == 13 ? 2 : 0);
    for (const float start : slot == 13 ? std::vector{0.0F, 40.0F} : std::vector<float>()) {
      out.Put(1)
          .Put(start)
          .Put(start + 40)
          .Put(2.0F)
          .Put(3.0F)
          .Put(-1.0F)
          .Put(-1.0F)
          .Raw(FileBytes{1, 2, 3, 4, 0});
    }
    out.Put(-1.0F).Put(-1.0F).Put(0.8F).Put<uint8_t>(7);
  }
  out.Count(1).String("Oak_3D").String("near").Put(-2.0F).Put(0.0F).Put(-3.0F).Put(0.0F);
  out.Put(2.0F).Put(9.0F).Put(3.0F).Put(0.0F).Put(1.0F).Raw(FileBytes(11, 8)).Put(-2.0F).Put(2.0F);
  FileBytes sets(65);
  sets[13] = 1;
  out.Put<uint8_t>(1).Count(1).String("oak.max").Put(kZero).Raw(sets);
  out.Count(2).Count(0).Count(1).Put(kZero).Put(4).Put(1'000'000).Count(1).Put(55).Put(kZero);
  out.Count(1).String("tailor").String("uv").Put(0).String("scale").Put(0).Put(0).String("density");
  out.Count(1).String("uv").Raw(FileBytes(24)).Count(0);
  out.Count(1).String("scale").Put(0.5F).Put(2.0F).Count(0).Count(0);
  out.Count(1).String("density").Raw(FileBytes(20));
  out.Count(1).String("bark").String("oak").Put(0).Put(12).Put(0);
  out.Count(1).String("place").String("far.max").Put(8).String("").String("").String("Oak_3D");
  out.String("tailor").String("bark").Put(1.0F).Put(2.0F).Put(-1);
  return out.Count(0).Count(1).String("").bytes;
}

TEST(Plib, FieldsAreWhereTheNotesPutThem) {
  const FileBytes file = SpelledOutLibrary();
  const Plib library = ReadPlib(file).value();
  EXPECT_EQ(library.category, "TREES");
  EXPECT_EQ(library.hash, 6U);
  EXPECT_EQ(library.behaviours.front().head[BehaviourHead::kMode], 3U);
  const ModelTemplate model = library.templates.front();
  EXPECT_THAT(model.box[TemplateBox::kMax], ElementsAre(2, 9, 3));
  EXPECT_EQ(model.paths.front().path, "oak.max");
  EXPECT_EQ(library.tailors.front().density, "density");
  EXPECT_THAT(library.scale_entries.front().values[Floats<2>::kUnknown04], ElementsAre(0.5, 2));
  EXPECT_EQ(library.materials.front().words[MaterialWords::kIndex], 12U);
  EXPECT_EQ(library.placements.front().model_template, "Oak_3D");
  EXPECT_EQ(library.placements.front().tail[PlacementTail::kUnknown28], -1);
}

TEST(Plib, SlotBandsPairRangesWithLods) {
  const FileBytes file = SpelledOutLibrary();
  const Plib library = ReadPlib(file).value();
  const auto bands = [&](size_t slot) {
    return SlotBands(library.behaviours.front(), library.templates.front(), slot);
  };
  EXPECT_THAT(bands(13), ElementsAre(Band{0, 40, 4}, Band{40, 80, std::nullopt}));
  EXPECT_TRUE(bands(12).empty());
  EXPECT_TRUE(bands(65).empty());
}

TEST(Plib, GrassGroupsHaveAFloatBetweenTheirCountAndTheirItems) {
  Writer out;
  out.Put(9)
      .Put(5)
      .String("GRASSTEMPLATE")
      .String("GRASSTEMPLATE")
      .Count(1)
      .String("meadow")
      .Count(1)
      .Put(0.5F);
  out.String("tuft").Put<uint8_t>(2).Raw(FileBytes(28)).Put(-1).Put(1.0F).Put(2.0F).Put(3.0F);
  out.Count(1).String("field").Count(1).String("meadow").Put(4.0F);
  const Plib library = ReadPlib(out.bytes).value();
  EXPECT_EQ(library.groups.front().unknown_0x08, 0.5);
  EXPECT_THAT(library.groups.front().items.front().values[ItemValues::kUnknown25],
              ElementsAre(1, 2, 3));
  EXPECT_EQ(library.sets.front().groups.front().name, "meadow");
  EXPECT_EQ(library.group_end_unknown_0x00, 4);
}

TEST(Plib, RandomLibrariesReadBackAsWritten) {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    SCOPED_TRACE(seed);
    sample::Random random(seed);
    const sample::LibraryShape shape{"WALLS", 1 + random.Below(5), 1 + random.Below(30),
                                     random.Below(30), random.Below(999)};
    const FileBytes file = WriteLibrary(shape, seed);
    const Plib library = ReadPlib(file).value();
    EXPECT_EQ(library.behaviours.size(), shape.behaviours);
    EXPECT_EQ(library.placements.size(), shape.placements);
    uint32_t model = shape.first_model;
    for (const ModelTemplate& each : library.templates)
      EXPECT_TRUE(each.paths.front().path.starts_with(sample::ModelStem(model++)));
    EXPECT_EQ(model, shape.first_model + shape.templates);

    uint32_t items = random.Below(40);
    const FileBytes grass = sample::WriteGrassGroups(1 + random.Below(9), items, 2, seed);
    const Plib groups = ReadPlib(grass).value();
    for (const Group& group : groups.groups) items -= group.items.size();
    EXPECT_EQ(items, 0U);
  }
}

}  // namespace
}  // namespace ftprove::plib
