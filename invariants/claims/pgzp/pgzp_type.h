#pragma once

#include "invariants/claims/pgzp/chunk_archive.h"
#include "invariants/engine/claim.h"

// A track's GeoChunk archives, whose content is a ChunkArchive, and the common type of their
// entries.
namespace ftprove {

extern const FileType kChunkArchiveType;
extern const FileType kChunkEntryType;

extern const Role kChunkArchives;
extern const Role kIndexedArchives;  // Its Item::index is the chunk map and the contents list.
extern const Role kChunkEntries;

inline const ChunkArchive& ChunkArchiveOf(const Item& item) {
  return static_cast<const ChunkArchive&>(item.as<Archive>());
}

// The EntryOf::is_one for a type of the chunk map.
template <uint32_t Type>
bool HasChunkType(const Archive& archive, size_t entry) {
  return static_cast<const ChunkArchive&>(archive).TypeOf(entry) == Type;
}

// The topics, a file each.
std::vector<Claim> DirectoryClaims();
std::vector<Claim> EntryClaims();

}  // namespace ftprove
