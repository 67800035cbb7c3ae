#pragma once

#include <absl/status/statusor.h>

#include "corpus_manifest/buffer.h"
#include "corpus_manifest/corpus.h"

// Reads zips. An error gives the cause and leaves naming the file to the caller.
namespace ftprove {

inline constexpr uint64_t kMaxInflatedSize = uint64_t{256} << 20;

struct ZipListing {
  uint64_t size = 0;  // Of the archive.
  uint64_t entries = 0;
  std::string names;  // Each followed by a zero byte.
};

// Reads the central directory and nothing else, so an entry may be encrypted or huge.
absl::StatusOr<ZipListing> ListZip(const FileEntry& zip);

// Inflates the entry with this name in any letter case.
absl::StatusOr<Buffer> LoadZipEntry(const FileEntry& zip, const char* name);

}  // namespace ftprove
