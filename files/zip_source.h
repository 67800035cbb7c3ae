#pragma once

#include <zip.h>

#include <array>

#include "files/byte_source.h"

namespace ftprove {

// Feeds a ByteSource to libzip, and bounds what it may read. libzip reads the directory again for
// each end record that it sees, and a file can have thousands.
class ZipSource {
 public:
  explicit ZipSource(std::unique_ptr<ByteSource> bytes);
  ZipSource(const ZipSource&) = delete;
  ZipSource& operator=(const ZipSource&) = delete;

  // What libzip reads through. This object must outlive it.
  zip_source_t* NewHandle(zip_error_t* error);

  // For when the directory has been read: an entry is read only once.
  void LiftReadLimit() { limited_ = false; }

  // The first read that failed or passed the limit, or else whether the file is unchanged.
  absl::Status Outcome() const { return failure_.ok() ? bytes_->CheckUnchanged() : failure_; }

  const ByteSource& bytes() const { return *bytes_; }

 private:
  zip_int64_t Obey(void* data, zip_uint64_t size, zip_source_cmd_t command);
  absl::Status Read(std::span<uint8_t> out);

  std::unique_ptr<ByteSource> bytes_;
  uint64_t position_ = 0;
  absl::Status failure_;
  zip_error_t error_{};

  bool limited_ = true;
  uint64_t bytes_read_ = 0;
  uint64_t run_ = 0;  // How many bytes were read in a row, up to `run_end_`.
  uint64_t run_end_ = 0;
  uint64_t longest_run_ = 0;

  // libzip reads a large directory a field at a time.
  std::array<uint8_t, 16 << 10> window_;
  uint64_t window_start_ = 0;
  size_t window_size_ = 0;
};

}  // namespace ftprove
