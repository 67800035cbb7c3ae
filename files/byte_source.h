#pragma once

#include <absl/status/statusor.h>

#include <memory>

#include "base/platform.h"
#include "readers/core/bytes.h"

namespace ftprove {

// Bytes to read: an open file, or memory. Any thread may call. An error gives the cause, and leaves
// naming the file to the caller.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // As it was when it was opened.
  virtual uint64_t size() const = 0;
  // Fills `out`, which must not reach past size().
  virtual absl::Status ReadAt(uint64_t offset, std::span<uint8_t> out) const = 0;
  // Whether it can only be read from its start, and so not in pieces.
  virtual bool is_packed() const { return false; }
  // Fails if it was written to since it was opened, so that what was read may be a mixture.
  virtual absl::Status CheckUnchanged() const { return absl::OkStatus(); }
};

using OpenedSource = absl::StatusOr<std::unique_ptr<ByteSource>>;

// Opens only a regular file, and never waits for a pipe or a device. The file is read and not
// mapped, because the store may be rewriting it.
OpenedSource OpenOnDisk(const fs::path& path);

// `bytes` must outlive it.
std::unique_ptr<ByteSource> OpenInMemory(Bytes bytes);

// The errors that sources have in common.
absl::Status CannotRead(const std::error_code& error);
absl::Status NotARegularFile(bool is_folder);
absl::Status ChangedWhileRead();

}  // namespace ftprove
