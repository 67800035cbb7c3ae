#pragma once

#include "readers/pgzp/directory.h"
#include "sample/world.h"

// A track's GeoChunk archives, each with its chunk map and contents list.
namespace ftprove::sample {

// An entry's bytes as an archive has them.
struct PackedFile {
  uint32_t method = pgzp::kStored;
  uint32_t size = 0;
  uint32_t padding = 0;
  FileBytes bytes = {};  // With the padding.
};

PackedFile PackEntry(Bytes contents, uint32_t method);

struct ChunkFiles {
  FileBytes map;
  FileBytes list;
  FileBytes directory;
  std::vector<Bytes> data;  // What follows that in the archive. It refers to the packed files.

  std::vector<Bytes> ArchivePieces() const;
};

class ChunkWriter {
 public:
  explicit ChunkWriter(uint32_t entries_in_folder = 8) : folder_size_(entries_in_folder) {}

  // `file` must outlive the result.
  void Add(uint32_t type, uint32_t id, std::string_view name, const PackedFile& file);
  uint32_t size() const { return static_cast<uint32_t>(files_.size()); }
  ChunkFiles Finish() &&;

 private:
  uint32_t folder_size_;
  Writer map_;
  Writer list_;
  std::vector<const PackedFile*> files_;
};

struct ChunksShape {
  uint32_t shipped_models;        // Three to a stem of ModelStem(), unless they are named.
  std::vector<uint32_t> entries;  // Each chunk is filled up to its number with textures.
  uint32_t placement_files = 0;   // With none, only the index is of use, and the models are empty.
  // If not 0, half of it goes into placement files of the real size, whatever that number, and up
  // to half into giving the first models theirs.
  double gigabytes = 0;
  uint64_t seed = 1;
  bool patched = false;
};

// Chunk 0 has the models, the world's cells and the placement files.
void WriteChunks(const World& world, const ChunksShape& shape,
                 absl::FunctionRef<void(size_t number, const ChunkFiles&)> write);

}  // namespace ftprove::sample
