// Claims, exploring and comparing on files of a changed layout.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "explore/dump.h"
#include "invariants/user/claims_file.h"
#include "testing/compared.h"
#include "testing/layouts.h"
#include "testing/small_files.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using sample::FileBytes;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

class UnderALayout : public testing::Test {
 protected:
  void Describe(uint32_t version, const std::vector<std::string>& changes) {
    layouts_.push_back(LayoutFrom(LayoutText("pvs", version, 0xA4, changes)));
  }

  Result Check(Bytes file, const std::string& own_claim = {}) const {
    const FieldIndex fields(BuiltIn().formats(), layouts_);
    std::vector<Claim> claims;
    if (!own_claim.empty()) {
      EXPECT_EQ(ParseClaimsFile(
                    "[[claim]]\nid = 'own'\nconfidence = 'proven'\nstatement = 's'\n" + own_claim,
                    claims, fields),
                absl::OkStatus());
    }
    return RunLoose("a.pvs", file, {.added_claims = claims, .assumed = {{}, layouts_}});
  }

  RecordChanges Compare(Bytes older, Bytes newer) const {
    return CompareLoose("a.pvs", older, newer, 1000, 1, {{}, layouts_});
  }

  static FileBytes Raised(FileBytes file) {
    sample::RaiseVersion(pvs::kFormat, file);
    return file;
  }

  // Each value of the field becomes a u32.
  static FileBytes Widened(Bytes file, const std::string& path, uint32_t (*value)(uint32_t)) {
    return sample::ReplaceEach(file, sample::PlacesOf(pvs::kFormat, file, path), [&](Bytes old) {
      return sample::Writer()
          .Put(value(static_cast<uint32_t>(LoadBits(old.data(), old.size()))))
          .bytes;
    });
  }

  static FileBytes WithOwners(Bytes file) {
    return WithBytesBefore(pvs::kFormat, file, "instances.parent", {7, 0, 0, 0});
  }

  static constexpr const char* kOwner =
      "insert = 'instances.owner', type = 'u32', before = 'parent'";
  FileBytes world_ = SmallFileNamed("world.pvs");
  const sample::Editor edit_{pvs::kFormat, world_};
  std::vector<LayoutFile> layouts_;
};

TEST_F(UnderALayout, FindingsHaveTheOffsetsOfTheRealFile) {
  Describe(0xA5, {kOwner});
  edit_.Set("instances[3].frame", 99).Set("model_bounds[2].axes[0]", 3);
  const Result result = Check(Raised(WithOwners(world_)));
  EXPECT_EQ(IdsWith(result, Status::kBroken),
            (Ids{"pvs.header", "pvs.instance.frame-range", "pvs.model-bound.orthonormal"}));
  const ListedFinding& frame = ClaimOf(result, "pvs.instance.frame-range").findings.at(0);
  EXPECT_EQ(frame.offset, edit_.OffsetOf("instances[3].frame") + 4 * 4);
  EXPECT_EQ(frame.path, "instances[3].frame");
  const ListedFinding& axes = ClaimOf(result, "pvs.model-bound.orthonormal").findings.at(0);
  EXPECT_EQ(axes.offset, edit_.OffsetOf("model_bounds[2].axes[0]") + 21 * 4);
  EXPECT_EQ(axes.path, "model_bounds[2].axes[0]");
}

TEST_F(UnderALayout, BothLayoutsOfOneVersionRead) {
  Describe(0xA4, {kOwner});
  edit_.Set("transforms[1].zero", 1);
  for (const auto& [file, under_it] : {std::pair(world_, 0U), std::pair(WithOwners(world_), 1U)}) {
    const Result result = Check(file);
    EXPECT_EQ(IdsWith(result, Status::kBroken), Ids{"pvs.transform.zero"});
    EXPECT_THAT(IdsWith(result, Status::kUnchecked), IsEmpty());
    EXPECT_EQ(result.layouts.at(0).files, under_it);
  }
}

TEST_F(UnderALayout, NothingHoldsOnAFileThatIsCutOrPadded) {
  Describe(0xA5, {"remove = 'bounds.zero'"});
  FileBytes file = Raised(WithoutField(pvs::kFormat, world_, "bounds.zero"));
  file.push_back(0);
  for (; file.size() > 8; file.resize(file.size() - std::min<size_t>(file.size(), 53))) {
    const Result result = Check(file);
    EXPECT_THAT(IdsWith(result, Status::kHolds), IsEmpty()) << file.size();
    EXPECT_EQ(ClaimOf(result, "pvs.layout").finding_count, 1U) << file.size();
  }
}

TEST_F(UnderALayout, ARuleOnAConstantThatIsGoneStillFindsItsOtherFaults) {
  Describe(0xA4, {"remove = 'bounds.zero'"});
  edit_.Set("bounds[1].marker", 7);
  const ClaimResult claim =
      ClaimOf(Check(WithoutField(pvs::kFormat, world_, "bounds.zero")), "pvs.bound.constants");
  EXPECT_EQ(claim.finding_count, 1U);
  EXPECT_THAT(claim.unchecked_reasons, ElementsAre("a.pvs: its layout no longer has bounds.zero"));
}

TEST_F(UnderALayout, AWidenedValueThatTheOldTypeCannotHoldLeavesItsClaimsUnchecked) {
  Describe(0xA4, {"widen = 'instances.frame', type = 'u32'"});
  const FileBytes fitting = Widened(world_, "instances.frame", [](uint32_t old) { return old; });
  EXPECT_THAT(IdsWith(Check(fitting), Status::kUnchecked), IsEmpty());
  const Result result =
      Check(Widened(world_, "instances.frame", [](uint32_t old) { return old + 0x10000; }),
            "field = 'instances.frame'\nmin = 65536");
  EXPECT_EQ(IdsWith(result, Status::kUnchecked), Ids{"pvs.instance.frame-range"});
  EXPECT_EQ(ClaimOf(result, "own").status, Status::kHolds);
}

TEST_F(UnderALayout, AWidenedReferenceMayHaveANewNone) {
  Describe(0xA4, {"widen = 'transforms.group', type = 'u32', none = 0xFFFFFFFF"});
  const FileBytes file = Widened(world_, "transforms.group",
                                 [](uint32_t old) { return old == 0xFF ? UINT32_MAX : old; });
  const Result result = Check(file);
  EXPECT_EQ(IdsWith(result, Status::kHolds).size(), result.claims.size());
  EXPECT_TRUE(Compare(world_, file).empty());
  // 255 is an index now, and must not pass for none.
  EXPECT_EQ(ClaimOf(Check(Widened(world_, "transforms.group", [](uint32_t old) { return old; })),
                    "pvs.transform.group-range")
                .status,
            Status::kUnchecked);
}

TEST_F(UnderALayout, UsersClaimNewFieldsAndNotThoseThatAreGone) {
  Describe(0xA4, {"insert = 'textures.mips', type = 'u8', before = 'unknown_0x00[5]'",
                  "remove = 'cells.padding'",
                  "table = 'zones', before = 'models', fields = [{ name = 'id', type = 'u16' }]"});
  const size_t texture = edit_.OffsetOf("textures[0].unknown_0x00[5]");
  const size_t models = edit_.OffsetOf("models.count");
  FileBytes file = WithoutField(pvs::kFormat, world_, "cells.padding");
  file.insert(file.begin() + static_cast<ptrdiff_t>(models), {2, 0, 0, 0, 5, 0, 5, 0});
  for (const size_t index : {2, 1, 0})
    file.insert(file.begin() + static_cast<ptrdiff_t>(texture + 56 * index),
                static_cast<uint8_t>(index));

  const ClaimResult mips = ClaimOf(Check(file, "field = 'textures.mips'\nmax = 1"), "own");
  EXPECT_EQ(mips.records_examined, 3U);
  EXPECT_EQ(mips.findings.at(0).path, "textures[2].mips");
  EXPECT_EQ(mips.findings.at(0).offset, texture + 2 * 57);
  EXPECT_EQ(ClaimOf(Check(file, "field = 'zones.id'\nunique = true"), "own").findings.at(0).path,
            "zones[1].id");
  EXPECT_THAT(
      ClaimOf(Check(file, "field = 'cells.level'\nmin = 1\nwhere = { 'padding[0]' = 0 }"), "own")
          .unchecked_reasons,
      ElementsAre(HasSubstr("no longer has cells.padding")));
}

TEST_F(UnderALayout, ANewTextIsUnderTheRuleOnStrings) {
  Describe(0xA4, {"insert = 'shaders.note', type = 'text', before = 'path'"});
  const Result result =
      Check(WithBytesBefore(pvs::kFormat, world_, "shaders.path", {1, 0, 0, 0, 0xE9}));
  EXPECT_EQ(IdsWith(result, Status::kBroken), Ids{"pvs.strings"});
  EXPECT_EQ(ClaimOf(result, "pvs.strings").findings.at(1).path, "shaders[1].note");
}

TEST_F(UnderALayout, DumpHasNewFieldsRealOffsetsAndNames) {
  Describe(0xA4, {"insert = 'transforms.scale', type = 'f32', before = 'position'"});
  const FileBytes file =
      WithBytesBefore(pvs::kFormat, world_, "transforms.position", {0, 0, 0, 0x40});
  std::string text;
  Dump({pvs::kFormat, file, {}, {}, layouts_[0].layout.get()}, "transforms",
       [&](std::string_view piece) { text += piece; });
  text.erase(0, text.find('\n'));
  const auto second = nlohmann::json::parse(text.substr(0, text.find('\n', 1)));
  EXPECT_EQ(second["scale"], 2);
  EXPECT_EQ(second["offset"], edit_.OffsetOf("transforms[1]") + 4);
  EXPECT_TRUE(second["clip_name"].is_string());
}

TEST_F(UnderALayout, RecordsAreComparedInTheFieldsThatBothLayoutsHave) {
  Describe(0xA5, {kOwner, "remove = 'lod_groups.profiles.tier'"});
  const FileBytes older = world_;
  edit_.Set("instances[5].flags", 4096).Set("lod_groups[1].profiles[0].pass", 77);
  FileBytes newer = WithoutField(pvs::kFormat, world_, "lod_groups.profiles.tier");
  const size_t shift = world_.size() - newer.size();
  for (size_t index = 21; index-- > 0;) {
    const size_t at = edit_.OffsetOf(absl::StrFormat("instances[%d].parent", index)) - shift;
    newer.insert(newer.begin() + static_cast<ptrdiff_t>(at), 4, static_cast<uint8_t>(index));
  }
  const RecordChanges changes = Compare(older, Raised(newer));
  const std::array<uint64_t, 3> one_changed = {0, 0, 1};
  EXPECT_THAT(CountsOf(changes),
              ElementsAre(Pair("header", one_changed), Pair("instances", one_changed),
                          Pair("lod_groups", one_changed)));
  ASSERT_EQ(changes.not_compared.size(), 2U);
  EXPECT_THAT(changes.not_compared[0].sections, ElementsAre("lod_groups.profiles.tier"));
  EXPECT_THAT(changes.not_compared[1].sections, ElementsAre("instances.owner"));
}

TEST_F(UnderALayout, ANewFieldIsComparedOnceBothSidesHaveIt) {
  Describe(0xA5, {kOwner});
  Describe(0xA6,
           {kOwner, "block = 'stamp', after = 'tail_end', fields = [{ name = 'a', type = 'u8' }]"});
  const FileBytes older = Raised(WithOwners(world_));
  FileBytes newer = older;
  newer[edit_.OffsetOf("instances[0].parent")] = 9;
  FileBytes newest = Raised(newer);
  newest.push_back(1);
  for (const FileBytes& file : {newer, newest}) {
    const FieldChange field =
        Compare(older, file).files.at(0).sections.back().listed.at(0).fields.at(0);
    EXPECT_EQ(field.field, "owner");
    EXPECT_EQ(field.new_value, FieldValue{9.0});
  }
}

TEST_F(UnderALayout, ATrackIsFoundByAWorldWithALongerHeader) {
  Describe(0xA4, {"insert = 'header.extra', type = 'u32', before = 'world'"});
  TestInstall install;
  FileBytes& world = install.files[kWorldFile];
  world = WithBytesBefore(pvs::kFormat, world, "header.world", {0, 9, 9, 9});
  const Result result = install.Run({.assumed = {{}, layouts_}});
  EXPECT_EQ(IdsWith(result, Status::kHolds).size() + 1, result.claims.size());
  EXPECT_EQ(IdsWith(result, Status::kDrifted), Ids{"pvs.census.files"});
}

TEST(Half, ComesBackFromItsFloat) {
  for (uint32_t bits = 0; bits <= UINT16_MAX; ++bits) {
    const float value = Half{static_cast<uint16_t>(bits)}.ToFloat();
    ASSERT_EQ(std::bit_cast<uint32_t>(ToHalf(value).ToFloat()), std::bit_cast<uint32_t>(value))
        << bits;
  }
}

}  // namespace
}  // namespace ftprove::test
