#include "corpus_manifest/load.h"

#include <absl/strings/str_format.h>
#include <xxhash.h>

#include <atomic>
#include <cerrno>
#include <fstream>

#include "corpus_manifest/parallel.h"

#ifdef FTPROVE_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

namespace ftprove {
namespace {

// Returns how many bytes were read, and sets `error` if the system gave one.
size_t ReadAt(const fs::path& path, size_t offset, std::span<uint8_t> out, int& error) {
  std::ifstream in;
  in.rdbuf()->pubsetbuf(nullptr, 0);
  errno = 0;
  in.open(path, std::ios::binary);
  if (offset > 0) in.seekg(static_cast<std::streamoff>(offset));
  in.read(reinterpret_cast<char*>(out.data()), static_cast<std::streamsize>(out.size()));
  error = !in.is_open() || in.bad() ? std::max(errno, 1) : 0;
  return static_cast<size_t>(in.gcount());
}

absl::Status CannotRead(const std::error_code& error) {
  return absl::UnavailableError("it cannot be read: " + error.message());
}

absl::Status Changed() {
  return absl::AbortedError(
      "it changed while it was being checked; wait until the store has finished patching");
}

absl::StatusOr<Buffer> LoadFromDisk(const fs::path& path, std::optional<uint64_t> found_size,
                                    unsigned jobs) {
  std::error_code error;
  const fs::file_time_type written = fs::last_write_time(path, error);
  const uint64_t size = error ? 0 : fs::file_size(path, error);
  if (error == std::errc::no_such_file_or_directory && found_size)
    return absl::AbortedError("it vanished while it was being checked");
  if (error) return CannotRead(error);
  if (size != found_size.value_or(size)) return Changed();
  if (size > kMaxFileSize)
    return absl::ResourceExhaustedError(
        absl::StrFormat("it has %d bytes, and the limit is 2 GiB", size));

  Buffer buffer(size);
  constexpr size_t kPiece = size_t{4} << 20;
  const size_t piece = jobs > 1 ? kPiece : std::max<size_t>(size, 1);
  std::atomic<size_t> total = 0;
  std::atomic<int> failure = 0;
  ParallelFor(std::max<size_t>((size + piece - 1) / piece, 1), jobs, [&](size_t index) {
    int code = 0;
    const size_t offset = index * piece;
    total +=
        ReadAt(path, offset,
               buffer.writable().subspan(offset, std::min<size_t>(piece, size - offset)), code);
    if (code != 0) failure = code;
  });
  if (failure != 0) return CannotRead({failure, std::generic_category()});
  if (total != size || fs::last_write_time(path, error) != written) return Changed();
  return buffer;
}

}  // namespace

absl::StatusOr<Buffer> LoadFile(const FileEntry& file, unsigned jobs) {
  if (!file.problem.empty()) return absl::FailedPreconditionError(file.problem);
  if (!file.contents) return LoadFromDisk(file.location, file.size, jobs);
  Buffer buffer(file.contents->size());
  std::ranges::copy(*file.contents, buffer.writable().begin());
  return buffer;
}

absl::StatusOr<Buffer> LoadFile(const fs::path& path, unsigned jobs) {
  return LoadFromDisk(path, std::nullopt, jobs);
}

std::vector<uint8_t> LoadHead(const FileEntry& file, size_t size) {
  if (!file.problem.empty()) return {};
  if (file.contents) {
    const Bytes head = file.contents->first(std::min(size, file.contents->size()));
    return {head.begin(), head.end()};
  }
  std::vector<uint8_t> head(size);
  int error = 0;
  head.resize(ReadAt(file.location, 0, head, error));
  return head;
}

uint64_t Digest(Bytes bytes) {
  // The library picks its instruction set on first use, without a lock.
  [[maybe_unused]] static const uint64_t kFirstUse =
      XXH3_64bits(std::array<uint8_t, 1024>().data(), 1024);
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace ftprove
