// The targets for snapshots, and for the matching of records.
#include "files/zip_archive.h"
#include "fuzz/mutator.h"
#include "fuzz/report_properties.h"
#include "fuzz/targets.h"
#include "sample/chunks.h"
#include "sample/companions.h"
#include "snapshots/snapshot.h"
#include "testing/archives.h"
#include "testing/compared.h"
#include "testing/small_files.h"
#include "testing/test_install.h"

namespace ftprove::fuzz {
namespace {

using sample::FileBytes;

// Of a few files, so that its index is short.
const FileBytes& SmallSnapshot() {
  static const FileBytes kZip = [] {
    test::TestInstall install;
    std::erase_if(install.files, [](const auto& file) {
      return file.first != test::kWorldFile && file.first != test::kBinZipFile &&
             file.first != test::kParticlesFile && file.first != test::kWaterFile;
    });
    const sample::PackedFile entry = sample::PackEntry(AsBytes("a"), pgzp::kLz4);
    sample::ChunkWriter chunk;
    chunk.Add(1, 1, "a.phys", entry);
    const sample::ChunkFiles files = std::move(chunk).Finish();
    install.files.insert({{test::kArchiveFile, sample::Joined(files.ArchivePieces())},
                          {test::kMapFile, files.map},
                          {test::kListFile, files.list}});
    install.faults[test::kWaterFile] = {test::ReadFault::kCannotOpen};
    Listing listing = install.AsListing();
    listing.other_files = {{"media/a.bank", 1}};
    listing.hidden = {{"media/Locked", "media/locked", "no entry"}};
    listing.aliases = {{"media/a", "media/b"}};
    Workers workers(1);
    SnapshotWriter writer(BuiltIn(), listing, workers);
    const RunOptions options{
        .selection = {.only = {"pgzp.header"}}, .deep = true, .entry_digests = EntryDigests::kAll};
    Require(writer.AddEntryDigests(RunClaims(BuiltIn(), listing, options)->inventory).ok(),
            "a run has the digests");
    return std::move(writer).Finish();
  }();
  return kZip;
}

std::vector<sample::ZipEntry> EntriesOfSmallSnapshot() {
  const std::unique_ptr<Archive> zip = OpenZip(OpenInMemory(SmallSnapshot())).value();
  std::vector<sample::ZipEntry> entries;
  for (Buffer buffer; const std::string_view name : zip->names()) {
    Require(zip->Read(entries.size(), kMaxFileSize, buffer).ok(), "a new snapshot unpacks");
    entries.push_back({std::string(name), {buffer.bytes().begin(), buffer.bytes().end()}});
  }
  return entries;
}

const std::vector<test::SmallFile>& ComparableFiles() {
  static const std::vector<test::SmallFile> kFiles = [] {
    std::vector<test::SmallFile> files = test::SmallFiles();
    std::erase_if(files,
                  [](const auto& file) { return BuiltIn().TypeOfFile(file.name) == nullptr; });
    return files;
  }();
  return kFiles;
}

void RequireCountsAddUp(const test::SmallFile& file, const std::array<FileBytes, 2>& sides,
                        const RecordChanges& changes) {
  std::map<std::string, int64_t> growth;
  for (const Side side : kSides) {
    FindingLog log;
    file.format->check(sides[side], log, {});
    for (const Section& section : log.sections()) {
      if (InfoOf(file.format->lists, section.name).kind != ListInfo::Kind::kEncoding)
        growth[std::string(section.name)] +=
            side == kNew ? section.records : -int64_t{section.records};
    }
  }
  for (const auto& [section, counts] : test::CountsOf(changes))
    growth[section] -= static_cast<int64_t>(counts[0] - counts[1]);
  for (const auto& [section, rest] : growth)
    Require(rest == 0, "what was added and removed makes up for a section's growth");
}

}  // namespace

Seeds SnapshotSeeds() { return {SmallSnapshot(), EntriesOfSmallSnapshot().front().contents}; }

void FuzzSnapshot(Bytes input) {
  FileBytes zip(input.begin(), input.end());
  // An index is put into a sound zip, since no change gets past a checksum.
  if (!AsText(input).starts_with("PK")) {
    static const std::vector<sample::ZipEntry> kEntries = EntriesOfSmallSnapshot();
    std::vector<sample::ZipEntry> entries = kEntries;
    entries.front().contents = zip;
    zip = sample::WriteZip(entries);
  }
  const absl::StatusOr<Snapshot> snapshot = OpenSnapshot(OpenInMemory(zip));
  if (!snapshot.ok()) return;
  static const Snapshot kSound = OpenSnapshot(OpenInMemory(SmallSnapshot())).value();
  absl::StatusOr<Result> result = RunClaims(
      BuiltIn(), snapshot->listing,
      {.selection = {.only = {"pvs.layout", "zip.no-ppr", "track.manifest.asset-names", "pgzp.*"}},
       .deep = true});
  Inventory of_deep_run;
  of_deep_run.deep_archives.emplace();
  Workers workers(1);
  BuildChanges changes = CompareBuilds(
      BuiltIn(),
      {BuildFiles{kSound.listing, of_deep_run, {}}, BuildFiles{snapshot->listing, of_deep_run, {}}},
      2, workers);
  if (!result.ok()) return;
  RequireSoundRenderings({.result = *std::move(result),
                          .file_changes = std::move(changes.files),
                          .record_changes = std::move(changes.records)});
}

Seeds MatchingSeeds() {
  Seeds seeds;
  for (uint32_t number = 0; number < 4 * ComparableFiles().size(); ++number)
    seeds.push_back(
        sample::Writer().Put(static_cast<uint8_t>(number)).Put(number).Put(~number).bytes);
  return seeds;
}

// An input is the number of a small file, and then a u32 for each edit to one side or both.
void FuzzMatching(Bytes input) {
  if (input.empty()) return;
  const test::SmallFile& file = ComparableFiles()[input[0] % ComparableFiles().size()];
  std::array sides = {file.bytes, file.bytes};
  constexpr size_t kMostEdits = 16;
  for (size_t edit = 0; edit < std::min(kMostEdits, (input.size() - 1) / sizeof(uint32_t));
       ++edit) {
    const auto word = Load<uint32_t>(&input[1 + edit * sizeof(uint32_t)]);
    for (const Side side : kSides) {
      if (word % 3 == side) continue;
      sample::Random random(word);
      (random.OneIn(2) ? MutateShape : MutateField)(*file.format, sides[side], random);
    }
  }
  RecordChanges changes = test::CompareLoose(file.name, sides[kOld], sides[kNew], 3);
  Require(sides[kOld] != sides[kNew] || changes.empty(), "a file does not differ from itself");
  Require(changes.empty() == test::CompareLoose(file.name, sides[kNew], sides[kOld], 1).empty(),
          "whether two files differ does not depend on which is the older");
  if (changes.not_compared.empty()) RequireCountsAddUp(file, sides, changes);
  for (const FileRecordChanges& changed : changes.files) {
    for (const SectionChanges& section : changed.sections) {
      for (const RecordChange& change : section.listed) {
        Require(change.fields.empty() == (change.kind != RecordChange::Kind::kChanged),
                "just the changed records have fields");
      }
    }
  }
  if (input.size() % 16 != 9) return;  // Rendering takes most of the time.
  static const Result kResult =
      test::TestInstall().Run({.selection = {.only = {"zip.no-ppr"}}, .digests = false});
  Report report{.result = kResult, .record_changes = std::move(changes)};
  report.result.inventory = {};
  RequireSoundRenderings(report);
}

}  // namespace ftprove::fuzz
