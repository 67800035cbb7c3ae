#pragma once

#include "files/byte_source.h"

namespace ftprove::test {

// Adds what is read from it to `bytes_read`. It is for one thread.
struct CountingSource final : ByteSource {
  CountingSource(Bytes contents, uint64_t& count)
      : inner(OpenInMemory(contents)), bytes_read(count) {}

  uint64_t size() const override { return inner->size(); }

  absl::Status ReadAt(uint64_t offset, std::span<uint8_t> out) const override {
    bytes_read += out.size();
    return inner->ReadAt(offset, out);
  }

  std::unique_ptr<ByteSource> inner;
  uint64_t& bytes_read;
};

}  // namespace ftprove::test
