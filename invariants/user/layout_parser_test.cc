#include "invariants/user/layout_parser.h"

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "files/load.h"
#include "testing/layouts.h"

namespace ftprove::test {
namespace {

using testing::HasSubstr;

std::string SavedLayout() {
  return std::string(
      AsText(LoadFile(FTPROVE_SOURCE_DIR "/layouts/saved/layout-1.toml").value().bytes()));
}

std::string RefusalOf(const std::string& text, std::span<const LayoutFile> earlier = {}) {
  return std::string(ParseLayoutFile(text, earlier).status().message());
}

TEST(LayoutParser, OpensTheFileOfSchema1Whole) {
  const std::string text = SavedLayout();
  EXPECT_EQ("# One change of each kind.\n" + LayoutFileText(LayoutFrom(text)), text);
}

TEST(LayoutParser, TakesAFileAsAnEditorSavesIt) {
  const std::string clean = SavedLayout();
  const std::string saved =
      "\xEF\xBB\xBF" + absl::StrReplaceAll(clean, {{"\n", "\r\n"},
                                                   {"\"pvs\"", "\".PVS\""},
                                                   {"\"u32\"", "\"U32\""},
                                                   {"instances.minus_one", "Instances.Minus_One"},
                                                   {"\"parent\"", "\"instances.PARENT\""}});
  EXPECT_EQ(LayoutFileText(LayoutFrom(saved)), LayoutFileText(LayoutFrom(clean)));
  EXPECT_THAT(RefusalOf(std::string("\xFF\xFE"
                                    "f\0o\0",
                                    6)),
              HasSubstr("UTF-16"));
}

TEST(LayoutParser, RefusesAWrongHeadWithItsLine) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "line 1: the file has no format"},
           {"format = 'pvs'\nversoin = 1",
            "line 2: there is no key \"versoin\"; the nearest is version"},
           {"format = 'pvz'", "the nearest is pvs"},
           {"format = 'particlebin'", "and not .particlebin, which has offsets inside it"},
           {"schema = 2\nlater = 1", "line 1: a later release"},
           {"format = 'plib'\nversion = 39", "line 2: based_on must give the known version"},
           {"format = 'ppr'\nversion = 3\nbased_on = 2", "line 3: a version that is known"},
           {"format = 'pvs'\nversion = 0x63\nbased_on = 0xA4", "line 2: no claim is about"},
           {"format = 'ppr'\nversion = 3\n[change]", "line 3: each change starts with"},
       })
    EXPECT_THAT(RefusalOf(text), HasSubstr(cause));
}

TEST(LayoutParser, RefusesAWrongChangeWithItsLine) {
  const std::string head = "format = 'pvs'\nversion = 0xA4\n[[change]]\n";
  const std::string next = "\n[[change]]\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"remove = 'instances.frme'",
            "line 4: instances has no known field \"frme\"; the nearest is frame"},
           {"remove = 'instance.frame'", "the nearest is instances"},
           {"remove = 'frame'", "line 4: expected a section and a field"},
           {"remove = 'gameplay.routes'", "is a list"},
           {"remove = 'gameplay.route_count'", "cannot be read without"},
           {"remove = 'models.value'", "line 3: that leaves the records of models without a field"},
           {"remove = 'cells.level'\ntype = 'u8'", "line 5: type does not go with remove"},
           {"remove = 'cells.level'" + next + "widen = 'cells.level'\ntype = 'u16'",
            "line 6: an earlier change removes or widens cells.level"},
           {"type = 'u8'", "line 3: a change needs exactly one of"},
           {"insert = 'cells.a'\ntype = 'u33'",
            "line 5: there is no type \"u33\"; the nearest is u32"},
           {"insert = 'cells.a'\ntype = 'u32[0]'", "line 5: an array of u32 has 1 to 1024"},
           {"insert = 'cells.a'\ntype = 'text'", "line 5: the records of a table have one size"},
           {"insert = 'cells.a'\ntype = 'u8'\nbefore = 'levl'",
            "line 6: cells has no known field or list \"levl\"; the nearest is level"},
           {"insert = 'cells.a'\ntype = 'u8'\nbefore = 'padding[3]'",
            "line 6: padding has the elements 0 to 2"},
           {"insert = 'cells.a'\ntype = 'u8'\nbefore = 'level'\nafter = 'first'", "not both"},
           {"insert = 'cells.Level'\ntype = 'u8'", "line 4: the name Level is taken"},
           {"insert = 'cells.offset'\ntype = 'u8'", "is taken"},
           {"insert = 'cells.a\"b'\ntype = 'u8'", "is no name"},
           {"insert = 'cells.a'\ntype = 'u8'" + next + "insert = 'cells.A'\ntype = 'u8'",
            "line 7: the name A is taken"},
           {"insert = 'header.a'\ntype = 'u8'\nafter = 'magic'", "before the version"},
           {"widen = 'instances.frame'\ntype = 'u8'",
            "line 5: instances.frame can be widened to u32"},
           {"widen = 'header.version'\ntype = 'u64'", "cannot be widened"},
           {"widen = 'cells.level'\ntype = 'u16'\nnone = 1",
            "line 6: cells.level has no value that stands for nothing"},
           {"table = 'a'\nfields = [{ name = 'b', type = 'u8' }]", "needs before or after"},
           {"table = 'cells'\nafter = 'tail'\nfields = [{ name = 'b', type = 'u8' }]", "is taken"},
           {"block = 'a'\nafter = 'tail'\nfields = []", "line 6: expected 1 to 256 fields"},
       })
    EXPECT_THAT(RefusalOf(head + text), HasSubstr(cause));
}

TEST(LayoutParser, RefusesANewNameThatAnotherLayoutHasWithAnotherType) {
  const auto text = [](uint32_t version, const std::string& type) {
    return LayoutText("pvs", version, 0xA4, {"insert = 'cells.a', type = '" + type + "'"});
  };
  const LayoutFile first = LayoutFrom(text(0xA5, "u8"));
  EXPECT_EQ(RefusalOf(text(0xA6, "u8"), {&first, 1}), "");
  EXPECT_THAT(RefusalOf(text(0xA6, "u8[2]"), {&first, 1}),
              HasSubstr("test.toml has cells.a, of type u8"));
}

}  // namespace
}  // namespace ftprove::test
