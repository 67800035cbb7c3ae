#include "files/zip_source.h"

#include <absl/strings/str_format.h>

namespace ftprove {
namespace {

// A sound zip needs its directory read once, or twice with each entry's header if it also holds
// something that looks like an end record. The directory is the longest run of consecutive reads.
constexpr uint64_t kMostPasses = 8;
constexpr uint64_t kLeastAllowance = uint64_t{1} << 18;
constexpr uint64_t kLeastWindow = 256;

}  // namespace

ZipSource::ZipSource(std::unique_ptr<ByteSource> bytes) : bytes_(std::move(bytes)) {}

zip_source_t* ZipSource::NewHandle(zip_error_t* error) {
  const auto obey = [](void* self, void* data, zip_uint64_t size,
                       zip_source_cmd_t command) noexcept {
    return static_cast<ZipSource*>(self)->Obey(data, size, command);
  };
  return zip_source_function_create(obey, this, error);
}

zip_int64_t ZipSource::Obey(void* data, zip_uint64_t size, zip_source_cmd_t command) {
  switch (command) {
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_STAT: {
      auto* stat = static_cast<zip_stat_t*>(data);
      zip_stat_init(stat);
      stat->size = bytes_->size();
      stat->valid = ZIP_STAT_SIZE;
      return sizeof *stat;
    }
    case ZIP_SOURCE_READ: {
      const std::span out(static_cast<uint8_t*>(data), std::min(size, bytes_->size() - position_));
      if (failure_.ok()) failure_ = Read(out);
      if (failure_.ok()) return std::ssize(out);
      zip_error_set(&error_, ZIP_ER_READ, 0);
      return -1;
    }
    case ZIP_SOURCE_SEEK: {
      const zip_int64_t target =
          zip_source_seek_compute_offset(position_, bytes_->size(), data, size, &error_);
      if (target < 0) return -1;
      position_ = static_cast<uint64_t>(target);
      return 0;
    }
    case ZIP_SOURCE_TELL:
      return static_cast<zip_int64_t>(position_);
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data(&error_, data, size);
    case ZIP_SOURCE_OPEN:
      position_ = 0;
      return 0;
    default:  // Closing and freeing, which are the owner's job.
      return 0;
  }
}

absl::Status ZipSource::Read(std::span<uint8_t> out) {
  const uint64_t start = std::exchange(position_, position_ + out.size());
  run_ = (start == std::exchange(run_end_, position_) ? run_ : 0) + out.size();
  longest_run_ = std::max(longest_run_, run_);
  bytes_read_ += out.size();
  if (limited_ && bytes_read_ > kLeastAllowance + kMostPasses * longest_run_) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("it cannot be listed: its end records lead past the limit of reading its "
                        "directory %d times",
                        kMostPasses));
  }
  if (out.size() >= window_.size() || position_ == bytes_->size())
    return bytes_->ReadAt(start, out);
  if (start < window_start_ || position_ > window_start_ + window_size_) {
    // It grows with the run, so that scattered reads fetch little more than they ask for.
    window_start_ = start;
    window_size_ = std::min(
        {uint64_t{window_.size()}, std::max(kLeastWindow, 4 * run_), bytes_->size() - start});
    absl::Status status = bytes_->ReadAt(start, std::span(window_).first(window_size_));
    if (!status.ok()) return status;
  }
  std::ranges::copy(std::span(window_).subspan(start - window_start_, out.size()), out.begin());
  return absl::OkStatus();
}

}  // namespace ftprove
