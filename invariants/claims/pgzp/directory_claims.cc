// What the notes say of an archive's directory and tail, beyond what its reader needs.
#include <ranges>

#include "invariants/claims/pgzp/pgzp_type.h"

namespace ftprove {
namespace {

using pgzp::Directory;
using pgzp::EntryRecord;

auto Indexes(uint32_t count) { return std::views::iota(uint32_t{0}, count); }

void ExpectInHeader(const Item& item, const Field<uint32_t>& field, uint32_t expected,
                    Judge& judge) {
  const uint32_t found = ChunkArchiveOf(item).directory().header[field];
  if (found == expected) return;
  judge.Report(item, {field.offset, "header." + std::string(field.name)}, "expected %d, found %d",
               expected, found);
}

void CheckHeaderConstants(const Item& item, const Directory& /*directory*/, Judge& judge) {
  judge.Once([&] {
    ExpectInHeader(item, pgzp::Header::kVersion, pgzp::kVersion, judge);
    ExpectInHeader(item, pgzp::Header::kTableOffset, pgzp::Header::kSize, judge);
    ExpectInHeader(item, pgzp::Header::kGroupSize, 512, judge);
  });
}

void CheckLastWord(const Item& item, const Directory& /*directory*/, Judge& judge) {
  judge.Once([&] { ExpectInHeader(item, pgzp::Header::kLastWord, 0, judge); });
}

void CheckFoldersNotEmpty(const Item& item, const Directory& directory, Judge& judge) {
  judge.Each(Indexes(directory.folders.size() - 1), [&](uint32_t folder) {
    const Scalar<uint32_t> first = directory.folders[folder];
    if (first.value() == directory.folders[folder + 1].value()) {
      judge.Report(item, {directory.OffsetOf(first.bytes), "folders", folder},
                   "it starts at entry %d, and so does what follows", first.value());
    }
  });
}

void CheckFiller(const Item& item, const Directory& directory, Judge& judge) {
  if (directory.folders.size() % 2 == 0) return;
  judge.Once([&] {
    const uint8_t* filler = directory.groups - sizeof(uint32_t);
    if (Load<uint32_t>(filler) != 0)
      judge.Report(item, {directory.OffsetOf(filler), "filler"}, "expected 0, found %d",
                   Load<uint32_t>(filler));
  });
}

Judge::ListPlace PlaceOfRecord(const Directory& directory, uint32_t entry) {
  return {directory.OffsetOf(directory.RecordOf(entry).bytes), "entries", entry};
}

void CheckFirstOffsets(const Item& item, const Directory& directory, Judge& judge) {
  judge.Each(Indexes(directory.group_count()), [&](uint32_t group) {
    const uint32_t entry = group * directory.header[pgzp::Header::kGroupSize];
    if (const uint32_t offset = directory.RecordOf(entry)[EntryRecord::kOffset]; offset != 0)
      judge.Report(item, PlaceOfRecord(directory, entry),
                   "it is the first of group %d, and has offset %d", group, offset);
  });
}

void CheckDataStart(const Item& item, const Directory& directory, Judge& judge) {
  judge.Once([&] {
    if (directory.entry_count() == 0) return Outcome::kNotCovered;
    const std::optional<uint64_t> start = directory.StartOf(0);
    if (!start) return Outcome::kSkipped;
    if (*start != directory.bytes.size()) {
      judge.Report(item, PlaceOfRecord(directory, 0),
                   "it starts at %d, but the directory ends at %d", *start, directory.bytes.size());
    }
    return Outcome::kJudged;
  });
}

void CheckEndRecord(const Item& item, const Directory& directory, Judge& judge) {
  judge.Once([&] {
    const uint8_t* rest =
        directory.RecordOf(directory.entry_count()).at(EntryRecord::kUnpackedSize);
    if (Load<uint64_t>(rest) != 0) {
      judge.Report(item, {directory.OffsetOf(rest), "end_record"},
                   "expected 0 and 0, found %d and %d", Load<uint32_t>(rest),
                   Load<uint32_t>(rest + sizeof(uint32_t)));
    }
  });
}

void CheckAlignment(const Item& item, const Directory& directory, Judge& judge) {
  judge.Each(Indexes(directory.entry_count()), [&](uint32_t entry) {
    const std::optional<uint64_t> start = directory.StartOf(entry);
    if (!start) return Outcome::kSkipped;
    const uint32_t padding = directory.PaddingOf(directory.RecordOf(entry));
    if (*start % 4 != 0 || padding > 3)
      judge.Report(item, PlaceOfRecord(directory, entry),
                   "it starts at %d, and has %d bytes of padding", *start, padding);
    return Outcome::kJudged;
  });
}

// The offset of the first byte from `start` on that is not 0, or else the size of the file.
absl::StatusOr<uint64_t> EndOfZeros(const ChunkArchive& archive, uint64_t start) {
  constexpr uint64_t kPiece = 64 << 10;
  if (absl::Status status = archive.CheckReadable(); !status.ok()) return status;
  const ByteSource& source = archive.source();
  for (std::vector<uint8_t> piece; start < source.size(); start += piece.size()) {
    piece.resize(std::min(kPiece, source.size() - start));
    if (absl::Status status = source.ReadAt(start, piece); !status.ok()) return status;
    const auto other = std::ranges::find_if(piece, [](uint8_t byte) { return byte != 0; });
    if (other != piece.end()) return start + static_cast<uint64_t>(other - piece.begin());
  }
  return source.size();
}

void CheckTail(const Item& item, const Directory& directory, Judge& judge) {
  constexpr uint64_t kPage = 4096;
  const std::optional<uint64_t> end = directory.StartOf(directory.entry_count());
  const uint64_t size = directory.file_size;
  if (!end || *end > size) return judge.AddCounts(0, 1);
  const absl::StatusOr<uint64_t> other = EndOfZeros(ChunkArchiveOf(item), *end);
  if (!other.ok())
    return judge.CannotCheck(item.name() + ": " + std::string(other.status().message()));
  judge.Once([&] {
    if (*other < size)
      judge.Report(item, {*other, "tail"}, "a byte is not 0, though the data ends at %d", *end);
    if (size % kPage != 0)
      judge.Report(item, {size - 1, "length"}, "%d is no multiple of 4,096", size);
  });
}

Totals MeasureArchive(const Item& item, Judge& judge) {
  const Directory& directory = ChunkArchiveOf(item).directory();
  const Census census(judge, item);
  census.Count("entries", directory.entry_count());
  census.Count("folders", directory.folders.size() - 1);
  census.Count("groups", directory.group_count());
  return {{"archives", 1}};
}

void MeasureMethods(const Item& item, const Directory& directory, Judge& judge) {
  std::array<uint64_t, pgzp::kMethods.size()> counts{};
  judge.Each(Indexes(directory.entry_count()), [&](uint32_t entry) {
    const auto* method =
        std::ranges::find(pgzp::kMethods, directory.MethodOf(directory.RecordOf(entry)));
    if (method == pgzp::kMethods.end()) return Outcome::kSkipped;
    ++counts[static_cast<size_t>(method - pgzp::kMethods.begin())];
    return Outcome::kJudged;
  });
  for (size_t index = 0; index < counts.size(); ++index)
    Census(judge, item)
        .Count(absl::StrFormat("entries of method %d", pgzp::kMethods[index]), counts[index]);
}

template <void (*CheckDirectory)(const Item&, const Directory&, Judge&)>
Claim DirectoryClaim(std::string_view id, std::string_view statement,
                     Confidence confidence = Confidence::kProven,
                     ClaimKind kind = ClaimKind::kRule) {
  const auto check = [](const Item& item, const Archive& /*archive*/, Judge& judge) {
    if (item.whole()) CheckDirectory(item, ChunkArchiveOf(item).directory(), judge);
  };
  return {{id, confidence, pgzp::rules::kPage, "", statement},
          kind,
          {&kChunkArchives},
          OnEachItem(+check)};
}

}  // namespace

std::vector<Claim> DirectoryClaims() {
  using enum ClaimKind;
  using enum Confidence;
  return {
      DirectoryClaim<CheckHeaderConstants>(
          "pgzp.header.constants",
          "An archive has version 101, its folder table at 32, and groups of 512."),
      DirectoryClaim<CheckFoldersNotEmpty>("pgzp.folder.not-empty", "Every folder has an entry."),
      DirectoryClaim<CheckFiller>(
          "pgzp.folder.filler", "The word that pads the table of an even number of folders is 0."),
      DirectoryClaim<CheckFirstOffsets>("pgzp.group.first-offset",
                                        "The first entry of a group starts at the group's base."),
      DirectoryClaim<CheckDataStart>("pgzp.data.start",
                                     "The first entry directly follows the directory."),
      DirectoryClaim<CheckEndRecord>("pgzp.end-record",
                                     "The end record has two zero words after its offset."),
      DirectoryClaim<CheckAlignment>(
          "pgzp.entry.alignment",
          "An entry's start is a multiple of 4, and it has no more than 3 bytes of padding."),
      DirectoryClaim<CheckTail>(
          "pgzp.tail", "After its data, zeros fill an archive to a multiple of 4,096 bytes."),
      DirectoryClaim<CheckLastWord>("pgzp.header.last-word",
                                    "The last word of an archive's header is 0.", kObserved),
      {{"pgzp.census.archives", kProven, pgzp::rules::kPage, "",
        "How many GeoChunk archives there are, and the entries, folders and groups of each."},
       kFigure,
       {&kChunkArchives},
       SumUp(MeasureArchive)},
      DirectoryClaim<MeasureMethods>(
          "pgzp.census.methods",
          "How many entries of each archive are stored, and how many packed in each way.", kProven,
          kFigure),
  };
}

}  // namespace ftprove
