// The ways in which a new user starts the program, and what it then tells them.
#include <iostream>
#include <sstream>
#include <thread>

#include "testing/program.h"

#ifndef _WIN32
#include <sys/stat.h>

#include <fstream>
#endif

namespace ftprove::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class FirstRun : public Program {
 protected:
  // Moves a sample into a Steam library, and returns its new name.
  std::string InstallInSteam(const std::string& sample, const std::string& library,
                             const std::string& build, int state = 4) {
    scratch_.Write(library + "/steamapps/appmanifest_2483190.acf",
                   absl::StrFormat(R"("StateFlags" "%d" "buildid" "%s")", state, build));
    std::string game = library + "/steamapps/common/ForzaHorizon6";
    fs::create_directories(library + "/steamapps/common");
    fs::rename(sample, game);
    return game;
  }

  int RunWithInput(const Words& words, const std::string& text) {
    std::stringbuf input(text);
    std::streambuf* usual = std::cin.rdbuf(&input);
    const int code = Run(words);
    std::cin.rdbuf(usual);
    return code;
  }
};

TEST_F(FirstRun, APathInPlaceOfACommandIsChecked) {
  EXPECT_EQ(Run({"new"}), 1);
  EXPECT_EQ(Run({"old", "--against", "old.json"}), 0);
  EXPECT_EQ(Run({old_world_, new_world_}), 1);
  ExpectRefusal({"absent/game"}, "absent/game: ");
  ExpectRefusal({"check", ""}, "a path is empty");
  fs::rename("old", "claims");
  EXPECT_EQ(Run({"claims"}), 0);
  EXPECT_THAT(out_, StartsWith("pvs.layout"));
}

TEST_F(FirstRun, AWindowOfItsOwnStaysOpenUnlessACommandWasNamed) {
  std::vector<std::string> shown;
  hold_window_ = [&] { shown.push_back(out_ + err_); };
  Run({"check", "new"});
  Run({"--version"});
  EXPECT_EQ(Run({"new"}), 1);
  EXPECT_EQ(Run({"old.json"}), 2);
  EXPECT_THAT(shown, testing::ElementsAre(StartsWith("FAIL"), HasSubstr("old.json is not")));
}

TEST_F(FirstRun, OnWindowsWildcardsExpandInPathsAndNowhereElse) {
  shell_ = Shell::kWindows;
  scratch_.Write("pvs.txt", "");
  EXPECT_EQ(Run({"check", "?*/media/*/brio/ribbon_00/*.PVS", "--only", "pvs.t*"}), 1);
  EXPECT_THAT(out_, AllOf(HasSubstr("new/media/Tracks/Brio"), HasSubstr("pvs.transform.zero")));
  EXPECT_EQ(Run({"check", "o?d", "--against", "*.json"}), 0);
  EXPECT_EQ(Run({"inspect", "old/media/Water/*"}), 0);
  ExpectRefusal({"inspect", "*/media/Water/*"}, "must match one path, and matches 2");
  ExpectRefusal({"check", old_world_, "old/*.pvs"}, "old/*.pvs: nothing matches it");
  EXPECT_EQ(Run({"check", "?:/Games"}), 2);
  ExpectRefusal({"check", "absent/*.pvs"}, "nothing matches it");
  EXPECT_EQ(Run({"check", "/?"}), 0);
  EXPECT_THAT(out_, HasSubstr("--baseline"));
  shell_ = Shell::kPosix;
  EXPECT_EQ(Run({"check", "o?d"}), 2);
}

TEST_F(FirstRun, OnWindowsMistakenQuotesGetAHint) {
  shell_ = Shell::kWindows;
  ExpectRefusal({"check", R"(.\my game" --json a.json)"}, "Leave that \\ out");
  ExpectRefusal({"record", R"(.\my game" -o a.json)"}, "Leave that \\ out");
  ExpectRefusal({R"(my game")"}, "Leave that \\ out");
  ExpectRefusal({"check", "old", "--only", "'pvs.*'"}, "single quotes");
  EXPECT_EQ(Run({"check", "absent", "--known-broken", R"(pvs.layout=a "new" section)"}), 2);
  EXPECT_THAT(err_, Not(HasSubstr("quote")));
}

TEST_F(FirstRun, NothingHoldsDuringAnUnfinishedUpdate) {
  const std::string game = InstallInSteam("old", "Steam", "26000001", 1030);
  fs::remove(game + "/" + kMapFile);
  EXPECT_EQ(Run({"check", game, "--against", "old.json", "--json", "half.json"}), 3);
  EXPECT_THAT(out_, AllOf(HasSubstr("; 0 of "), HasSubstr("part way through an update"),
                          Not(HasSubstr("26000001")), Not(HasSubstr("removed"))));
  for (const std::string& part : {game + "/media/Water", game + "/" + kWorldFile}) {
    EXPECT_EQ(Run({"check", part}), 3) << part;
    EXPECT_THAT(out_, HasSubstr("part way through an update"));
    ExpectRefusal({"check", part, "--json", "Steam/steamapps/appmanifest_2483190.acf"},
                  "also an input");
  }
  EXPECT_EQ(Run({"diff", "half.json", "half.json"}), 3);
  ExpectRefusal({"record", game, "-o", "half.manifest.json"}, "part way through an update");
  EXPECT_FALSE(fs::exists("half.manifest.json"));
}

TEST_F(FirstRun, AFailureInTheReferenceBuildAsksForAReport) {
  const auto asks = HasSubstr("a mod or our own reading");
  Run({"check", "new"});
  EXPECT_THAT(out_, Not(asks));
  const std::string patched = InstallInSteam("new", "a", "25588841");
  Run({"check", patched, "--markdown", "a.md"});
  EXPECT_THAT(out_,
              AllOf(asks, HasSubstr("ftprove check " + patched + " --json report-25588841.json")));
  EXPECT_THAT(scratch_.Read("a.md"), HasSubstr("ftprove check INSTALL --json"));

  const std::string clean = InstallInSteam("old", "b", "25588841");
  Run({"check", clean});
  EXPECT_THAT(out_, asks) << "its figures are not the published ones";
  scratch_.Write("mine.toml",
                 "[[claim]]\nid = 'mine'\nconfidence = 'proven'\nstatement = 'So.'\n"
                 "field = 'cells.level'\nequals = 9");
  EXPECT_EQ(Run({"check", clean, "--against", "old.json", "--claims", "mine.toml"}), 1);
  EXPECT_THAT(out_, Not(asks));
}

TEST_F(FirstRun, AnInputOfTheWrongKindIsNamedAsWhatItIs) {
  scratch_.Write("comma.json", "{\n\"schema\": 1,\n\"notes\": [1,]\n}");
  ExpectRefusal({"diff", "comma.json", "comma.json"}, "line 3");
  EXPECT_THAT(err_, Not(HasSubstr("UTF")));
  for (const char* mark : {"\xFF\xFE", ""}) {
    scratch_.Write("wide", mark + std::string("{\0}\0", 4));
    ExpectRefusal({"diff", "wide", "wide"}, "UTF-16");
    ExpectRefusal({"claims", "--claims", "wide"}, "UTF-16");
  }
  ExpectRefusal({"check", "old", "--against", old_world_}, "starts like a .pvs file");
  fs::copy_file(old_world_, "world.zip");
  EXPECT_EQ(Run({"check", "world.zip"}), 3);
  EXPECT_THAT(out_, HasSubstr("starts like a .pvs file"));
  fs::copy_file(std::string("old/") + kBinZipFile, "zip.ppr");
  EXPECT_EQ(Run({"dump", "zip.ppr"}), 1);
  EXPECT_THAT(err_, HasSubstr("starts like a zip archive"));
}

TEST_F(FirstRun, AReportCanComeFromStandardInput) {
  Run({"check", "new", "--json", "new.json"});
  Run({"check", "old", "--json", "-"});
  const std::string report = out_ + std::string(200'000, ' ');
  EXPECT_EQ(RunWithInput({"diff", "-", "new.json"}, report), 1);
  EXPECT_EQ(RunWithInput({"check", "old", "--baseline", "-"}, report), 0);
  EXPECT_EQ(RunWithInput({"diff", "-", "-"}, report), 2);
  EXPECT_THAT(err_, HasSubstr("only one input"));
  EXPECT_EQ(RunWithInput({"diff", "-", "new.json"}, ""), 2);
  EXPECT_THAT(err_, HasSubstr("it is empty"));
}

TEST_F(FirstRun, APathMayBeLongerThanWindowsUsuallyTakes) {
  const std::string name(120, 'x');
  const std::string deep = name + "/" + name + "/" + name;
  ASSERT_EQ(Run({"sample", deep + "/game", "--scale", "0"}), 0) << err_;
  for (int times = 0; times < 2; ++times)
    EXPECT_EQ(Run({"record", deep + "/game", "-o", deep + "/a.json"}), 0) << err_;
  EXPECT_EQ(Run({"check", deep + "/game", "--against", deep + "/a.json"}), 0) << err_;
  EXPECT_EQ(scratch_.Read(deep + "/a.json"), scratch_.Read("old.json"));
  ExpectRefusal({"check", old_world_, "--json", deep + "/game/a.json"}, "inside the install");
}

#ifndef _WIN32  // scripts/test-wine has the Windows side of these.
TEST_F(FirstRun, AReportCanComeFromAPipe) {
  Run({"check", "old", "--json", "a.json"});
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  const std::jthread writer([&] { std::ofstream("pipe") << scratch_.Read("a.json"); });
  EXPECT_EQ(Run({"diff", "pipe", "a.json"}), 0);
}

TEST_F(FirstRun, OfSeveralInstallsItSaysWhichItTook) {
  setenv("HOME", scratch_.Name("home").c_str(), 1);
  unsetenv("XDG_DATA_HOME");
  ExpectRefusal({"check"}, "Looked in");
  const std::string first = InstallInSteam("old", "home/.local/share/Steam", "1");
  fs::create_directory("home/.steam");
  fs::create_directory_symlink("../.local/share/Steam", "home/.steam/steam");
  EXPECT_EQ(Run({"check", "--against", "old.json"}), 0);
  EXPECT_EQ(err_, "Found the game in " + scratch_.Name(first) + "\n");

  InstallInSteam("new", "elsewhere", "2");
  fs::create_directory_symlink("../../elsewhere", "home/.steam/root");
  hold_window_ = [] {};
  EXPECT_EQ(Run({}), 3);
  EXPECT_THAT(err_,
              AllOf(HasSubstr("Found 2 installs, and took the one in " + scratch_.Name(first)),
                    HasSubstr("Another is in " + scratch_.Name("home/.steam/root"))));
}
#endif

}  // namespace
}  // namespace ftprove::test
