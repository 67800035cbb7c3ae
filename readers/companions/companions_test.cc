#include <gmock/gmock.h>

#include "readers/companions/asset_manifest.h"
#include "readers/companions/chunk_index.h"

namespace ftprove::companions {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> NamesIn(std::string_view text, FindingLog& log) {
  const ContentsList list = CollectContentsList(AsBytes(text), log);
  std::vector<std::string> names(list.lines.size());
  for (size_t line = 0; line < names.size(); ++line)
    names[line] = list.NameOf(line).value_or("malformed");
  return names;
}

TEST(ContentsList, ReadsAlikeHoweverItWasSaved) {
  for (const char* text : {"a|b.pb|17\nc|2\n", "a|b.pb|17\r\nc|2\r\n", "a|b.pb|17\rc|2",
                           "\xEF\xBB\xBF"
                           "a|b.pb|17 \n\nc|2\n\n"}) {
    FindingLog log;
    EXPECT_THAT(NamesIn(text, log), ElementsAre("a|b.pb", "c")) << text;
    EXPECT_TRUE(log.rules().empty()) << text;
  }
}

TEST(ContentsList, KeepsTheNumberOfAMalformedLine) {
  FindingLog log;
  EXPECT_THAT(NamesIn("a|1\nb\nc|\nd|-1\ne|5\n", log),
              ElementsAre("a", "malformed", "malformed", "malformed", "e"));
  EXPECT_EQ(log.rules().at(0).count, 3U);
  EXPECT_EQ(log.rules().at(0).listed[0].offset, 4U);
}

TEST(ContentsList, NamesUtf16AsTheCause) {
  FindingLog log;
  EXPECT_TRUE(NamesIn({"\xFF\xFE"
                       "a\0|\0"
                       "1\0",
                       8},
                      log)
                  .empty());
  EXPECT_THAT(log.stop().value_or(Stop{}).reason, HasSubstr("UTF-16"));
}

TEST(ContentsList, MustBeAsLongAsItsMap) {
  FindingLog log;
  const ChunkMap map = CollectChunkMap(AsBytes("\1\1\1\4\2\2\2\14"), log);
  EXPECT_EQ(TypeOf(map[1].value()), kCellType);
  EXPECT_EQ(IdOf(map[1].value()), 0x020202U);
  EXPECT_TRUE(CheckSameLength(map, CollectContentsList(AsBytes("a|1\nb|2"), log), log));
  EXPECT_FALSE(CheckSameLength(map, CollectContentsList(AsBytes("a|1"), log), log));
  EXPECT_THAT(log.rules().at(0).listed[0].what, HasSubstr("1 lines, but its chunk map has 2"));
}

TEST(ModelNames, EndWithThreeDigitsAndALetter) {
  EXPECT_EQ(WithoutClusterEnding("oak_CLUSTER012.K.ModelBin"), "oak");
  for (const char* name : {"oak_cluster12.k.modelbin", "oak_cluster0123.k.modelbin",
                           "oak_cluster012.1.modelbin", "oak"}) {
    EXPECT_EQ(WithoutClusterEnding(name), std::nullopt) << name;
  }
  EXPECT_EQ(PathInCache(R"(<PREZIPPED>d:\b\ZipCache\PC\tracks\oak)"), R"(tracks\oak)");
  EXPECT_EQ(PathInCache("__1.pvsz"), "__1.pvsz");
}

AssetManifest Parse(std::string_view text, FindingLog& log) {
  std::vector<uint8_t> bytes(text.begin(), text.end());
  return CollectAssetManifest(bytes, ManifestKind::kLoose, log);
}

TEST(AssetManifest, TakesAnySpellingAndIgnoresWhatNoClaimUses) {
  FindingLog log;
  const AssetManifest manifest = Parse(
      "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<AssetManifest v='2'><!-- <Texture/> --><Extra/>"
      "<Models><Model\r\n\tLod = '1' Name='a&amp;b.100234.MODELBIN'><Mesh/><Instance Index=' 7 "
      "'></Instance></Model></Models>"
      "<Textures><Texture PVSTextureIndex=\"&#51;\"/></Textures></AssetManifest>",
      log);
  EXPECT_TRUE(log.rules().empty());
  EXPECT_EQ(manifest.textures.at(0).index, 3U);
  EXPECT_EQ(manifest.models.at(0).number, 100234U);
  EXPECT_THAT(manifest.prefixes, ElementsAre("a&b"));
  EXPECT_EQ(manifest.instances.at(0).row, 7U);
}

TEST(AssetManifest, RefusesWhatIsNotANumber) {
  for (const std::string number : {"", "-1", "1.5", "0x1", "4294967296", "7 8"}) {
    FindingLog log;
    EXPECT_TRUE(Parse("<AssetManifest><Textures><Texture PVSTextureIndex='" + number +
                          "'/></Textures></AssetManifest>",
                      log)
                    .textures.empty());
    EXPECT_EQ(log.rules().size(), 1U) << number;
  }
}

TEST(AssetManifest, StopsIfItIsNotOne) {
  for (const char* text : {"", "plain text", "<AssetManifest><Models>", "<Other/>"}) {
    FindingLog log;
    EXPECT_FALSE(Parse(text, log).complete) << text;
    EXPECT_TRUE(log.stop().has_value()) << text;
  }
}

TEST(AssetManifest, HasNothingButWhiteSpaceAndCommentsAfterItsRoot) {
  using std::string_literals::operator""s;
  for (const std::string& end : {""s, "\r\n"s, " <!-- a > -->"s, "<!---->\n\t"s}) {
    FindingLog log;
    EXPECT_TRUE(
        Parse("<?xml version='1.0'?><?a b?><AssetManifest></AssetManifest >" + end, log).complete)
        << end;
  }
  for (const std::string& end :
       {"<AssetManifest/>"s, "<a/>"s, "x"s, "\nx"s, ">"s, "\n>"s, "<!---->>"s, "junk\n"s, "\0"s,
        "\n\0<a/>"s, "<![CDATA[]]>"s, "<?a?>"s, "<?xml version='1.0'?>"s, "<!DOCTYPE a>"s, "<"s}) {
    const std::string text = "<AssetManifest/>" + end;
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide += {c, '\0'};
    for (const std::string& file : {text, wide}) {
      FindingLog log;
      EXPECT_FALSE(Parse(file, log).complete) << Quoted(file);
      EXPECT_EQ(log.rules().size(), 1U) << Quoted(file);
    }
  }
}

TEST(AssetManifest, TreeIsPricedByItsTagsAndAttributes) {
  std::string text;
  for (int i = 0; i < 1024; ++i) text += "<a b=''/>       ";
  EXPECT_EQ(MostTreeBytes(AsBytes(text)), 1024U * (128 + 40));
}

TEST(ChunkMap, ThatEndsInsideAWordIsNotWhole) {
  FindingLog log;
  EXPECT_EQ(CollectChunkMap(AsBytes("12345"), log).size(), 1U);
  EXPECT_THAT(log.WhyNotWhole().value_or(""), HasSubstr("only 1 of its 4 bytes"));
}

}  // namespace
}  // namespace ftprove::companions
