#include "invariants/claims/track/chunk_index_types.h"

#include <set>

namespace ftprove {
namespace {

using companions::ChunkMap;
using companions::ContentsList;

template <auto Collect>
auto WithoutOptions(Bytes file, FindingLog& log, const ReadOptions& /*options*/) {
  return Collect(file, log);
}

void PairChunkFiles(Item& map, Item& list) {
  const bool comparable = map.loaded() && list.loaded() && list.as<ContentsList>().complete;
  if (comparable && CheckSameLength(map.as<ChunkMap>(), list.as<ContentsList>(), list.log) &&
      map.whole())
    return;
  const auto spoil = [comparable](Item& own, const Item& other, const std::string& cause) {
    if (!own.whole()) return;
    own.problem = absl::StrFormat("it cannot be paired with %s: %s", FileName(other.file->path),
                                  comparable && cause.empty() ? "their lengths differ" : cause);
  };
  const std::string map_problem = map.problem;
  spoil(map, list, list.problem);
  spoil(list, map, map_problem);
}

std::vector<Claim> ChunkIndexClaims() {
  std::vector<Claim> claims = {
      ReaderClaim(companions::rules::kChunkIndexLayout, {&kChunkMaps, &kContentsLists})};
  for (const auto topic : {ChunkClaims, TemplateModelFigures})
    std::ranges::move(topic(), std::back_inserter(claims));
  return claims;
}

constexpr Companion kChunkMapInTrack{
    .file_names = ChunkFileNames<kMapName>, .partner = &kContentsListType, .pair = PairChunkFiles};
constexpr Companion kContentsListInTrack{.file_names = ChunkFileNames<kListName>,
                                         .partner = &kChunkMapType};

}  // namespace

constinit const FileType kChunkMapType{
    .name = "ChunkMapN.dat",
    .matches = HasNumberedName<kMapName>,
    .claims = ChunkIndexClaims,
    .read = ReadWith<WithoutOptions<companions::CollectChunkMap>>,
    .companion = &kChunkMapInTrack};
constinit const FileType kContentsListType{
    .name = "ChunkContentsMiniZipN.txt",
    .matches = HasNumberedName<kListName>,
    .read = ReadWith<WithoutOptions<companions::CollectContentsList>>,
    .companion = &kContentsListInTrack};

constinit const Role kChunkMaps{
    .type = &kChunkMapType, .name = "ChunkMapN.dat of a track", .stays_with_track = true};
constinit const Role kContentsLists{.type = &kContentsListType,
                                    .name = "ChunkContentsMiniZipN.txt of a track",
                                    .stays_with_track = true};

std::optional<uint32_t> NumberedName::NumberIn(std::string_view name) const {
  if (name.size() <= prefix.size() + ending.size() || !EndsWithIgnoringCase(name, ending) ||
      !EqualsIgnoringCase(name.substr(0, prefix.size()), prefix)) {
    return std::nullopt;
  }
  const std::string_view digits =
      name.substr(prefix.size(), name.size() - prefix.size() - ending.size());
  return digits.size() > 1 && digits[0] == '0' ? std::nullopt : ParseDecimal(digits);
}

std::vector<std::string> NumberedName::ForEachChunk(
    std::span<const std::string_view> present) const {
  std::set<uint32_t> numbers = {0};
  for (const std::string_view name : present) {
    for (const std::optional<uint32_t> number : {ChunkNumber(name), NumberIn(name)}) {
      if (number) numbers.insert(*number);
    }
  }
  std::vector<std::string> names;
  for (const uint32_t number : numbers) names.push_back(With(number));
  return names;
}

std::optional<uint32_t> ChunkNumber(std::string_view file_name) {
  const std::optional<uint32_t> map = kMapName.NumberIn(file_name);
  return map ? map : kListName.NumberIn(file_name);
}

std::vector<Chunk> ChunksOf(const Track& track) {
  const std::vector<const Item*> maps = track.ItemsWith(kChunkMaps);
  const std::vector<const Item*> lists = track.ItemsWith(kContentsLists);
  assert(!maps.empty() && maps.size() == lists.size());
  std::vector<Chunk> chunks;
  for (size_t i = 0; i < maps.size(); ++i)
    chunks.push_back({ChunkNumber(FileName(maps[i]->file->key)).value(), *maps[i], *lists[i]});
  return chunks;
}

}  // namespace ftprove
