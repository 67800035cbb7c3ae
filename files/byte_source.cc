#include "files/byte_source.h"

#include <cassert>

namespace ftprove {
namespace {

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(Bytes bytes) : bytes_(bytes) {}

  uint64_t size() const override { return bytes_.size(); }

  absl::Status ReadAt(uint64_t offset, std::span<uint8_t> out) const override {
    assert(offset + out.size() <= size());
    std::ranges::copy(bytes_.subspan(offset, out.size()), out.begin());
    return absl::OkStatus();
  }

 private:
  Bytes bytes_;
};

}  // namespace

std::unique_ptr<ByteSource> OpenInMemory(Bytes bytes) {
  return std::make_unique<MemorySource>(bytes);
}

absl::Status CannotRead(const std::error_code& error) {
  return absl::UnavailableError("it cannot be read: " + error.message());
}

absl::Status NotARegularFile(bool is_folder) {
  return absl::FailedPreconditionError(is_folder ? "it is a folder, not a file"
                                                 : "it is not a regular file");
}

absl::Status ChangedWhileRead() {
  return absl::AbortedError(
      "it changed while it was being checked; wait until the store has finished patching");
}

}  // namespace ftprove
