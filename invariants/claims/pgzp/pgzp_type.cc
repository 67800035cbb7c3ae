#include "invariants/claims/pgzp/pgzp_type.h"

#include "base/phrases.h"
#include "invariants/claims/track/chunk_index_types.h"

namespace ftprove {
namespace {

constexpr NumberedName kArchiveName{"GeoChunk", ".minizip"};

constexpr Rule kArchiveCompanions{
    "track.archive.companions", Confidence::kEnforced, pgzp::rules::kPage, "",
    "For each entry of an archive there is one word in its chunk map, and one line in its "
    "contents list."};

std::vector<std::string> IndexFileNames(std::string_view archive_name) {
  const uint32_t number = kArchiveName.NumberIn(archive_name).value();
  return {kMapName.With(number), kListName.With(number)};
}

void NameEntries(Item& item, std::span<Item* const> index) {
  Item& map = *index[0];
  Item& list = *index[1];
  const auto& lines = list.as<companions::ContentsList>();
  const uint32_t entries = ChunkArchiveOf(item).directory().entry_count();
  const auto misfit = [&](Item& file, size_t offset, const char* name, size_t count,
                          const std::string& has) {
    item.index_problem = absl::StrFormat("%s has %s, but the archive has %d entries",
                                         FileName(file.file->path), has, entries);
    file.log.ReportEntry(kArchiveCompanions,
                         std::min(offset, std::max<size_t>(file.bytes().size(), 1) - 1), name,
                         std::min<size_t>(count, entries), [&] { return item.index_problem; });
  };
  item.log.counts()->Add(kArchiveCompanions, 1);
  if (const size_t size = map.bytes().size(); size != size_t{entries} * sizeof(uint32_t)) {
    misfit(map, size_t{entries} * sizeof(uint32_t), "entries", size / sizeof(uint32_t),
           Counted(size, "byte"));
  }
  if (!lines.complete) {
    item.index_problem = absl::StrFormat("%s: %s", FileName(list.file->path), list.problem);
  } else if (const size_t count = lines.lines.size(); count != entries) {
    misfit(list, count > entries ? lines.lines[entries].offset : SIZE_MAX, "lines", count,
           Counted(count, "line"));
  }
  if (item.index_problem.empty())
    item.Keep<Archive>(ChunkArchiveOf(item).WithIndex(map.as<companions::ChunkMap>(), lines));
}

std::vector<Claim> ChunkArchiveClaims() {
  std::vector<Claim> claims;
  for (const Rule* rule : pgzp::rules::kOfDirectory)
    claims.push_back(ReaderClaim(*rule, {&kChunkArchives}));
  claims.push_back(
      ReaderClaim(kArchiveCompanions, {&kIndexedArchives, &kChunkMaps, &kContentsLists}));
  for (const auto topic : {EntryClaims, DirectoryClaims})
    std::ranges::move(topic(), std::back_inserter(claims));
  return claims;
}

constexpr Companion kArchiveInTrack{.file_names = ChunkFileNames<kArchiveName>};
constexpr std::array kIndexTypes = {&kChunkMapType, &kContentsListType};
constexpr ArchiveIndex kChunkIndex{kIndexTypes, IndexFileNames, NameEntries};
constexpr std::array kEveryChunkEntry = {EntryOf{&kChunkArchiveType}};

}  // namespace

constinit const FileType kChunkArchiveType{.name = "GeoChunkN.minizip",
                                           .matches = HasNumberedName<kArchiveName>,
                                           .claims = ChunkArchiveClaims,
                                           .open = ChunkArchive::Open,
                                           .index = &kChunkIndex,
                                           .companion = &kArchiveInTrack,
                                           .is_deep = true};
constinit const FileType kChunkEntryType{
    .name = "entry of a GeoChunkN.minizip",
    .matches = [](std::string_view /*name*/) { return false; },  // It is no file.
    .entry_of = kEveryChunkEntry,
    .is_deep = true};

constinit const Role kChunkArchives{.type = &kChunkArchiveType,
                                    .name = "GeoChunkN.minizip of a track"};
constinit const Role kIndexedArchives{
    .type = &kChunkArchiveType, .name = "GeoChunkN.minizip of a track", .needs_index = true};
constinit const Role kChunkEntries{
    .type = &kChunkEntryType, .name = "entry in a track's archives", .in_track_archive = true};

}  // namespace ftprove
