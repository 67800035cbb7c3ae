#include "layouts/search/find_layout.h"

#include <gmock/gmock.h>

#include "sample/world.h"
#include "testing/layouts.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using sample::FileBytes;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class FindingALayout : public testing::Test {
 protected:
  FindingALayout() { pvs::kFormat.check(old_, log_, {}); }

  LayoutAnswer Find(Bytes file, bool with_old_file, uint64_t most_work = 8'000'000) const {
    LayoutQuestion question{pvs::kFormat, file, {}, layouts_, most_work};
    if (with_old_file) question.old.emplace(OldFile{old_, {}, nullptr, log_});
    return FindLayout(question);
  }

  // The old file with `size` bytes at each of these fields.
  FileBytes Longer(std::initializer_list<std::string> paths, size_t size,
                   bool raised = true) const {
    sample::FieldPlaces all;
    for (const std::string& path : paths)
      all.elements.push_back(sample::PlacesOf(pvs::kFormat, old_, path));
    sample::Random random(1);
    FileBytes file = sample::ReplaceEach(old_, sample::AllOf(all), [&](Bytes old) {
      sample::Writer out;
      for (size_t byte = 0; byte < size; ++byte) out.Put(static_cast<uint8_t>(random.Word()));
      return out.Raw(old).bytes;
    });
    if (raised) sample::RaiseVersion(pvs::kFormat, file);
    return file;
  }

  static std::set<std::string> ChangesOf(const LayoutAnswer& answer) {
    const LayoutFile file = LayoutFrom(answer.text);
    std::set<std::string> changes;
    for (const LayoutChange& change : file.layout->changes())
      changes.insert(DescribeChange(change));
    return changes;
  }

  const FileBytes old_ = sample::WriteWorld(sample::WorldShape::AtScale(0.001), 1).file;
  FindingLog log_;
  std::vector<LayoutFile> layouts_;
};

TEST_F(FindingALayout, SaysWhenOnlyTheOldFileCanSettleThePlace) {
  const FileBytes file = Longer({"instances.flags"}, 2);
  EXPECT_THAT(Find(file, false).text, HasSubstr("# Not settled."));
  const LayoutAnswer answer = Find(file, true);
  EXPECT_THAT(ChangesOf(answer), ElementsAre("u16 before instances.flags"));
  EXPECT_THAT(answer.text, Not(HasSubstr("Not settled")));
}

TEST_F(FindingALayout, LetsTheRulesSettleIt) {
  const LayoutAnswer answer = Find(Longer({"instances.parent"}, 4, false), false);
  EXPECT_THAT(ChangesOf(answer), ElementsAre("u32 before instances.parent"));
  EXPECT_THAT(answer.text, Not(HasSubstr("Not settled")));
}

TEST_F(FindingALayout, FindsSeveralChangesAlsoInOneRecord) {
  EXPECT_THAT(ChangesOf(Find(Longer({"bounds.centre", "instances.flags", "instances.band_rows"}, 2),
                             true, 40'000'000)),
              ElementsAre("u16 before bounds.centre", "u16 before instances.band_rows",
                          "u16 before instances.flags"));
}

TEST_F(FindingALayout, TakesTwoChangesForOneOnlyWithAReason) {
  FileBytes shorter = WithoutField(pvs::kFormat, old_, "lod_groups.profiles.one");
  sample::RaiseVersion(pvs::kFormat, shorter);
  EXPECT_EQ(ChangesOf(Find(shorter, false)).size(), 1U);
  EXPECT_THAT(
      ChangesOf(Find(Longer({"instances.parent", "instances.first_row"}, 2), false, 40'000'000)),
      ElementsAre("u16 before instances.first_row", "u16 before instances.parent"));
}

TEST_F(FindingALayout, KeepsTheMoreUsefulOfTwoEqualFields) {
  const LayoutAnswer answer =
      Find(WithoutField(pvs::kFormat, old_, "transforms.clip_repeat"), true);
  EXPECT_THAT(ChangesOf(answer), ElementsAre("transforms.clip_repeat removed"));
  EXPECT_THAT(answer.text, HasSubstr("equally well: transforms.clip removed"));
}

TEST_F(FindingALayout, GoesOnFromAnEarlierLayoutAndKeepsItsNames) {
  layouts_ = {LayoutFrom(
      LayoutText("pvs", 0xA6, 0xA4, {"insert = 'bounds.new_1', type = 'f32', before = 'centre'"}))};
  const LayoutAnswer answer = Find(Longer({"bounds.centre", "instances.parent"}, 4), false);
  EXPECT_THAT(ChangesOf(answer),
              ElementsAre("f32 before bounds.centre", "u32 before instances.parent"));
  EXPECT_THAT(answer.text, HasSubstr("instances.new_2"));
}

TEST_F(FindingALayout, TellsASecondPatchsFieldFromTheFirstsBesideIt) {
  layouts_ = {LayoutFrom(LayoutText(
      "pvs", 0xA5, 0xA4, {"insert = 'instances.owner', type = 'u32', before = 'parent'"}))};
  const FileBytes first = Longer({"instances.parent"}, 4);
  sample::Places places;
  for (size_t index = 0;
       const Bytes parent : sample::PlacesOf(pvs::kFormat, old_, "instances.parent"))
    places.push_back(
        Bytes(first).subspan(static_cast<size_t>(parent.data() - old_.data()) + 4 * index++, 0));
  FileBytes second =
      sample::ReplaceEach(first, places, [](Bytes /*none*/) { return FileBytes(4, 3); });
  sample::RaiseVersion(pvs::kFormat, second);
  const OldFile old{first, layouts_[0].options(), layouts_.data(), log_};
  EXPECT_THAT(ChangesOf(FindLayout({pvs::kFormat, second, old, layouts_})),
              ElementsAre("u32 after instances.transform", "u32 before instances.parent"));
}

TEST_F(FindingALayout, NamesTheRulesThatStayBroken) {
  FileBytes file = Longer({"instances.parent"}, 4);
  file[sample::PlacesOf(pvs::kFormat, old_, "transforms.zero")[3].data() - old_.data()] = 1;
  EXPECT_THAT(Find(file, true).text, HasSubstr("still breaks pvs.transform.zero, in 1 place"));
}

TEST_F(FindingALayout, FindsNothingForDamage) {
  const auto edited = [&](const char* path, double by) {
    FileBytes file = old_;
    const sample::Editor edit(pvs::kFormat, file);
    edit.Set(path, edit.Get(path) + by);
    return file;
  };
  FileBytes padded = old_;
  padded.resize(old_.size() + 16);
  FileBytes strayed = old_;
  strayed.insert(
      strayed.begin() +
          (sample::PlacesOf(pvs::kFormat, old_, "textures.unknown_0x00")[9].data() - old_.data()),
      4, 7);
  for (const FileBytes& file :
       {FileBytes(old_.begin(), old_.end() - 4), FileBytes(old_.begin(), old_.begin() + 9000),
        padded, strayed, edited("textures.count", -1), edited("transforms[3].zero", 1),
        edited("header.version", 1e6)}) {
    for (const bool with_old_file : {false, true}) {
      const LayoutAnswer answer = Find(file, with_old_file);
      EXPECT_EQ(answer.text, "");
      EXPECT_NE(answer.why_not, "");
    }
  }
}

TEST_F(FindingALayout, SaysWhenItHasReachedItsBound) {
  const FileBytes file = Longer({"instances.parent"}, 4);
  EXPECT_FALSE(Find(file, true).reached_bound);
  EXPECT_TRUE(Find(file, true, 1000).reached_bound);
}

TEST_F(FindingALayout, SaysSoAlsoIfAWiderSearchThenFindsAnAnswer) {
  const LayoutAnswer answer = Find(Longer({"frames.axis_a"}, 96), true, 20'000'000);
  EXPECT_THAT(ChangesOf(answer), ElementsAre("u32[24] before frames.axis_a"));
  EXPECT_THAT(answer.text, HasSubstr("reached the bound"));
}

}  // namespace
}  // namespace ftprove::test
