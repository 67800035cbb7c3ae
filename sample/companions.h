#pragma once

#include "sample/world.h"

namespace ftprove::sample {

struct ChunkIndex {
  FileBytes map;
  FileBytes list;
};

// Chunk 0 has `shipped_models` models, three to a stem of ModelStem() unless they are named, and
// the world's cells. Each chunk is filled up to its number of `entries` with textures.
std::vector<ChunkIndex> WriteChunkIndexes(const World& world, uint32_t shipped_models,
                                          std::span<const uint32_t> entries);

FileBytes WriteLooseManifest(const World& world, std::string_view track = "brio");
FileBytes WriteArchivedManifest(const World& world);

struct ZipEntry {
  std::string name;
  FileBytes contents = {};
};

// There must be at least one entry.
FileBytes WriteZip(const std::vector<ZipEntry>& entries);

}  // namespace ftprove::sample
