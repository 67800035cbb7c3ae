// accept, the project folder, and diff of files.
#include <nlohmann/json.hpp>

#include "files/disk.h"
#include "testing/program.h"

namespace ftprove::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class PatchDay : public Program {
 protected:
  static Words Snapshots() {
    Words names;
    for (const DiskEntry& entry : ListFolder("snapshots").entries) {
      if (entry.path.filename() != ".gitignore")
        names.push_back("snapshots/" + TextOf(entry.path.filename()));
    }
    return names;
  }

  void Edit(const std::string& path, const char* field, double value) const {
    const std::string text = scratch_.Read(path);
    sample::FileBytes bytes(text.begin(), text.end());
    sample::Editor(FormatOfFile(path), bytes).Set(field, value);
    scratch_.Write(path, bytes);
  }

  const std::string old_skies_ = std::string("old/") + kSkiesFile;
};

TEST_F(PatchDay, IsAcceptAndThenCheck) {
  scratch_.Write("snapshots/.gitignore", "mine");
  EXPECT_EQ(Run({"accept", "old"}), 0);
  EXPECT_THAT(scratch_.Read("snapshots/.gitignore"),
              testing::AllOf(StartsWith("mine\n"), HasSubstr("\n*.zip\n")));
  EXPECT_EQ(Run({"check", "old"}), 0);
  EXPECT_THAT(out_, HasSubstr("The baseline is baseline.json, of build synthetic-1. Records are "
                              "compared with " +
                              Snapshots().at(0)));
  fs::remove_all("old");
  EXPECT_EQ(Run({"check", "new"}), 1);
  for (const char* name :
       {"added    Sky Forte_Typhoon_01", "added    Sakura_Blossom_3D",
        "added    kite_Instance1 at (1500, 140, -200)", "at (1200, 80, -300)",
        "media/Audio/kei_truck.bank", "make it the baseline: ftprove accept new\n",
        "kei_truck.zip:synthetic/body/ (2 entries)"})
    EXPECT_THAT(out_, HasSubstr(name));
  EXPECT_EQ(Run({"accept", "new"}), 0);
  EXPECT_THAT(out_, ContainsRegex("Accepted as broken.*pvs.transform.zero"));
  EXPECT_THAT(out_, HasSubstr("earlier baseline: ftprove accept snapshots/build-synthetic-1-"));
  EXPECT_EQ(Run({"check", "new"}), 0);
}

TEST_F(PatchDay, AChangedValueNeedsALookButOnlyBesideTheSnapshot) {
  Run({"accept", "old"});
  Edit(old_skies_, "groups[1].unknown_0x06", 7.5);
  for (const char* only : {"*", "pvs.layout"}) {
    EXPECT_EQ(Run({"check", "old", "--only", only, "--json", "r.json", "--junit", "r.xml"}), 3);
    EXPECT_EQ(nlohmann::json::parse(scratch_.Read("r.json"))["changes"]["listed"][0],
              nlohmann::json::parse(R"({"file": "media/TimeOfDay/TimeOfDay_Brio.ppr",
        "section": "groups", "change": "changed", "name": "Sky Forte_Summer_01", "old_index": 1,
        "new_index": 1, "fields": [{"field": "unknown_0x06", "old": 1440, "new": 7.5}]})"));
    EXPECT_THAT(scratch_.Read("r.xml"), HasSubstr("failures=\"1\""));
  }
  fs::remove_all("snapshots");
  EXPECT_EQ(Run({"check", "old"}), 0);
  EXPECT_THAT(out_, HasSubstr("Records are not compared, because snapshots/build-synthetic-1-"));
  EXPECT_EQ(Run({"check", "new"}), 1);
}

TEST_F(PatchDay, NoSnapshotIsEverReplaced) {
  Run({"accept", "old", "--jobs", "1"});
  const std::string first = Snapshots().at(0);
  const std::string baseline = scratch_.Read("baseline.json");
  for (const std::string& source : {std::string("old"), first}) {
    EXPECT_EQ(Run({"accept", source, "--jobs", "3"}), 0);
    EXPECT_EQ(Snapshots().size(), 1U);
    EXPECT_EQ(scratch_.Read("baseline.json"), baseline);
  }
  scratch_.Write(first, "damaged");
  ExpectRefusal({"check", "old"}, "it is not a snapshot");
  EXPECT_EQ(Run({"accept", "old"}), 0);
  EXPECT_EQ(Run({"check", "old"}), 0);
  Edit(old_skies_, "groups[1].unknown_0x06", 7.5);
  EXPECT_EQ(Run({"accept", "old"}), 0);
  EXPECT_EQ(Snapshots().size(), 3U);
  EXPECT_EQ(scratch_.Read(first), "damaged");
}

TEST_F(PatchDay, AnAcceptThatFailsLeavesTheBaseline) {
  Run({"accept", "old"});
  const std::string baseline = scratch_.Read("baseline.json");
  fs::rename("snapshots", "kept");
  scratch_.Write("snapshots", "in the way");
  ExpectRefusal({"accept", "new"}, "cannot write snapshots");
  EXPECT_EQ(scratch_.Read("baseline.json"), baseline);
  scratch_.Write("baseline.json", "my notes");
  ExpectRefusal({"accept", "new"}, "move or delete it first");
  EXPECT_EQ(scratch_.Read("baseline.json"), "my notes");
  fs::current_path("old");
  ExpectRefusal({"accept", "../new"}, "inside the install");
  EXPECT_FALSE(fs::exists("snapshots"));
}

TEST_F(PatchDay, AcceptSaysWhatItCouldNotSave) {
  scratch_.Write("old/media/junk.zip", "junk");
  EXPECT_EQ(Run({"accept", "old"}), 3);
  EXPECT_THAT(out_, HasSubstr("media/junk.zip: it cannot be listed"));
  EXPECT_EQ(Run({"check", "old"}), 3);
}

TEST_F(PatchDay, DuringAnUpdateAcceptSavesUnderANameThatSaysSo) {
  const std::string game = "steamapps/common/ForzaHorizon6";
  fs::create_directories("steamapps/common");
  fs::rename("old", game);
  scratch_.Write("steamapps/appmanifest_2483190.acf", R"("StateFlags" "1026" "buildid" "7")");
  EXPECT_EQ(Run({"accept", game}), 0);
  EXPECT_THAT(Snapshots().at(0), StartsWith("snapshots/unfinished-update-"));
  EXPECT_EQ(Run({"check", Snapshots().at(0), "--no-project"}), 3);
  EXPECT_THAT(out_, HasSubstr("0 of 141 claims hold"));
  EXPECT_EQ(Run({"check", "new"}), 1);
  EXPECT_THAT(out_, HasSubstr("Forte_Typhoon_01"));
  EXPECT_THAT(out_, HasSubstr("added    media/Cars/range_new/kei_truck.zip"));
}

TEST_F(PatchDay, EveryCommandTakesASnapshotForAnInstall) {
  Run({"accept", "old"});
  fs::copy(Snapshots().at(0), "copy.zip");
  EXPECT_EQ(Run({"record", "copy.zip", "-o", "again.json"}), 0);
  EXPECT_EQ(scratch_.Read("again.json"), scratch_.Read("old.json"));
  EXPECT_EQ(Run({"check", "copy.zip"}), 0);
  EXPECT_EQ(Run({"profile", "copy.zip", "instances.frame"}), 0);
  EXPECT_EQ(Run({"diff", "copy.zip", "old"}), 0);
  EXPECT_EQ(Run({"diff", "copy.zip", "new"}), 1);
  ExpectRefusal({"check", "copy.zip", old_world_}, "check it on its own");
  scratch_.Write("cut.zip", scratch_.Read("copy.zip").substr(0, 999));
  ExpectRefusal({"check", "cut.zip"}, "cut.zip: the snapshot is cut short");
  const std::string car = std::string("old/") + kZipFile;
  EXPECT_EQ(Run({"check", car}), 0);
  for (const Words& words : {Words{"accept", car}, Words{"diff", car, "old"}})
    ExpectRefusal(words, "a zip, but not a snapshot");
}

TEST_F(PatchDay, OnlyItsOwnSnapshotGoesWithABaseline) {
  Run({"accept", "new"});
  const std::string other = scratch_.Read(Snapshots().at(0));
  fs::remove_all("snapshots");
  Run({"accept", "old"});
  scratch_.Write(Snapshots().at(0), other);
  ExpectRefusal({"check", "old"}, "is not the snapshot that baseline.json was accepted with");
  std::string baseline = scratch_.Read("baseline.json");
  scratch_.Write("baseline.json", baseline.insert(baseline.find("build-synthetic"), "../"));
  ExpectRefusal({"check", "old"}, "no plain file name");
}

TEST_F(PatchDay, ABaselineIsOnlyImpliedIfAcceptWroteIt) {
  EXPECT_EQ(Run({"check", "new", "--json", "baseline.json"}), 1);
  EXPECT_EQ(Run({"check", "new", "--json", "baseline.json"}), 1);
  EXPECT_THAT(out_, HasSubstr("baseline.json was not used"));
  EXPECT_EQ(Run({"accept", "new"}), 0);
  ExpectRefusal({"check", "new", "--json", "baseline.json"}, "also an input");
  EXPECT_EQ(Run({"check", "new", "--no-project"}), 1);
  EXPECT_EQ(Run({"check", new_world_}), 1);
  fs::create_directory("elsewhere");
  fs::current_path("elsewhere");
  EXPECT_EQ(Run({"check", "../old", "--baseline", "../baseline.json"}), 3);
  EXPECT_THAT(out_, HasSubstr("removed  Sky Forte_Typhoon_01"));
}

TEST_F(PatchDay, TheProjectFileGivesDefaultsAndTheCommandLineWins) {
  scratch_.Write("mine.toml",
                 "[[claim]]\nid = 'my.claim'\nconfidence = 'proven'\nstatement = 'S.'\n"
                 "field = 'cells.level'\nmax = 3\n");
  scratch_.Write(
      "ftprove.toml",
      "\xEF\xBB\xBFinstall = 'new'\r\nclaims = ['mine.toml']\r\n"
      "assume-version = ['ppr:4=3', 'plib:39=38']\r\n[known-broken]\r\n"
      "pvs.transform.zero = 'a flag'\r\n'pvs.instance.frame-range' = 'from the file'\r\n");
  EXPECT_EQ(Run({"check", "--claims", "./mine.toml", "--assume-version", "ppr:5=3",
                 "--known-broken", "pvs.instance.frame-range=typed"}),
            3);
  for (const char* part : {"142 claims hold in build synthetic-2", "a flag", "typed", "ppr:5=3",
                           "plib:39=38", "Default options come from ftprove.toml."})
    EXPECT_THAT(out_, HasSubstr(part));
  EXPECT_THAT(out_, Not(testing::AnyOf(HasSubstr("ppr:4=3"), HasSubstr("from the file"))));
  Run({"check", "old"});
  EXPECT_THAT(out_, HasSubstr("in build synthetic-1"));
  ExpectRefusal({"check", "--json", "ftprove.toml"}, "also an input");
  EXPECT_EQ(Run({"check", "new", "--no-project"}), 1);
}

TEST_F(PatchDay, AMistakeInTheProjectFileNamesItsCause) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"\ninstal = 'old'",
            R"(ftprove.toml: line 2: there is no key "instal"; the nearest is install)"},
           {"install = 3", "line 1: expected some text"},
           {R"(install = "D:\Games")", "single quotes"},
           {R"(install = "D:\temp")", "single quotes"},
           {"assume-version = 'pvs'", "ftprove.toml: --assume-version pvs"},
           {"known-broken = ['pvs.layout']", "expected a table"},
           {"[known-broken]\n'pvs.layuot' = 'x'",
            "ftprove.toml: there is no claim 'pvs.layuot'"}}) {
    scratch_.Write("FTProve.toml", text);
    ExpectRefusal({"check", "old"}, cause);
  }
  scratch_.Write("FTProve.toml", "install = 'old/media/Water'");
  ExpectRefusal({"check"}, "ftprove.toml: old/media/Water is not an install");
}

TEST_F(PatchDay, TheSnapshotIsReadWithTheVersionThatItWasAcceptedWith) {
  Edit(old_skies_, "header.version", 4);
  Run({"accept", "old", "--assume-version", "ppr:4=3"});
  const std::string text = scratch_.Read(old_skies_);
  scratch_.Write(old_skies_, "\5" + text.substr(1));
  EXPECT_EQ(Run({"check", "old", "--assume-version", "ppr:5=3"}), 3);
  EXPECT_THAT(out_, HasSubstr("header: version 4 → 5"));
  EXPECT_THAT(out_, Not(HasSubstr("not compared")));
}

TEST_F(PatchDay, DiffOfFilesExitsByWhatDiffersAndWhatNewlyBreaks) {
  fs::copy(old_world_, "world.pvs.bak");
  EXPECT_EQ(Run({"diff", "world.pvs.bak", old_world_}), 0);
  EXPECT_EQ(Run({"diff", old_world_, new_world_}), 1);
  EXPECT_EQ(Run({"diff", new_world_, old_world_}), 3);
  fs::copy(new_world_, "other.pvs");
  EXPECT_EQ(Run({"diff", "other.pvs", new_world_}), 0);
  Edit(new_world_, "transforms[2].zero", 1);
  EXPECT_EQ(Run({"diff", "other.pvs", new_world_}), 3);
  EXPECT_EQ(Run({"diff", "old/media/Water", "new/media/Water"}), 0);
  EXPECT_EQ(Run({"diff", "old/media/Cars", "new/media/Cars"}), 3);

  sample::PropertyFile file = sample::BrioProperties(0, 1);
  scratch_.Write("a.ppr", WriteProperties(file));
  std::swap(file.groups[2], file.groups[5]);
  scratch_.Write("b.ppr", WriteProperties(file));
  EXPECT_EQ(Run({"diff", "a.ppr", "b.ppr"}), 0);
  EXPECT_THAT(out_, HasSubstr("the same records, in another order"));
}

TEST_F(PatchDay, DiffRefusesThingsOfTwoKinds) {
  ExpectRefusal({"diff", old_world_, old_skies_}, "different formats");
  ExpectRefusal({"diff", old_world_, "new"}, "give two of a kind");
  ExpectRefusal({"diff", "old", "new/media/Water"}, "give two of a kind");
  ExpectRefusal({"diff", "old.json", "new"}, "check --baseline");
  ExpectRefusal({"diff", "old", "absent"}, "absent");
  ExpectRefusal({"diff", "old", "new", "--json", "old/media/r.json"}, "inside the install");
}

}  // namespace
}  // namespace ftprove::test
