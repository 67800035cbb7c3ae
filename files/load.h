#pragma once

#include <istream>

#include "base/buffer.h"
#include "base/workers.h"
#include "files/byte_source.h"

// Reads a whole file into memory. An error gives the cause, but does not name the file.
namespace ftprove {

struct LoadOptions {
  uint64_t max_size = kMaxFileSize;  // A whole number of MiB.
  Workers* workers = nullptr;        // To read a large file in pieces, side by side.
};

// Fails at once if the source is over the limit, and afterwards if it changed meanwhile.
absl::Status LoadInto(const ByteSource& source, Buffer& buffer, const LoadOptions& options = {});

absl::StatusOr<Buffer> LoadFile(const fs::path& path, const LoadOptions& options = {});

// Reads to its end, up to the limit of a file.
absl::StatusOr<Buffer> LoadStream(std::istream& stream);

// The error for something of `size` bytes that may have `max_size`.
absl::Status TooLarge(uint64_t size, uint64_t max_size);

}  // namespace ftprove
