#include "files/load.h"
#include "testing/program.h"

namespace ftprove::test {
namespace {

class AfterANewLayout : public Program {
 protected:
  AfterANewLayout() { EXPECT_EQ(Run({"sample", "wide", "--scale", "0", "--new-layout"}), 0); }

  const std::string world_ = std::string("wide/") + kWorldFile;
};

TEST_F(AfterANewLayout, TheOldFileMayBeAFileAnInstallOrTheSnapshot) {
  ASSERT_EQ(Run({"layout", world_, "--like", old_world_, "-o", "a.toml"}), 0);
  const std::string text = out_;
  EXPECT_THAT(text, testing::HasSubstr("before = \"parent\""));
  EXPECT_EQ(AsText(LoadFile("a.toml").value().bytes()), text);
  EXPECT_EQ(Run({"layout", world_, "--like", "old"}), 0);
  EXPECT_EQ(out_, text);
  ASSERT_EQ(Run({"accept", "old"}), 0);
  EXPECT_EQ(Run({"layout", world_}), 0);
  EXPECT_THAT(err_, testing::HasSubstr(std::string("The old file is ") + kWorldFile));
  EXPECT_EQ(out_, text);
}

TEST_F(AfterANewLayout, EveryCommandThatReadsTakesTheLayout) {
  ASSERT_EQ(Run({"layout", world_, "-o", "a.toml"}), 0);
  for (const auto& [command, code, shown] : std::vector<std::tuple<Words, int, const char*>>{
           {{"check", "wide", "--json", "-"}, 1, R"("insert = \"instances.new_1\"")"},
           {{"inspect", world_}, 0, " 39"},
           {{"dump", world_, "instances"}, 0, "\"new_1\":100000"},
           {{"profile", "wide", "instances.new_1"}, 0, "21 records"},
           {{"diff", old_world_, world_}, 1, "instances.new_1"},
           {{"record", "wide", "-o", "-"}, 0, "\"instances\""},
           {{"accept", "wide"}, 0, "Accepted"},
           {{"check", "wide"}, 0, "Read 2 files with the layout file a.toml."},
       }) {
    Words words = command;
    words.insert(words.end(), {"--layout", "a.toml"});
    EXPECT_EQ(Run(words), code) << words.front() << err_;
    EXPECT_THAT(out_, testing::HasSubstr(shown));
  }
}

TEST_F(AfterANewLayout, ASnapshotIsReadWithTheLayoutOfItsBaseline) {
  ASSERT_EQ(Run({"layout", world_, "-o", "a.toml"}), 0);
  ASSERT_EQ(Run({"accept", "wide", "--layout", "a.toml"}), 0);
  fs::remove("a.toml");
  EXPECT_EQ(Run({"check", "old", "--all"}), 3);
  EXPECT_THAT(out_, testing::HasSubstr("on the old side, its layout has what the other lacks"));
  EXPECT_THAT(out_, testing::Not(testing::HasSubstr("instances: ")));
}

TEST_F(AfterANewLayout, DumpStopsAtTheRecordInWhichReadingWentWrong) {
  EXPECT_EQ(Run({"dump", world_, "instances", "--assume-version", "pvs:0xA5=0xA4"}), 1);
  EXPECT_EQ(std::ranges::count(out_, '\n'), 1);
  EXPECT_THAT(err_, testing::HasSubstr("reading went wrong"));
  EXPECT_EQ(Run({"dump", world_, "frames", "--assume-version", "pvs:0xA5=0xA4"}), 1);
  EXPECT_EQ(std::ranges::count(out_, '\n'), 3);
}

TEST_F(AfterANewLayout, NothingIsPrintedOrSavedWithoutALayout) {
  scratch_.Write("cut.ppr", std::string_view("\2\0\0", 3));
  EXPECT_EQ(Run({"layout", "cut.ppr", "-o", "a.toml"}), 1);
  EXPECT_EQ(out_, "");
  EXPECT_FALSE(fs::exists("a.toml"));
}

TEST_F(AfterANewLayout, BadInputIsRefused) {
  scratch_.Write("bad.toml", "\nformat = 'pvx'");
  ExpectRefusal({"check", "wide", "--layout", "bad.toml"}, "bad.toml: line 2");
  ExpectRefusal({"layout", std::string("wide/") + kParticlesFile}, "not .particlebin");
  ExpectRefusal({"layout", old_world_, "--like", world_}, "it must read whole");
  ExpectRefusal({"layout", world_, "--like", std::string("old/") + kSkiesFile}, "not a .pvs file");
  ExpectRefusal({"layout", world_, "-o", "wide/a.toml"}, "inside the install");
  ASSERT_EQ(Run({"layout", world_, "-o", "a.toml"}), 0);
  ExpectRefusal({"check", "wide", "--layout", "a.toml", "--json", "a.toml"}, "also an input");
}

}  // namespace
}  // namespace ftprove::test
