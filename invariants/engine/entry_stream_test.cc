// What a run does with the entries of a track's archives.
#include <gmock/gmock.h>

#include "invariants/claims/pgeo/pgeo_type.h"
#include "invariants/user/layout_parser.h"
#include "sample/new_layout.h"
#include "sample/placements.h"
#include "testing/archives.h"
#include "testing/counting_source.h"
#include "testing/earned_status.h"
#include "testing/scratch.h"

namespace ftprove::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

void SpoilRecord(ArchivedFile& file) {
  sample::Editor(pgeo::kFormat, file.contents).Set("list_b[0].records[1].zero_0x38", 1);
}

// How many bytes of archive 0 a run reads.
uint64_t BytesRead(const TestInstall& install, const RunOptions& options) {
  uint64_t count = 0;
  Listing listing = install.AsListing();
  std::ranges::find(listing.files, kArchiveFile, &FoundFile::path)->open = [&]() -> OpenedSource {
    return std::make_unique<CountingSource>(install.files.at(kArchiveFile), count);
  };
  EXPECT_TRUE(RunClaims(BuiltIn(), listing, options).ok());
  return count;
}

TEST(Entries, AreReadOnlyAsFarAsTheSelectedClaimsNeed) {
  TestInstall install = TestInstall::WithArchives();
  std::vector<ArchivedFile> entries = EntriesOf(install);
  entries.push_back({1, 1, "large.phys", pgzp::kStored, sample::FileBytes(100'000)});
  SetEntries(install, entries);
  const pgzp::Directory directory = DirectoryOf(install);
  const uint64_t head = pgzp::Header::kSize + directory.bytes.size();
  std::map<uint32_t, uint64_t> packed;  // By type.
  for (uint32_t index = 0; index < entries.size(); ++index)
    packed[entries[index].type] += directory.Locate(index)->packed_size;
  const auto only = [&](const char* glob) {
    return BytesRead(install, {.selection = {.only = {glob}}, .deep = true});
  };
  EXPECT_EQ(BytesRead(install, {}), 0U);
  EXPECT_EQ(only("track.pgeo.cell-path"), 0U);
  EXPECT_EQ(only("pgzp.header"), head);
  EXPECT_EQ(only("pgeo.layout"), head + packed[0]);
  EXPECT_EQ(only("model.*"), head + packed[4]);
  EXPECT_LT(only("track.entry.bundles"), head + packed[0] + packed[4] + 1000);
  EXPECT_GT(BytesRead(install, {.deep = true, .entry_digests = EntryDigests::kAll}), 100'000U);
}

TEST(Entries, WithoutDeepNoneOfTheirClaimsIsInTheResult) {
  TestInstall install = TestInstall::WithArchives();
  install.files["media/loose.pgeo"] = {1};
  const Result result = RunClaims(BuiltIn(), install.AsListing(), {}).value();
  EXPECT_EQ(result.claims.size(), TestInstall().Run().claims.size());
  EXPECT_THAT(result.left_out, ElementsAre(testing::Field(&LeftOut::count, 106)));
  EXPECT_THAT(
      RunClaims(BuiltIn(), install.AsListing(), {.selection = {.only = {"pvs.*", "pgeo.*"}}})
          .status()
          .ToString(),
      HasSubstr("--only 'pgeo.*' needs --deep"));
}

TEST(Entries, AFindingNamesItsEntryAndCountsInTheUnpackedBytes) {
  TestInstall install = TestInstall::WithArchives();
  size_t offset = 0;
  ChangeEntry(install, "trees_do", [&](ArchivedFile& file) {
    SpoilRecord(file);
    offset =
        sample::Editor(pgeo::kFormat, file.contents).OffsetOf("list_b[0].records[1].zero_0x38");
  });
  const ListedFinding finding = ClaimOf(install.Run(), "pgeo.record.zeros").findings.at(0);
  EXPECT_EQ(finding.file, kArchiveFile);
  EXPECT_THAT(finding.entry,
              testing::MatchesRegex("tracks/brio/scene/proc/cellsize/.*_trees_do_0.pgeo"));
  EXPECT_EQ(finding.offset, offset);
  EXPECT_EQ(finding.record, "Shape_000000_3D");
}

TEST(Entries, OfOneNameAreToldApartByTheirNumbers) {
  TestInstall install = TestInstall::WithArchives();
  std::vector<ArchivedFile> entries = EntriesOf(install);
  entries.push_back(entries[IndexOfEntry(entries, "trees_do")]);
  entries.back().id = 99;
  SpoilRecord(entries.back());
  SetEntries(install, entries);
  EXPECT_EQ(ClaimOf(install.Run(), "pgeo.record.zeros").findings.at(0).entry,
            "#15/" + EntryNamed(install, "trees_do"));
}

TEST(Entries, ADamagedOneCostsOnlyItself) {
  TestInstall install = TestInstall::WithArchives();
  const Result before = install.Run();
  ChangeEntry(install, "trees_do", SpoilRecord);
  const std::string name = EntryNamed(install, "trees_ulc");
  Garble(install, "trees_ulc");
  const Result result = install.Run();
  EXPECT_EQ(IdsWith(result, Status::kBroken), (Ids{"pgeo.record.zeros", "pgzp.entry.unpacks"}));
  EXPECT_EQ(ClaimOf(result, "pgzp.entry.unpacks").findings.at(0).entry, name);
  EXPECT_THAT(ClaimOf(result, "pgeo.census.files").unchecked_reasons,
              ElementsAre(HasSubstr(name + ": it is no LZ4 block")));
  EXPECT_EQ(ClaimOf(result, "pgeo.kind").files_examined, 6U);
  EXPECT_EQ(HoldingOnFewerRecords(before, result), Ids());

  install = TestInstall::WithArchives();
  Garble(install, ".modelbin");
  const Result without_model = install.Run();
  EXPECT_EQ(ClaimOf(without_model, "pgeo.layout").status, Status::kHolds);
  for (const char* id : {"track.entry.bundles", "model.layout", "track.instance.band-level"})
    EXPECT_EQ(ClaimOf(without_model, id).status, Status::kUnchecked) << id;
}

TEST(Entries, NothingHoldsOnLessWhereverAnArchiveIsCutOrFailsToRead) {
  const TestInstall clean = TestInstall::WithArchives();
  const Result before = clean.Run({.digests = false});
  const uint64_t end = DirectoryOf(clean).StartOf(DirectoryOf(clean).entry_count()).value();
  for (size_t size = 0; size < end; size += 397) {
    TestInstall cut = clean;
    cut.files.at(kArchiveFile).resize(size);
    const Result result = cut.Run({.digests = false});
    EXPECT_EQ(IdsWith(result, Status::kBroken), Ids{"pgzp.layout"}) << size;
    EXPECT_EQ(HoldingOnFewerRecords(before, result), Ids()) << size;

    TestInstall failing = clean;
    failing.faults[kArchiveFile] = {
        size % 2 == 0 ? ReadFault::kFailsAtOffset : ReadFault::kChangesMeanwhile, size};
    const Result failed = failing.Run({.digests = false});
    EXPECT_EQ(IdsWith(failed, Status::kBroken), Ids()) << size;
    EXPECT_THAT(IdsWith(failed, Status::kUnchecked),
                testing::IsSupersetOf({"pgeo.layout", "pgzp.tail"}))
        << size;
  }
}

TEST(Entries, AreUncheckedWithoutTheirArchiveOrItsIndex) {
  for (const char* path : {kArchiveFile, kMapFile, kListFile}) {
    TestInstall install = TestInstall::WithArchives();
    install.files.erase(path);
    const Result result = install.Run();
    EXPECT_EQ(IdsWith(result, Status::kBroken), Ids()) << path;
    for (const char* id : {"pgeo.layout", "pgzp.entry.unpacks", "track.archive.companions"})
      EXPECT_THAT(ClaimOf(result, id).unchecked_reasons, Contains(HasSubstr("it is missing")))
          << path;
    EXPECT_EQ(ClaimOf(result, "pgzp.header").status == Status::kHolds,
              path != std::string_view(kArchiveFile));
  }
  TestInstall install = TestInstall::WithArchives();
  install.files["media/Tracks/Brio/GeoChunk7.minizip"] = install.files[kArchiveFile];
  const Result result = install.Run();
  EXPECT_THAT(ClaimOf(result, "pgeo.layout").unchecked_reasons,
              ElementsAre(HasSubstr("without ChunkMap7.dat")));
  EXPECT_EQ(ClaimOf(result, "track.chunk-index.unique").status, Status::kHolds);
}

TEST(Entries, AreNotHeldAgainstLibrariesThatAreUnreadOrDouble) {
  TestInstall install = TestInstall::WithArchives();
  install.files.at(kLibraryFile).resize(9);
  Result result = install.Run();
  for (const char* id : {"track.pgeo.library", "track.pgeo.sources", "track.census.pgeo-templates"})
    EXPECT_EQ(ClaimOf(result, id).status, Status::kUnchecked) << id;
  EXPECT_EQ(ClaimOf(result, "track.pgeo.frame-range").status, Status::kHolds);

  install = TestInstall::WithArchives();
  install.files[std::string(ParentOf(kLibraryFile)) + "/again.plib"] = install.files[kLibraryFile];
  result = install.Run();
  EXPECT_EQ(ClaimOf(result, "track.pgeo.library").status, Status::kHolds);
  EXPECT_THAT(ClaimOf(result, "track.pgeo.sources").unchecked_reasons,
              ElementsAre(HasSubstr("winter has several libraries")));
}

TEST(Entries, GiveTheSameResultOnAnyNumberOfThreads) {
  TestInstall install = TestInstall::WithArchives();
  std::vector<ArchivedFile> entries = EntriesOf(install);
  const size_t first = IndexOfEntry(entries, "trees_do");
  for (uint32_t id = 7; id < 1500; ++id) {
    ArchivedFile& copy = entries.emplace_back(ArchivedFile(entries[first + id % 7]));
    copy.id = id;
    copy.name.insert(copy.name.size() - 5, "_" + std::to_string(id));
    if (id % 70 == 0) SpoilRecord(copy);
    if (id % 70 == 7)
      sample::Editor(pgeo::kFormat, copy.contents).Set("list_b[0].records[0].frame", 9);
  }
  SetEntries(install, entries);
  const auto summary = [&](unsigned jobs) {
    uint64_t left = 1;
    const Result result =
        install.Run({.max_findings = 3,
                     .jobs = jobs,
                     .entry_progress = [&](uint64_t done, uint64_t total) { left = total - done; },
                     .entry_digests = EntryDigests::kAll});
    EXPECT_EQ(left, 0U);
    EXPECT_EQ(ClaimOf(result, "pgeo.record.zeros").finding_count, 21U);
    EXPECT_EQ(ClaimOf(result, "track.pgeo.frame-range").finding_count, 22U);
    std::string text = CorpusManifestToJson(CorpusManifestOf(result));
    for (const ClaimResult& claim : result.claims) {
      absl::StrAppendFormat(&text, "%d %d %d", claim.files_examined, claim.records_examined,
                            claim.findings_digest);
      for (const ListedFinding& finding : claim.findings) text += finding.entry + finding.message;
    }
    return std::pair(text, result.inventory.deep_archives->at(0).entry_digests);
  };
  EXPECT_EQ(summary(1), summary(3));
}

TEST(Entries, AreReadPast4GiB) {
  constexpr uint64_t kGap = uint64_t{5} << 30;  // A hole, so it takes no room.
  TestInstall install = TestInstall::WithArchives();
  ChangeEntry(install, "trees_do", SpoilRecord);
  install.files.at(kArchiveFile).back() = 1;
  const Scratch scratch;
  const fs::path game = scratch.WriteAll("game", install.files);
  const auto [head, data] = WithGap(install, kGap);
  scratch.WriteWithHole(std::string("game/") + kArchiveFile, head, kGap, data);
  const Result result = RunOnDisk({&game, 1}, {.deep = true}).value();
  EXPECT_EQ(IdsWith(result, Status::kBroken),
            (Ids{"pgeo.record.zeros", "pgzp.data.start", "pgzp.tail"}));
  EXPECT_EQ(IdsWith(result, Status::kUnchecked), Ids());
  EXPECT_EQ(ClaimOf(result, "pgzp.tail").findings.at(0).offset,
            kGap + install.files[kArchiveFile].size() - 1);
}

TEST(Entries, AreReadUnderALayoutFile) {
  TestInstall install = TestInstall::WithArchives();
  std::vector<ArchivedFile> entries = EntriesOf(install);
  for (ArchivedFile& entry : entries) {
    if (entry.type != 0) continue;
    entry.contents = sample::ReplaceEach(
        entry.contents, sample::PlacesOf(pgeo::kFormat, entry.contents, "header.category"),
        [](Bytes old) { return sample::Writer().Put(77).Raw(old).bytes; });
  }
  SetEntries(install, entries);
  EXPECT_THAT(install.Run().notes, Contains(HasSubstr(".pgeo, `ftprove layout` on that file")));
  const LayoutFile layout =
      ParseLayoutFile(
          "format = 'pgeo'\n[[change]]\ninsert = 'header.extra'\ntype = 'u32'\nbefore = 'category'")
          .value();
  const Result result = install.Run({.assumed = {{}, {&layout, 1}}});
  EXPECT_EQ(IdsWith(result, Status::kHolds).size(), result.claims.size());
  EXPECT_EQ(result.layouts.at(0).files, 7U);
}

TEST(Placements, ALooseFileNeedsNoOptionAndGetsItsStyleFromItsName) {
  for (uint32_t number = 0; number < sample::kPlacementKinds; ++number) {
    const sample::Placements placements = sample::RandomPlacements(number, 3, 5);
    const Result result = RunLoose(placements.stem + ".PGEO", WritePlacements(placements));
    EXPECT_EQ(IdsWith(result, Status::kHolds).size(), 22U) << placements.stem;
  }
  sample::Placements smashables = sample::RandomPlacements(0, 3, 5);
  EXPECT_EQ(IdsWith(RunLoose("a_so.pgeo", WritePlacements(smashables)), Status::kBroken),
            Ids{"pgeo.lists.shape"});
  smashables.category = "SMASHABLES";
  EXPECT_THAT(IdsWith(RunLoose("a_so.pgeo", WritePlacements(smashables)), Status::kBroken),
              Contains("pgeo.table.sides"));
  EXPECT_EQ(StyleOf("so/c125_trees_rt_1_ULC__tag_do_not_pass_.pgeo"), Style::kUlc);
  EXPECT_EQ(StyleOf("a_do/c300_cwdspline_dodo.do.pgeo"), Style::kNone);
}

// Each value is worked out from the two files below and the sample's libraries.
TEST(Placements, FiguresCountBothListsAndTheSeasonsThatShowAFile) {
  TestInstall install = TestInstall::WithArchives();
  install.Edit(kLibraryFile).Duplicate("templates[0]");
  std::vector<ArchivedFile> entries = EntriesOf(install);
  std::erase_if(entries, [](const ArchivedFile& entry) { return entry.type == 0; });
  const sample::PlacedBlock known{
      "Shape_000000_3D", {{0, 1, 99.5F}, {100, 1, 0}, {5, 1, -1}}, true, {1, 2}};
  const sample::PlacedBlock unknown{"other_3D", {{1, 1, 1}}, false, {1}};
  sample::Placements trees{"", "", 0, "TREES", "", 0x33, {known}, {known}};
  sample::Placements grass{"", "", 0, "GRASSTEMPLATE", "", 0x77, {}, {unknown, unknown}};
  entries.push_back({0, 0, R"(cellsize\100\0_0\a_ulc.pgeo)", pgzp::kLz4, WritePlacements(trees)});
  entries.push_back({0, 1, R"(cellsize\50\0_0\a_do.pgeo)", pgzp::kDeflate, WritePlacements(grass)});
  SetEntries(install, entries);
  const Result result = install.Run();
  const auto expect = [&](const char* id, const std::map<std::string, double>& expected) {
    std::map<std::string, double> found;
    for (const Figure& figure : ClaimOf(result, id).figures) {
      if (figure.found && figure.found != Value(0.0))
        found[figure.name] = std::get<double>(*figure.found);
    }
    EXPECT_EQ(found, expected) << id;
  };
  expect("pgeo.census.files",
         {{"files", 2}, {"files of kind 0", 2}, {"blocks", 4}, {"records", 8}});
  expect("pgeo.census.cell-sizes", {{"files of cell size 100", 1}, {"files of cell size 50", 1}});
  expect("pgeo.census.masks", {{"files of mask 0x33", 1},
                               {"records of mask 0x33", 6},
                               {"files of mask 0x77", 1},
                               {"records of mask 0x77", 2}});
  expect("pgeo.census.sources", {{"sources", 6}});
  expect("pgeo.census.curves",
         {{"blocks with curves", 2}, {"real curves", 4}, {"no-curve markers", 2}});
  expect("pgeo.census.outside-cell", {{"records outside their cell", 4}});
  expect("track.census.pgeo-templates", {{"record-seasons", 14},
                                         {"record-seasons that name one template", 6},
                                         {"record-seasons that name several", 6},
                                         {"block names of several", 1},
                                         {"record-seasons that name none", 2},
                                         {"block names of none", 1},
                                         {"source-seasons", 10}});
  expect("track.census.pgeo-models", {{"paths", 18}, {"shipped paths", 18}});
  expect("pgeo.census.grass", {{"records", 2},
                               {"blocks", 2},
                               {"names", 1},
                               {"names that spring lacks", 1},
                               {"names that summer lacks", 1},
                               {"names that autumn lacks", 1},
                               {"names that winter lacks", 1}});
}

}  // namespace
}  // namespace ftprove::test
