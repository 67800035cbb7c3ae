#pragma once

#include <absl/status/statusor.h>

#include "corpus_manifest/buffer.h"
#include "corpus_manifest/corpus.h"

// Reads files into memory. They are never mapped, because the store may be rewriting one. An error
// gives the cause and leaves naming the file to the caller.
namespace ftprove {

// Fails if the file is over 2 GiB, or is not as it was found, or changes while it is read. A large
// file is read by up to `jobs` threads.
absl::StatusOr<Buffer> LoadFile(const FileEntry& file, unsigned jobs = 1);
absl::StatusOr<Buffer> LoadFile(const fs::path& path, unsigned jobs = 1);

// Up to `size` bytes from the start. Empty if the file cannot be read.
std::vector<uint8_t> LoadHead(const FileEntry& file, size_t size);

// XXH3, 64 bits: what `xxhsum -H3` prints.
uint64_t Digest(Bytes bytes);

}  // namespace ftprove
