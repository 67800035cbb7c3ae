#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cassert>
#include <cerrno>

#include "files/byte_source.h"

namespace ftprove {
namespace {

absl::Status LastError() { return CannotRead(LastSystemError()); }

class DiskSource final : public ByteSource {
 public:
  DiskSource() = default;
  DiskSource(const DiskSource&) = delete;
  DiskSource& operator=(const DiskSource&) = delete;

  ~DiskSource() override {
    if (descriptor_ >= 0) close(descriptor_);
  }

  absl::Status Open(const fs::path& path) {
    descriptor_ = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor_ < 0 || fstat(descriptor_, &opened_) != 0) return LastError();
    return S_ISREG(opened_.st_mode) ? absl::OkStatus() : NotARegularFile(S_ISDIR(opened_.st_mode));
  }

  uint64_t size() const override { return static_cast<uint64_t>(opened_.st_size); }

  absl::Status ReadAt(uint64_t offset, std::span<uint8_t> out) const override {
    assert(offset + out.size() <= size());
    while (!out.empty()) {
      const ssize_t got = pread(descriptor_, out.data(), out.size(), static_cast<off_t>(offset));
      if (got == 0) return ChangedWhileRead();
      if (got < 0 && errno != EINTR) return LastError();
      const auto step = static_cast<size_t>(std::max<ssize_t>(got, 0));
      offset += step;
      out = out.subspan(step);
    }
    return absl::OkStatus();
  }

  absl::Status CheckUnchanged() const override {
    struct stat now{};
    if (fstat(descriptor_, &now) != 0) return LastError();
    const bool same = now.st_size == opened_.st_size &&
                      now.st_mtim.tv_sec == opened_.st_mtim.tv_sec &&
                      now.st_mtim.tv_nsec == opened_.st_mtim.tv_nsec;
    return same ? absl::OkStatus() : ChangedWhileRead();
  }

 private:
  int descriptor_ = -1;
  struct stat opened_{};
};

}  // namespace

OpenedSource OpenOnDisk(const fs::path& path) {
  auto source = std::make_unique<DiskSource>();
  if (absl::Status status = source->Open(path); !status.ok()) return status;
  return source;
}

}  // namespace ftprove
