#include <windows.h>

#include <cassert>

#include "files/byte_source.h"

namespace ftprove {
namespace {

absl::Status LastError() { return CannotRead(LastSystemError()); }

uint64_t SizeIn(const BY_HANDLE_FILE_INFORMATION& file) {
  return uint64_t{file.nFileSizeHigh} << 32 | file.nFileSizeLow;
}

class DiskSource final : public ByteSource {
 public:
  DiskSource() = default;
  DiskSource(const DiskSource&) = delete;
  DiskSource& operator=(const DiskSource&) = delete;

  ~DiskSource() override {
    if (handle_ != INVALID_HANDLE_VALUE) CloseHandle(handle_);
  }

  absl::Status Open(const fs::path& path) {
    // The store must stay free to write, rename and delete the file.
    handle_ = CreateFileW(SystemPath(path).c_str(), GENERIC_READ,
                          FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                          OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle_ == INVALID_HANDLE_VALUE) return LastError();
    if (GetFileType(handle_) != FILE_TYPE_DISK) return NotARegularFile(false);
    if (GetFileInformationByHandle(handle_, &opened_) == 0) return LastError();
    return (opened_.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0 ? absl::OkStatus()
                                                                      : NotARegularFile(true);
  }

  uint64_t size() const override { return SizeIn(opened_); }

  absl::Status ReadAt(uint64_t offset, std::span<uint8_t> out) const override {
    assert(offset + out.size() <= size());
    constexpr size_t kLargestRead = size_t{1} << 30;
    while (!out.empty()) {
      OVERLAPPED place{};
      place.Offset = static_cast<DWORD>(offset);
      place.OffsetHigh = static_cast<DWORD>(offset >> 32);
      DWORD got = 0;
      const auto wanted = static_cast<DWORD>(std::min(out.size(), kLargestRead));
      if (ReadFile(handle_, out.data(), wanted, &got, &place) == 0 &&
          GetLastError() != ERROR_HANDLE_EOF)
        return LastError();
      if (got == 0) return ChangedWhileRead();
      offset += got;
      out = out.subspan(got);
    }
    return absl::OkStatus();
  }

  absl::Status CheckUnchanged() const override {
    BY_HANDLE_FILE_INFORMATION now{};
    if (GetFileInformationByHandle(handle_, &now) == 0) return LastError();
    const bool same = SizeIn(now) == size() &&
                      CompareFileTime(&now.ftLastWriteTime, &opened_.ftLastWriteTime) == 0;
    return same ? absl::OkStatus() : ChangedWhileRead();
  }

 private:
  HANDLE handle_ = INVALID_HANDLE_VALUE;
  BY_HANDLE_FILE_INFORMATION opened_{};
};

}  // namespace

OpenedSource OpenOnDisk(const fs::path& path) {
  auto source = std::make_unique<DiskSource>();
  if (absl::Status status = source->Open(path); !status.ok()) return status;
  return source;
}

}  // namespace ftprove
