#pragma once

#include "invariants/engine/claim.h"
#include "readers/companions/chunk_index.h"

// A track's chunk maps and contents lists, whose contents are a companions::ChunkMap and a
// companions::ContentsList. Each is whole only together with its partner.
namespace ftprove {

extern const FileType kChunkMapType;
extern const FileType kContentsListType;

extern const Role kChunkMaps;
extern const Role kContentsLists;

// A file name with the number of a chunk in it.
struct NumberedName {
  std::string_view prefix;
  std::string_view ending;

  std::optional<uint32_t> NumberIn(std::string_view name) const;
  std::string With(uint32_t number) const {
    return absl::StrFormat("%s%d%s", prefix, number, ending);
  }
  // For chunk 0, and for each chunk that has its map, its list or a file of this name.
  std::vector<std::string> ForEachChunk(std::span<const std::string_view> present) const;
};

inline constexpr NumberedName kMapName{"ChunkMap", ".dat"};
inline constexpr NumberedName kListName{"ChunkContentsMiniZip", ".txt"};

// Those two calls, for a FileType and its Companion.
template <const NumberedName& Name>
bool HasNumberedName(std::string_view file_name) {
  return Name.NumberIn(file_name).has_value();
}

template <const NumberedName& Name>
std::vector<std::string> ChunkFileNames(std::span<const std::string_view> present) {
  return Name.ForEachChunk(present);
}

// The N of ChunkMapN.dat or ChunkContentsMiniZipN.txt.
std::optional<uint32_t> ChunkNumber(std::string_view file_name);

struct Chunk {
  uint32_t number;
  const Item& map;
  const Item& list;
};

// By number. Chunk 0 is always there. The track's chunk maps must be whole.
std::vector<Chunk> ChunksOf(const Track& track);

struct ChunkEntry {
  const Chunk& chunk;
  uint32_t index;
  uint32_t word;

  uint32_t type() const { return companions::TypeOf(word); }
  uint32_t id() const { return companions::IdOf(word); }
  // Nothing if its line is malformed.
  std::optional<std::string_view> name() const { return list().NameOf(index); }

  Judge::ListPlace in_map() const { return {index * sizeof word, "entries", index}; }
  Judge::ListPlace in_list() const { return {list().lines[index].offset, "lines", index}; }
  const companions::ContentsList& list() const { return chunk.list.as<companions::ContentsList>(); }
};

// Judge::Each() for the entries of all chunks.
template <class CheckOne>
void EachChunkEntry(const Track& track, Judge& judge, CheckOne check) {
  for (const Chunk& chunk : ChunksOf(track)) {
    judge.Each(chunk.map.as<companions::ChunkMap>(),
               [&, index = uint32_t{0}](Scalar<uint32_t> word) mutable {
                 return check(ChunkEntry{chunk, index++, word.value()});
               });
  }
}

// The same for a `check(entry, name)` that needs the name.
template <class CheckOne>
void EachChunkName(const Track& track, Judge& judge, CheckOne check) {
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    const std::optional<std::string_view> name = entry.name();
    if (name) check(entry, *name);
    return name ? Outcome::kJudged : Outcome::kSkipped;
  });
}

// The topics, a file each.
std::vector<Claim> ChunkClaims();
std::vector<Claim> TemplateModelFigures();

}  // namespace ftprove
