#include "files/zip_writer.h"

#include <zip.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <stdexcept>

#include "base/buffer.h"

namespace ftprove {
namespace {

// Hands libzip an entry's packed bytes, which it then copies as they are.
struct PackedSource {
  PackedEntry entry;
  size_t position = 0;

  zip_int64_t Obey(void* data, zip_uint64_t size, zip_source_cmd_t command) {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
      case ZIP_SOURCE_STAT: {
        auto* stat = static_cast<zip_stat_t*>(data);
        zip_stat_init(stat);
        stat->size = entry.size;
        stat->crc = entry.crc;
        stat->comp_size = entry.deflated.size();
        stat->comp_method = ZIP_CM_DEFLATE;
        stat->valid = ZIP_STAT_SIZE | ZIP_STAT_CRC | ZIP_STAT_COMP_SIZE | ZIP_STAT_COMP_METHOD;
        return sizeof *stat;
      }
      case ZIP_SOURCE_READ: {
        const Bytes rest = Bytes(entry.deflated).subspan(position);
        const Bytes piece = rest.first(std::min<size_t>(size, rest.size()));
        std::ranges::copy(piece, static_cast<uint8_t*>(data));
        position += piece.size();
        return std::ssize(piece);
      }
      case ZIP_SOURCE_OPEN:
        position = 0;
        return 0;
      default:  // Nothing can fail, and there is nothing to close or free.
        return 0;
    }
  }
};

void RequireWritten(bool done) {
  if (!done) throw std::runtime_error("a zip could not be put together in memory");
}

}  // namespace

PackedEntry Pack(std::string name, Bytes contents) {
  constexpr int kMemoryLevel = 8;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, kMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> end(&stream, deflateEnd);
  stream.next_in = contents.data();
  stream.avail_in = static_cast<uInt>(contents.size());
  Buffer out(deflateBound(&stream, stream.avail_in));
  stream.next_out = out.writable().data();
  stream.avail_out = static_cast<uInt>(out.bytes().size());
  RequireWritten(deflate(&stream, Z_FINISH) == Z_STREAM_END);
  const Bytes deflated = out.bytes().first(stream.total_out);
  return {std::move(name),
          contents.size(),
          static_cast<uint32_t>(crc32_z(0, contents.data(), contents.size())),
          {deflated.begin(), deflated.end()}};
}

std::vector<uint8_t> WriteZip(std::vector<PackedEntry> entries) {
  constexpr uint16_t kFirstDay = 1 << 5 | 1;  // A fixed date keeps the bytes the same.
  const auto obey = [](void* self, void* data, zip_uint64_t size,
                       zip_source_cmd_t command) noexcept {
    return static_cast<PackedSource*>(self)->Obey(data, size, command);
  };
  std::deque<PackedSource> sources;
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  RequireWritten(zip != nullptr);
  zip_source_keep(memory.get());
  for (PackedEntry& entry : entries) {
    PackedSource& source = sources.emplace_back(PackedSource{std::move(entry)});
    zip_source_t* handle = zip_source_function(zip.get(), obey, &source);
    const zip_int64_t index = zip_file_add(zip.get(), source.entry.name.c_str(), handle, 0);
    if (index < 0) zip_source_free(handle);
    RequireWritten(index >= 0 && zip_file_set_dostime(zip.get(), static_cast<zip_uint64_t>(index),
                                                      0, kFirstDay, 0) == 0);
  }
  RequireWritten(zip_close(zip.get()) == 0);
  std::ignore = zip.release();  // Closing freed it.
  sources.clear();

  zip_stat_t written;
  RequireWritten(zip_source_stat(memory.get(), &written) == 0 &&
                 zip_source_open(memory.get()) == 0);
  std::vector<uint8_t> bytes(written.size);
  RequireWritten(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  zip_source_close(memory.get());
  return bytes;
}

}  // namespace ftprove
