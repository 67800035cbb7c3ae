#include "readers/pgzp/unpack.h"

#include <lz4.h>
#define ZLIB_CONST
#include <zlib.h>

#include <memory>

namespace ftprove::pgzp {
namespace {

absl::Status OtherSize(uint64_t found, uint64_t stated) {
  return absl::DataLossError(
      absl::StrFormat("it unpacks to %d bytes, but its record says %d", found, stated));
}

absl::Status UnpackLz4(Bytes packed, std::span<uint8_t> out) {
  const int size = LZ4_decompress_safe(
      reinterpret_cast<const char*>(packed.data()), reinterpret_cast<char*>(out.data()),
      static_cast<int>(packed.size()), static_cast<int>(out.size()));
  if (size < 0) {
    return absl::DataLossError(
        absl::StrFormat("it is no LZ4 block of the %d bytes that its record says", out.size()));
  }
  return size == std::ssize(out) ? absl::OkStatus() : OtherSize(size, out.size());
}

absl::Status UnpackDeflate(Bytes packed, std::span<uint8_t> out) {
  z_stream stream{};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, inflateEnd);
  uint8_t unused = 0;  // zlib refuses a null output, even of no bytes.
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = out.empty() ? &unused : out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  const int outcome = inflate(&stream, Z_FINISH);
  if (outcome == Z_MEM_ERROR) throw std::bad_alloc();
  if (outcome != Z_STREAM_END) {
    return absl::DataLossError(absl::StrFormat(
        "it is no DEFLATE stream of the %d bytes that its record says: %s", out.size(),
        stream.msg != nullptr ? stream.msg : "its last block does not end there"));
  }
  if (stream.avail_out > 0) return OtherSize(stream.total_out, out.size());
  if (stream.avail_in == 0) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrFormat("%d more packed bytes follow its DEFLATE stream", stream.avail_in));
}

}  // namespace

absl::Status CheckSizes(const Entry& entry) {
  const uint64_t size = entry.size;
  const uint64_t most_times = entry.method == kLz4 ? 255 : 1032;
  // An LZ4 block is never much longer than its contents. A DEFLATE stream may have empty blocks.
  const bool is_too_long = entry.method == kLz4 && entry.packed_size > size + size / 255 + 16;
  if (is_too_long || (size + most_times - 1) / most_times > entry.packed_size) {
    return absl::DataLossError(
        absl::StrFormat("its %d packed bytes cannot unpack to the %d that its record says",
                        entry.packed_size, size));
  }
  if (const uint64_t larger = std::max(size, entry.packed_size); larger >= kMaxFileSize) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("it has %d bytes, and an entry must have under 2 GiB", larger));
  }
  return absl::OkStatus();
}

absl::Status Unpack(const Entry& entry, Bytes packed, std::span<uint8_t> out) {
  if (packed.size() != entry.packed_size || out.size() != entry.size)
    return absl::InvalidArgumentError("the buffers do not have the entry's sizes");
  if (absl::Status status = CheckSizes(entry); !status.ok()) return status;
  if (entry.method == kLz4) return UnpackLz4(packed, out);
  if (entry.method == kDeflate) return UnpackDeflate(packed, out);
  if (entry.method != kStored || packed.size() != out.size())
    return absl::InvalidArgumentError("the entry is not one that Locate() gives");
  std::ranges::copy(packed, out.begin());
  return absl::OkStatus();
}

}  // namespace ftprove::pgzp
