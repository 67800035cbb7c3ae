#include "testing/program.h"

#include <gmock/gmock.h>

#include "base/shell.h"

namespace ftprove::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Program, ExitCodeSaysHowBadItIs) {
  EXPECT_EQ(Run({"check", "old", "--against", "old.json"}), 0);
  EXPECT_EQ(Run({"check", "new", "--against", "old.json"}), 1);
  EXPECT_EQ(Run({"check", "new", "--against", "old.json", "--only", "plib.material.*"}), 3);
  EXPECT_EQ(Run({"check", "new", "--skip", "*.census.*", "--skip", "pvs.*", "--skip", "plib.*"}),
            0);
  EXPECT_EQ(Run({"check", old_world_}), 0);
  EXPECT_EQ(Run({"check", old_world_, new_world_}), 1);
}

TEST_F(Program, AnotherBuildIsToldHowToRecordItself) {
  EXPECT_EQ(Run({"check", "old"}), 3);
  EXPECT_THAT(out_, HasSubstr("To record only its figures: ftprove record old "
                              "-o build-synthetic-1.json"));
}

TEST_F(Program, TheSuggestedCommandHasTheOptionsThatItNeeds) {
  scratch_.Write("mine.toml",
                 "[[claim]]\nid = 'mine'\nconfidence = 'proven'\nstatement = 'So.'\n"
                 "field = 'cells.level'\ncount = 'records'");
  fs::rename("old", "my game");
  Run({"check", "my game", "--claims", "mine.toml", "--assume-version", "ppr:4=3", "--markdown",
       "a.md"});
  EXPECT_THAT(out_, HasSubstr("ftprove record " + PathForShell("my game").value() +
                              " --assume-version ppr:4=3 --claims mine.toml -o build-"));
  EXPECT_THAT(scratch_.Read("a.md"),
              HasSubstr("ftprove record INSTALL --assume-version ppr:4=3 --claims FILE -o build-"));
}

TEST_F(Program, AnyFolderGetsTheRulesOfItsTracks) {
  for (const char* folder :
       {"old/media/Tracks", "old/media/Tracks/Brio", "old/media/Tracks/Brio/."}) {
    EXPECT_EQ(Run({"check", folder, "--only", "track.manifest.*"}), 0) << folder;
  }
  EXPECT_EQ(Run({"check", "old/media/Tracks/Brio/Ribbon_00"}), 0);
  EXPECT_THAT(out_, HasSubstr("for lack of a track"));
  scratch_.Write(std::string("new/") + kManifestFile, "junk");
  EXPECT_EQ(Run({"check", old_world_, "old/media/Tracks/Brio", "new/media/Tracks/Brio", "--only",
                 "track.*"}),
            1);
  EXPECT_THAT(out_, HasSubstr("new/media/Tracks/Brio/AssetManifest.xml @"));
  EXPECT_THAT(out_, Not(HasSubstr("missing")));
}

TEST_F(Program, NothingThatWasNamedIsDroppedInSilence) {
  ExpectRefusal({"check", old_world_, std::string("old/") + kMapFile}, "ChunkMap0.dat can only be");
  ExpectRefusal({"check", old_world_, "--only", "pvs.*", "--only", "track.*"},
                "'track.*' selects nothing here");
  fs::create_directory("empty");
  scratch_.Write("mod/ChunkMap0.dat", "");
  EXPECT_EQ(Run({"check", old_world_, std::string("old/") + kWaterFile, "empty", "mod",
                 "old/media/Tracks/homespace02/Ribbon_00/homespace02_00.pvs", "--only", "pvs.*"}),
            0);
  for (const char* note : {"Water.ppr was not checked", "homespace02_00.pvs was not checked",
                           "folder empty has no file", "ChunkMap0.dat was not checked"})
    EXPECT_THAT(out_, HasSubstr(note));
}

TEST_F(Program, TakesEachWordForWhatItIs) {
  ExpectRefusal({"check", "old", "--json", "--html"}, "--json needs a value");
  ExpectRefusal({"record", "old", "-o", "--jobs"}, "-o needs a value");
  EXPECT_EQ(Run({"check", "old", "--against", "old.json", "--json", "./--html"}), 0);
  fs::rename("old", "[a,b]");
  EXPECT_EQ(Run({"check", "[a,b]", "--against", "old.json"}), 0);
}

TEST_F(Program, DiffAndBaselineAgree) {
  Run({"check", "old", "--json", "before.json"});
  Run({"check", "new", "--json", "after.json"});
  EXPECT_EQ(Run({"diff", "before.json", "after.json", "--markdown", "diff.md"}), 1);
  EXPECT_EQ(Run({"check", "new", "--baseline", "before.json", "--markdown", "check.md"}), 1);
  EXPECT_EQ(scratch_.Read("diff.md"), scratch_.Read("check.md"));
  EXPECT_THAT(out_, StartsWith("FAIL  Since the baseline: 3 newly broken"));
  EXPECT_EQ(Run({"diff", "after.json", "after.json"}), 0);
  EXPECT_EQ(Run({"diff", "before.json", "after.json", "--only", "ppr.leaf.*"}), 0);
  EXPECT_EQ(Run({"check", "old", "--against", "before.json"}), 0);
}

TEST_F(Program, KnownBrokenDoesNotCountUntilItHoldsAgain) {
  const Words excuses = {"--known-broken", "pvs.transform.zero=now a flag", "--known-broken",
                         "pvs.instance.frame-range=why"};
  for (const auto& [world, code] : {std::pair(new_world_, 0), std::pair(old_world_, 3)}) {
    Words words = {"check", world};
    words.insert(words.end(), excuses.begin(), excuses.end());
    EXPECT_EQ(Run(words), code);
    EXPECT_THAT(out_, HasSubstr("now a flag"));
  }
}

TEST_F(Program, AssumedVersionIsRecordedAndStaysBroken) {
  std::string world = scratch_.Read(old_world_);
  world[4] = '\xA5';
  scratch_.Write("a.pvs", world);
  EXPECT_EQ(Run({"check", "a.pvs", "--assume-version", "pvs:0xA5=0xA4", "--json", "-"}), 1);
  EXPECT_THAT(out_, HasSubstr(R"("assumed_versions": ["pvs:0xA5=0xA4"])"));
  EXPECT_THAT(err_, StartsWith("FAIL  1 broken; "));
  EXPECT_EQ(Run({"dump", "a.pvs", "cells"}), 1);
  EXPECT_EQ(Run({"dump", "a.pvs", "cells", "--assume-version", "pvs:0xA5=0xA4"}), 0);
  EXPECT_EQ(std::ranges::count(out_, '\n'), 6);
  EXPECT_EQ(Run({"inspect", "a.pvs", "--at", "@ 0x15", "--assume-version", "pvs:165=164"}), 0);
  EXPECT_THAT(out_, HasSubstr("header.six"));
}

TEST_F(Program, ReportHasTheSameBytesWhereverAndHoweverItWasMade) {
  Run({"check", "new", "--json", "-", "--jobs", "1"});
  const std::string first = out_;
  fs::rename("new", PathFromText("新しい folder"));
  Run({"check", scratch_.Name("新しい folder/media"), "--json", "-", "--jobs", "7"});
  EXPECT_EQ(out_, first);
}

TEST_F(Program, LetterCaseAndReadOnlyFilesChangeNothing) {
  for (const auto& [path, contents] : sample::InstallInMemory({.scale = 0})) {
    fs::permissions(scratch_.Write("lower/" + Lower(path), contents), fs::perms::owner_read);
  }
  EXPECT_EQ(Run({"check", "lower", "--against", "old.json"}), 0);
  const std::string of_lower = out_;
  Run({"check", "old", "--against", "old.json"});
  EXPECT_THAT(out_, StartsWith("PASS"));
  EXPECT_EQ(out_.substr(0, out_.find('\n')), of_lower.substr(0, of_lower.find('\n')));
  EXPECT_EQ(Run({"check", "lower", "--deep", "--only", "track.pgeo.*"}), 0);
}

TEST_F(Program, ColourAndProgressAreOnlyForATerminal) {
  Run({"check", "new"}, true);
  EXPECT_THAT(out_, HasSubstr("\x1B["));
  EXPECT_THAT(err_, HasSubstr("Reading:"));
  Run({"check", "new"});
  EXPECT_THAT(out_, Not(HasSubstr("\x1B")));
  EXPECT_EQ(err_, "");
}

TEST_F(Program, BadUsageSaysWhatIsWrong) {
  scratch_.Write("empty.json", "");
  scratch_.Write("mine.toml", "[[claim]]\nid = 3");
  fs::create_directory("nothing");
  ExpectRefusal({}, "Usage");
  ExpectRefusal({"chek"}, "the nearest command is check");
  ExpectRefusal({"check", "absent"}, "absent");
  ExpectRefusal({"check", "nothing"}, "nothing to check");
  ExpectRefusal({"check", "old", "--only", "pvs.zero"}, "no claim matches");
  ExpectRefusal({"check", "old", "--jobs", "0"}, "--jobs");
  ExpectRefusal({"check", "old", "--known-broken", "pvs.layout"}, "ID=REASON");
  ExpectRefusal({"check", "old", "--known-broken", "pvs.layot=x"}, "nearest is pvs.layout");
  ExpectRefusal({"check", "old", "--assume-version", "pvs:0xA5=0xA3"}, "no layout is known");
  ExpectRefusal({"check", "old", "--baseline", "old.json"}, "old.json: it is a corpus manifest");
  ExpectRefusal({"check", "old", "--against", "empty.json"}, "empty.json: it is empty");
  ExpectRefusal({"check", "old", "--claims", "mine.toml"}, "mine.toml: line 2");
  ExpectRefusal({"check", old_world_, "--against", "old.json"}, "needs an install");
  ExpectRefusal({"claims", "absent.*"}, "no claim matches");
  ExpectRefusal({"dump", old_world_, "instance"}, "nearest is instances");
  ExpectRefusal({"inspect", old_world_, "--at", "0xFFFFFF"}, "beyond the file");
  ExpectRefusal({"profile", "old", "instances.fram"}, "nearest is instances.frame");
  ExpectRefusal({"sample", "other", "--scale", "nan"}, "--scale");
}

TEST_F(Program, WritesNothingIntoAnInstallOrOverAnInput) {
  const std::string manifest = scratch_.Read("old.json");
  ExpectRefusal({"check", "old", "--json", "old/report.json"}, "inside the install");
  ExpectRefusal({"check", old_world_, "--html", "new/media/report.html"}, "inside the install");
  ExpectRefusal({"record", "old", "-o", "old/media/../manifest.json"}, "inside the install");
  ExpectRefusal({"sample", "old/media/sample"}, "inside the install");
  ExpectRefusal({"sample", "old"}, "not a new or empty folder");
  ExpectRefusal({"check", "old", "--against", "old.json", "--json", "./old.json"}, "also an input");
  ExpectRefusal({"check", "old", "--json", "a", "--junit", "a"}, "two outputs");
  ExpectRefusal({"check", "old", "--json", "absent/a"}, "folder does not exist");
  EXPECT_EQ(scratch_.Read("old.json"), manifest);
  EXPECT_EQ(std::distance(fs::directory_iterator("old"), {}), 4);
}

TEST_F(Program, WritesToADevice) {
  const char* device = kThisSystemsShell == Shell::kWindows ? "NUL" : "/dev/null";
  EXPECT_EQ(Run({"check", old_world_, "--json", device, "--html", device}), 0) << err_;
}

TEST_F(Program, AFolderOfMusicIsNoInstall) {
  scratch_.Write("home/media/tracks/album/song.ogg", "");
  EXPECT_EQ(Run({"check", old_world_, "--json", "home/report.json"}), 0);
  fs::remove("old/MicrosoftGame.Config");
  ExpectRefusal({"check", new_world_, "--json", "old/report.json"}, "inside the install");
}

#ifndef _WIN32  // MinGW cannot make links.
TEST_F(Program, WritesNothingWhereAnInstallsLinksLead) {
  const auto move_out = [](const fs::path& from, const fs::path& to) {
    fs::rename(from, to);
    fs::create_symlink(fs::absolute(to), from);
  };
  move_out("old/media/Tracks", "disk");
  move_out(std::string("old/") + kWaterFile, "water.orig");
  move_out("old/MicrosoftGame.Config", "config.orig");
  fs::create_symlink(fs::absolute("away"), "old/media/Expansion");
  fs::create_symlink("old/media/new.json", "dangling.json");
  fs::create_symlink("old/media/Weather", "weather");
  for (const char* output :
       {"disk/Brio/a.json", "away", "dangling.json", "absent/../weather/a.json"})
    ExpectRefusal({"check", "old", "--json", output}, "inside the install");
  for (const char* output : {"water.orig", "config.orig"})
    ExpectRefusal({"check", "old", "--json", output}, "also an input");
  ExpectRefusal({"check", "old/media/Water", "--json", "water.orig"}, "also an input");
  ExpectRefusal({"sample", "absent/../disk"}, "not a new or empty folder");
}

TEST_F(Program, WritesToAnOpenFileWhereItStands) {
  FILE* log = std::fopen("log.txt", "w");
  std::fputs("before\n", log);
  std::fflush(log);
  EXPECT_EQ(Run({"check", old_world_, "--markdown", absl::StrFormat("/dev/fd/%d", fileno(log))}),
            0);
  std::fputs("after\n", log);
  std::fclose(log);
  EXPECT_THAT(scratch_.Read("log.txt"), StartsWith("before\n## ftprove: PASS"));
  EXPECT_THAT(scratch_.Read("log.txt"), testing::EndsWith("\nafter\n"));
}
#endif

TEST_F(Program, RecordRefusesIfAFigureCannotBeMeasuredAndKeepsTheOlderFile) {
  const std::string manifest = scratch_.Read("old.json");
  fs::resize_file(old_world_, 500);
  ExpectRefusal({"record", "old", "-o", "old.json"}, "could not be measured");
  EXPECT_EQ(scratch_.Read("old.json"), manifest);
}

TEST_F(Program, UserClaimsWorkInEveryOption) {
  scratch_.Write("mine.toml",
                 "[[claim]]\nid = 'my.frames'\nconfidence = 'proven'\nstatement = 'So.'\nfield = "
                 "'frames.scale_a'\ncount = 'records'");
  EXPECT_EQ(Run({"record", "old", "-o", "mine.json", "--claims", "mine.toml"}), 0);
  EXPECT_EQ(
      Run({"check", "new", "--against", "mine.json", "--claims", "mine.toml", "--only", "my.*"}),
      3);
  EXPECT_THAT(out_, HasSubstr("records: 3 → 4 (+1)"));
  EXPECT_EQ(Run({"claims", "my.*", "--claims", "mine.toml"}), 0);
  EXPECT_THAT(out_, HasSubstr("frames.scale_a"));
}

TEST_F(Program, ClaimsPageOfTheDocsIsCurrent) {
  Run({"claims", "--markdown"});
  EXPECT_EQ(ReadWhole(FTPROVE_SOURCE_DIR "/docs/claims.md"), out_)
      << "run: ftprove claims --markdown > docs/claims.md";
}

}  // namespace
}  // namespace ftprove::test
