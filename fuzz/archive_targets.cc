// The targets for a GeoChunk archive's directory, and for unpacking an entry.
#include "fuzz/targets.h"
#include "readers/pgzp/unpack.h"
#include "sample/chunks.h"
#include "testing/archives.h"

namespace ftprove::fuzz {
namespace {

// What an input of the unpacking target starts with. The packed bytes follow.
struct PackedHead {
  uint16_t size;
  uint8_t method;  // Into pgzp::kMethods.
  uint8_t times;   // The size is shifted left by its high nibble.
};

// Runs the claims on the archive, beside an index that makes each second entry a placement file.
void CheckAsInstall(Bytes archive, uint32_t entries, bool is_sound) {
  sample::Writer map;
  std::string list;
  for (uint32_t entry = 0; entry < entries; ++entry) {
    map.Put(entry % 2 << 24 | entry);
    absl::StrAppendFormat(&list, "cellsize\\75\\0_0\\%d_ulc.%s|%d\n", entry / 4,
                          entry % 3 == 0 ? "pb" : "pgeo", entry / 8);
  }
  const std::array files = {MemoryFile{test::kArchiveFile, archive},
                            MemoryFile{test::kMapFile, map.bytes},
                            MemoryFile{test::kListFile, AsBytes(list)}};
  const Result result =
      RunClaims(BuiltIn(), ListingOf(files, true),
                {.selection = {.only = {"pgzp.*", "track.archive.*", "track.entry.*", "pgeo.*"}},
                 .max_findings = 2,
                 .deep = true,
                 .entry_digests = entries % 2 == 0 ? EntryDigests::kAll : EntryDigests::kNone})
          .value();
  for (const ClaimResult& claim : result.claims) {
    for (const ListedFinding& finding : claim.findings) {
      Require(finding.file != test::kArchiveFile || !finding.entry.empty() ||
                  finding.offset < std::max<size_t>(archive.size(), 1),
              "a finding is inside the file");
    }
  }
  Require(is_sound || test::ClaimOf(result, "track.entry.bundles").status != Status::kHolds,
          "no claim on every entry holds if one cannot be read");
}

}  // namespace

void FuzzPgzp(Bytes input) {
  // A copy of just the head, so that the sanitizer sees a read beyond it.
  const Bytes wanted = input.first(
      pgzp::HeadSize(input.first(std::min(input.size(), pgzp::Header::kSize)), input.size()));
  const sample::FileBytes head(wanted.begin(), wanted.end());
  FindingLog log(1);
  const pgzp::Directory directory = pgzp::CollectDirectory(head, input.size(), log);
  const auto is_refused = [](const RuleFindings& found) {
    return found.rule != &pgzp::rules::kEntryMethod;
  };
  Require(
      pgzp::ReadDirectory(head, input.size()).ok() == std::ranges::none_of(log.rules(), is_refused),
      "the strict call refuses just when the collecting call has a finding");
  Require(directory.complete != log.stop().has_value(),
          "a directory is complete unless reading stopped");
  Require(pgzp::ReadDirectory(Bytes(head).first(head.size() / 2), input.size()).status().code() ==
              absl::StatusCode::kDataLoss,
          "half a head is refused");
  bool is_sound = directory.complete;
  for (uint32_t index = 0; index < directory.entry_count(); ++index) {
    const absl::StatusOr<pgzp::Entry> entry = directory.Locate(index);
    is_sound &= entry.ok();
    Require(entry.ok()
                ? entry->start >= head.size() && entry->packed_size <= input.size() - entry->start
                : !log.rules().empty(),
            "an entry lies in the data, or there is a finding");
  }
  CheckAsInstall(input, directory.entry_count(), is_sound);
}

Seeds PgzpSeeds() {
  test::TestInstall install = test::TestInstall::WithArchives();
  std::vector<test::ArchivedFile> entries = test::EntriesOf(install);
  Seeds seeds;
  for (const size_t count : {15, 9, 2, 0}) {
    entries.resize(count);
    test::SetEntries(install, entries);
    // Without the tail, so that a mutation mostly meets something.
    const Bytes archive = install.files.at(test::kArchiveFile);
    seeds.emplace_back(archive.begin(),
                       archive.begin() + static_cast<ptrdiff_t>(*test::DirectoryOf(install).StartOf(
                                             static_cast<uint32_t>(count))));
  }
  return seeds;
}

void FuzzUnpack(Bytes input) {
  if (input.size() < sizeof(PackedHead)) return;
  const auto head = Load<PackedHead>(input.data());
  const Bytes packed = input.subspan(sizeof head);
  const pgzp::Entry entry{0, packed.size(), uint32_t{head.size} << (head.times >> 4),
                          pgzp::kMethods[head.method % pgzp::kMethods.size()]};
  if (pgzp::CheckSizes(entry).ok()) {
    Require(entry.size <= 1032 * packed.size(), "a size that passes is plausible");
    sample::FileBytes zeros(entry.size, 0);
    sample::FileBytes ones(entry.size, 0xFF);
    const bool unpacks = pgzp::Unpack(entry, packed, zeros).ok();
    Require(pgzp::Unpack(entry, packed, ones).ok() == unpacks && (!unpacks || zeros == ones),
            "nothing of what the buffer had before is in the entry");
  }
  const sample::PackedFile file = sample::PackEntry(packed, entry.method);
  const pgzp::Entry own{0, file.bytes.size() - file.padding, file.size, entry.method};
  sample::FileBytes out(own.size);
  Require(pgzp::Unpack(own, Bytes(file.bytes).first(own.packed_size), out).ok() &&
              std::ranges::equal(out, packed),
          "what is packed unpacks to itself");
  Require(!pgzp::Unpack(own, packed, {}).ok() || packed.empty(),
          "buffers of other sizes are refused");
}

Seeds UnpackSeeds() {
  const std::string text = std::string(300, 'a') + "a few more letters, and a few more";
  Seeds seeds;
  for (uint8_t method = 0; const uint32_t each : pgzp::kMethods) {
    const sample::PackedFile file = sample::PackEntry(AsBytes(text), each);
    seeds.push_back(sample::Writer()
                        .Put(PackedHead{static_cast<uint16_t>(file.size), method++, 0})
                        .Raw(Bytes(file.bytes).first(file.bytes.size() - file.padding))
                        .bytes);
  }
  return seeds;
}

}  // namespace ftprove::fuzz
