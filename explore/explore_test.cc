// dump, inspect and profile.
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "explore/dump.h"
#include "explore/inspect.h"
#include "explore/profile_report.h"
#include "invariants/claims/built_in.h"
#include "invariants/user/claims_file.h"
#include "testing/layouts.h"
#include "testing/small_files.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using nlohmann::json;
using sample::FileBytes;
using testing::HasSubstr;

std::vector<json> Lines(const Format& format, Bytes file, std::string_view section = {}) {
  std::string text;
  Dump({format, file}, section, [&](std::string_view piece) { text += piece; });
  std::vector<json> lines;
  for (const auto line : absl::StrSplit(text, '\n', absl::SkipEmpty()))
    lines.push_back(json::parse(line));
  return lines;
}

// A file in memory that has been through its reader.
struct Inspected {
  Inspected(const std::string& name, Bytes bytes)
      : listing(ListingOf(std::array{MemoryFile{name, bytes}}, false)),
        item{listing.files.data(), BuiltIn().TypeOfFile(name)} {
    ReadItem(item);
    item.NamePlaces();
  }

  Listing listing;
  Item item;
};

TEST(Dump, ResolvesNamesAndHalvesAndSurvivesNaN) {
  FileBytes file = SmallFileNamed("world.pvs");
  const sample::Editor edit(pvs::kFormat, file);
  edit.Set("transforms[1].position[0]", NAN)
      .Set("transforms[1].tint[0]", -HUGE_VAL)
      .Set("transforms[1].matrix[1]", 0.5);
  edit.SetText("clip_names[0].name", "a\"\\\xE9\n");
  const json line = Lines(pvs::kFormat, file, "transforms").at(1);
  EXPECT_EQ(line["index"], 1);
  EXPECT_EQ(line["offset"], edit.OffsetOf("transforms[1]"));
  EXPECT_EQ(line["clip_name"], "a\"\\é\n");
  EXPECT_EQ(line["position"], json::parse(R"(["NaN", 0, 0])"));
  EXPECT_EQ(line["tint"][0], "-Infinity");
  EXPECT_EQ(line["matrix"], json::parse("[1, 0.5, 0, 0, 1, 0, 0, 0, 1]"));
}

TEST(Dump, NestsListsInTheirRecord) {
  const json leaf =
      Lines(ppr::kFormat, SmallFileNamed("version3.ppr"), "groups").at(1)["leaves"][4];
  EXPECT_EQ(leaf["name"], "Sun.LightingIlluminanceLux");
  EXPECT_EQ(leaf["components"][0]["keys"][1], json::parse(R"({"time": 0.5, "value": 60000})"));
}

TEST(Dump, OfACutFileIsValidAndGoesAsFarAsItCan) {
  for (const SmallFile& file : SmallFiles()) {
    size_t most = 0;
    for (size_t size = 0; size < file.bytes.size(); size += 61) {
      const size_t lines = Lines(*file.format, Bytes(file.bytes).first(size)).size();
      EXPECT_GE(lines, most) << file.name << " " << size;
      most = lines;
    }
  }
  FileBytes world = SmallFileNamed("world.pvs");
  world.resize(sample::Editor(pvs::kFormat, world).OffsetOf("transforms[7].tint[0]"));
  EXPECT_EQ(Lines(pvs::kFormat, world, "frames").size(), 3U);
  EXPECT_THAT(Lines(pvs::kFormat, world, "transforms"), testing::IsEmpty());
}

TEST(Dump, InventsNoRecordsForACountThatIsTooHigh) {
  FileBytes world = SmallFileNamed("world.pvs");
  sample::Editor(pvs::kFormat, world).Set("frames.count", 1'000'000);
  EXPECT_EQ(Lines(pvs::kFormat, world).back()["section"], "dependencies");
}

TEST(Inspect, ShowsTheWholeOfARecordThatReadingStopsIn) {
  FileBytes file = SmallFileNamed("version3.ppr");
  const sample::Editor edit(ppr::kFormat, file);
  const size_t group = edit.OffsetOf("groups[1]");
  edit.Set("groups[1].leaves[1].type", 9);
  const std::string text = InspectOffset(Inspected("a.ppr", file).item, group + 10).value();
  EXPECT_THAT(text, HasSubstr("groups[1].label_index"));
  EXPECT_THAT(text, HasSubstr("byte 10 of its record"));
  EXPECT_THAT(text, HasSubstr(absl::StrFormat("\n0x%08X ", group)));
}

TEST(Inspect, NamesNoFieldPastTheRecordInWhichReadingWentWrong) {
  const FileBytes old = SmallFileNamed("world.pvs");
  const size_t first =
      sample::PlacesOf(pvs::kFormat, old, "instances.unknown_0x00")[0].data() - old.data();
  const Inspected read("a.pvs",
                       WithBytesBefore(pvs::kFormat, old, "instances.parent", {7, 7, 7, 7}));
  EXPECT_THAT(InspectOffset(read.item, first + 34).value(), HasSubstr("instances[0].frame"));
  EXPECT_THAT(InspectOffset(read.item, first + 35).value(),
              HasSubstr("unknown: reading went wrong"));
}

TEST(Inspect, ShowsTheFieldItsRulesAndItsBytes) {
  FileBytes file = SmallFileNamed("world.pvs");
  const size_t offset = sample::Editor(pvs::kFormat, file)
                            .Set("instances[2].frame", 0x1234)
                            .OffsetOf("instances[2].frame");
  const Inspected read("a.pvs", file);
  const std::string text = InspectOffset(read.item, offset + 1).value();
  for (const char* part :
       {"field   instances[2].frame\n", "u16, 2 bytes", "byte 33 of its record", "4660 (0x1234)",
        "pvs.instance.frame-range (broken here)", " 34 12 ", "\n               ^^ ^^\n"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  // The section starts at its count. GoogleTest's patterns have no character classes on Windows.
  const size_t section =
      sample::Editor(pvs::kFormat, file).OffsetOf("instances[0].unknown_0x00") - sizeof(uint32_t);
  EXPECT_THAT(InspectSections(read.item), testing::ContainsRegex(absl::StrFormat(
                                              "instances +0x%X +739 +21 +35 +1\n", section)));
  EXPECT_FALSE(InspectOffset(read.item, file.size()).ok());
}

TEST(Inspect, KnowsTheFieldOfEveryByte) {
  for (const SmallFile& file : SmallFiles()) {
    if (BuiltIn().TypeOfFile(file.name) == nullptr) continue;
    const Inspected read(file.name, file.bytes);
    for (size_t offset = 0; offset < file.bytes.size(); ++offset) {
      ASSERT_THAT(InspectOffset(read.item, offset).value(), HasSubstr("^^")) << file.name;
      ASSERT_THAT(InspectOffset(read.item, offset).value(), HasSubstr("\nvalue ")) << file.name;
    }
  }
}

class Profiling : public testing::Test {
 protected:
  Profile Of(const std::string& field) const {
    return ProfileField(listing_, BuiltInFields().Find(field).value());
  }
  json AsJson(const std::string& field) const { return json::parse(RenderProfileJson(Of(field))); }

  const TestInstall sample_;
  const Listing listing_ = sample_.AsListing();
};

TEST_F(Profiling, CountsTheValues) {
  const json level = AsJson("cells.level");
  EXPECT_EQ(level["records"], 6);
  EXPECT_EQ(level["min"], 1);
  EXPECT_EQ(level["max"], 3);
  EXPECT_EQ(level["different_values"], 3);
  EXPECT_EQ(level["commonest"][0], json::parse(R"({"value": 1, "count": 2})"));
  EXPECT_EQ(level["bits_always_0"], 0xFC);
  EXPECT_EQ(level["sorted"], false);
  const json first = AsJson("cells.first");
  EXPECT_EQ(first["bits_always_1"], 12 << 24);
  EXPECT_EQ(first["sorted"], true);
  EXPECT_EQ(first["unique"], true);
  EXPECT_EQ(AsJson("materials.material_index")["files"], 5);
}

TEST_F(Profiling, NamesWhatWasNotReadWhole) {
  TestInstall install;
  install.files[kWaterFile].push_back(0);
  install.faults[kSkiesFile] = {ReadFault::kCannotOpen};
  Listing listing = install.AsListing();
  listing.hidden.push_back({"media/Expansion", "media/expansion", "it is away"});
  EXPECT_THAT(ProfileField(listing, BuiltInFields().Find("groups.leaves.type").value()).unread,
              testing::ElementsAre("media/Expansion: it is away", HasSubstr(kSkiesFile),
                                   HasSubstr(kWaterFile)));
}

TEST_F(Profiling, CountsNothingOfAFileThatItLeavesOut) {
  TestInstall install;
  install.files[kWorldFile].push_back(0);
  const Profile profile =
      ProfileField(install.AsListing(), BuiltInFields().Find("textures.unknown_0x00").value());
  EXPECT_THAT(profile.unread, testing::ElementsAre(HasSubstr(kWorldFile)));
  EXPECT_EQ(profile.files, 1U);
  EXPECT_EQ(profile.records, 2U);
}

TEST_F(Profiling, LeavesOutAnOlderTrack) {
  TestInstall install;
  install.files["media/Tracks/homespace02/old.ppr"] = {1, 0, 0, 0};
  const Profile profile =
      ProfileField(install.AsListing(), BuiltInFields().Find("groups.leaves.type").value());
  EXPECT_TRUE(profile.unread.empty());
}

TEST_F(Profiling, SaysWhichTableTheValuesFit) {
  EXPECT_THAT(RenderProfile(Of("lod_rows.model")), HasSubstr("into models"));
  EXPECT_THAT(RenderProfile(Of("instances.gameplay")),
              HasSubstr("into gameplay, reaching 100.0% of it, with -1 for none"));
  EXPECT_TRUE(Of("instances.unknown_0x00").targets.empty());
}

TEST_F(Profiling, SuggestsClaimsThatHoldForEveryField) {
  std::vector<Claim> claims;
  for (const Format* format : BuiltIn().formats()) {
    for (const SchemaField& field : SchemaOf(*format).fields) {
      const Profile profile = Of(std::string(format->name) + ":" + field.path());
      if (profile.records == 0) continue;
      ASSERT_EQ(ParseClaimsFile(SuggestClaims(profile), claims), absl::OkStatus())
          << SuggestClaims(profile);
    }
  }
  EXPECT_GT(claims.size(), 250U);
  for (const ClaimResult& claim : sample_.Run({.added_claims = claims}).claims)
    EXPECT_EQ(claim.status, Status::kHolds) << claim.id;
}

}  // namespace
}  // namespace ftprove::test
