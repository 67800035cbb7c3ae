// The commands on GeoChunk archives and their entries.
#include "testing/archives.h"

#include <nlohmann/json.hpp>

#include "cli/progress_line.h"
#include "sample/new_layout.h"
#include "sample/placements.h"
#include "testing/program.h"

namespace ftprove::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Archives : public Program {
 protected:
  nlohmann::json Saved(const char* name) const {
    return nlohmann::json::parse(scratch_.Read(name));
  }
  std::string Entry(const char* install, const char* part) const {
    return absl::StrFormat("%s/%s:%s", install, kArchiveFile, EntryNamed(install_, part));
  }

  // Writes the install `mine`, in which one record of one entry has another value.
  void WriteWith(const char* field, double value) {
    ChangeEntry(install_, "trees_do", [&](ArchivedFile& file) {
      sample::Editor(pgeo::kFormat, file.contents).Set(field, value);
    });
    scratch_.WriteAll("mine", install_.files);
  }

  TestInstall install_{sample::InstallInMemory({.scale = 0})};
};

TEST_F(Archives, EachCommandTakesAnEntryAsAFindingNamesIt) {
  WriteWith("list_b[0].records[1].zero_0x38", 5);
  EXPECT_EQ(Run({"check", "mine", "--deep", "--only", "pgeo.record.*", "--html", "r.html"}), 1);
  const std::string entry = Entry("mine", "trees_do");
  EXPECT_THAT(out_, HasSubstr(entry.substr(5) + " @ 0x"));
  EXPECT_THAT(scratch_.Read("r.html"),
              HasSubstr("ftprove inspect " + entry.substr(5) + " --at 0x"));
  const size_t at = out_.find("@ 0x") + 2;
  EXPECT_EQ(Run({"inspect", entry, "--at", out_.substr(at, out_.find(' ', at) - at)}), 0);
  EXPECT_THAT(out_, HasSubstr("list_b[0].records[1].zero_0x38"));

  std::string as_in_list = entry;
  std::replace(as_in_list.begin() + static_cast<ptrdiff_t>(entry.find(':')), as_in_list.end(), '/',
               '\\');
  EXPECT_EQ(Run({"dump", as_in_list, "header"}), 0);
  EXPECT_THAT(out_, HasSubstr(R"("category":"TREES")"));
  EXPECT_EQ(Run({"profile", entry, "list_b.records.zero_0x38"}), 0);
  EXPECT_EQ(Run({"query", entry, "SELECT sum(zero_0x38) FROM pgeo_list_b_records", "--csv"}), 0);
  EXPECT_THAT(out_, ContainsRegex("\n5\r?\n"));
  EXPECT_EQ(Run({"check", entry, entry, "--json", "r.json"}), 1);
  EXPECT_THAT(scratch_.Read("r.json"),
              HasSubstr(R"("entry":")" + EntryNamed(install_, "trees_do")));
  EXPECT_EQ(Run({"diff", Entry("old", "trees_do"), entry}), 1);
  EXPECT_THAT(out_, HasSubstr("records[1].zero_0x38"));

  ExpectRefusal({"dump", entry + "x.pgeo"}, "it is missing");
  ExpectRefusal({"check", Entry("mine", ".pvsz")}, "is not a .pvs");
  ExpectRefusal({"check", "old", entry}, "check it on its own");
  fs::remove(std::string("mine/") + kListFile);
  ExpectRefusal({"inspect", entry}, "without ChunkContentsMiniZip0.txt");
}

TEST_F(Archives, SqlAndProfileGoThroughEveryEntryAndSayWhatTheyLack) {
  const std::string count =
      "SELECT count(DISTINCT _file), sum(list = 'a') > 0, min(y) >= 0 AND max(y) < 141 FROM "
      "placements";
  EXPECT_EQ(Run({"query", "old", count, "--csv"}), 0);
  EXPECT_THAT(out_, HasSubstr("\n7,1,1"));
  // Each side of this join leaves a file while the other is in it.
  EXPECT_EQ(Run({"query", "old",
                 "SELECT count(*) FROM pgeo_header a JOIN pgeo_header b ON a.category = b.category "
                 "WHERE a.kind = 0",
                 "--csv"}),
            0);
  EXPECT_THAT(out_, HasSubstr("\n17"));
  EXPECT_EQ(Run({"profile", "old", "header.category"}), 0);
  EXPECT_THAT(out_, HasSubstr("GRASSTEMPLATE"));

  const std::string name = EntryNamed(install_, "trees_do");
  Garble(install_, "trees_do");
  scratch_.WriteAll("mine", install_.files);
  EXPECT_EQ(Run({"query", "mine", count, "--csv"}), 3);
  EXPECT_THAT(out_, HasSubstr("\n6,1,1"));
  EXPECT_THAT(err_, HasSubstr(name));
  fs::remove(std::string("mine/") + kArchiveFile);
  EXPECT_EQ(Run({"query", "mine", count}), 3);
  EXPECT_EQ(Run({"query", "mine", "--save", "a.db"}), 0);
  EXPECT_THAT(scratch_.Read("a.db"), Not(HasSubstr("pgeo_header")));
  EXPECT_EQ(Run({"query", "old", "--save", "a.db", "--deep"}), 0);
  EXPECT_THAT(scratch_.Read("a.db"), HasSubstr(name));
}

TEST_F(Archives, AUsersClaimOnPlacementsNeedsDeepOnlyInAnInstall) {
  scratch_.Write("c.toml", R"(
[[claim]]
id = "mine.word"
confidence = "proven"
statement = "It is 512."
field = "list_b.records.unknown_0x4C"
equals = 512

[[claim]]
id = "mine.sql"
confidence = "proven"
statement = "So it is."
sql = "SELECT _file, _offset, unknown_0x4C = 512 AS holds FROM pgeo_list_b_records"
)");
  WriteWith("list_b[1].records[0].unknown_0x4C", 7);
  Run({"check", "mine", "--claims", "c.toml"});
  EXPECT_THAT(out_, HasSubstr("Your claim mine.sql was not run: it needs --deep."));
  EXPECT_EQ(Run({"check", "old", "--claims", "c.toml", "--only", "mine.*", "--deep"}), 0);
  for (const Words& target : {Words{"mine", "--deep"}, Words{Entry("mine", "trees_do")}}) {
    Words words = {"check", "--claims", "c.toml", "--only", "mine.*", "--json", "r.json"};
    words.insert(words.end(), target.begin(), target.end());
    Run(words);
    const nlohmann::json claims = Saved("r.json")["claims"];
    ASSERT_EQ(claims.size(), 2U);
    for (const nlohmann::json& claim : claims) {
      EXPECT_EQ(claim["finding_count"], 1);
      EXPECT_EQ(claim["findings"][0]["entry"], EntryNamed(install_, "trees_do"));
    }
  }
}

TEST_F(Archives, PatchDayListsTheEntriesThatDiffer) {
  EXPECT_EQ(Run({"accept", "old", "--deep"}), 0);
  EXPECT_EQ(Run({"check", "old", "--deep"}), 0);
  EXPECT_EQ(Run({"check", "old"}), 0);
  EXPECT_EQ(Run({"check", "new", "--deep", "--json", "r.json"}), 1);
  const nlohmann::json entries = Saved("r.json")["changes"]["entries"].back();
  EXPECT_EQ(entries["file"], kArchiveFile);
  EXPECT_EQ(entries["changed"], nlohmann::json{EntryNamed(install_, "trees_do")});
  EXPECT_EQ(entries["removed"], nlohmann::json{EntryNamed(install_, "trees_ulc")});
  EXPECT_THAT(
      out_, ContainsRegex("added +media/Tracks/Brio/GeoChunk0.minizip:tracks/.*trees_ulc_7.pgeo"));

  // Packing is no change, and nor is the order of the entries.
  std::vector<ArchivedFile> files = EntriesOf(install_);
  std::ranges::reverse(files);
  files[0].method = pgzp::kDeflate;
  SetEntries(install_, files);
  WriteWith("list_b[0].records[0].unknown_0x4C", 7);
  EXPECT_EQ(Run({"check", "mine", "--deep", "--only", "pgeo.layout", "--json", "r.json"}), 3);
  EXPECT_EQ(Saved("r.json")["changes"]["entries"],
            nlohmann::json::array({{{"file", kArchiveFile},
                                    {"added", Words()},
                                    {"removed", Words()},
                                    {"changed", {EntryNamed(install_, "trees_do")}}}}));
  EXPECT_THAT(out_, HasSubstr("compared by size alone"));
}

TEST_F(Archives, AnEntryOfTheSameSizeIsNeverTakenToBeTheSame) {
  ChangeEntry(install_, "trees_so",
              [](ArchivedFile& file) { file.contents[4] ^= 1; });  // It is stored.
  scratch_.WriteAll("mine", install_.files);
  EXPECT_EQ(Run({"diff", "old", "mine", "--deep", "--only", "pvs.layout"}), 3);
  EXPECT_THAT(out_, HasSubstr("changed  " + Entry("", "trees_so").substr(1)));
  EXPECT_EQ(Run({"diff", "old", "old", "--deep"}), 0);
  Run({"accept", "old"});
  EXPECT_EQ(Run({"check", "mine", "--deep", "--only", "pgeo.layout"}), 3);
  EXPECT_THAT(out_, HasSubstr("the snapshot was saved without --deep"));
}

TEST_F(Archives, ASnapshotHasTheirDirectoriesAndKeepsItsDigestsWhenItIsAcceptedAgain) {
  Run({"accept", "old", "--deep"});
  const nlohmann::json name = Saved("baseline.json")["snapshot"];
  const std::string snapshot = "snapshots/" + name["file"].get<std::string>();
  EXPECT_EQ(Run({"accept", snapshot}), 0);
  EXPECT_EQ(Saved("baseline.json")["snapshot"], name);
  EXPECT_EQ(Run({"check", snapshot, "--deep", "--no-project", "--only", "pgzp.entry.folder"}), 0);
  EXPECT_EQ(Run({"check", snapshot, "--deep", "--no-project", "--only", "pgeo.layout"}), 3);
  EXPECT_THAT(out_, HasSubstr("a snapshot has its directory, and not its entries"));
  EXPECT_EQ(Run({"diff", snapshot, "old", "--deep"}), 0);
}

TEST_F(Archives, LayoutWorksOutANewFieldInTheRecordsOfAnEntry) {
  ChangeEntry(install_, "trees_do", [](ArchivedFile& file) {
    file.contents = WritePlacements(sample::RandomPlacements(0, 40, 1));
  });
  scratch_.WriteAll("before", install_.files);
  ChangeEntry(install_, "trees_do", [](ArchivedFile& file) {
    file.contents = sample::ReplaceEach(
        file.contents, sample::PlacesOf(pgeo::kFormat, file.contents, "list_b.records.flags"),
        [](Bytes old) { return sample::Writer().Put(0x12345678).Raw(old).bytes; });
  });
  scratch_.WriteAll("mine", install_.files);
  EXPECT_EQ(Run({"layout", Entry("mine", "trees_do"), "--like", Entry("before", "trees_do"), "-o",
                 "l.toml"}),
            0);
  EXPECT_THAT(out_,
              testing::AllOf(HasSubstr("insert = \"list_b.records."), Not(HasSubstr("\nversion"))));
  EXPECT_EQ(Run({"check", "mine", "--deep", "--only", "pgeo.record.*", "--layout", "l.toml"}), 0);
  scratch_.Write("l.toml", "format = 'pgeo'\nversion = 15");
  ExpectRefusal({"check", "mine", "--layout", "l.toml"}, "line 2");
  ExpectRefusal({"check", "mine", "--assume-version", "pgeo:2=1"}, "no version to assume");
}

TEST_F(Archives, TheProgressBarShowsBytesAndTheTimeLeft) {
  EXPECT_EQ(cli::BytesProgressText(25'000'000'000, 100'000'000'000, 30),
            "[#####---------------] 25.0 of 100.0 GB, 1:30 left");
  EXPECT_EQ(cli::BytesProgressText(0, 2'500'000, 1), "[--------------------] 0.0 of 2.5 MB");
  Run({"check", "old", "--deep", "--only", "pgeo.layout"}, true);
  EXPECT_THAT(err_, HasSubstr("\rArchives: [####################]"));
}

}  // namespace
}  // namespace ftprove::test
