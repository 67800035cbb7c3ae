#include "files/load.h"

#include <absl/strings/str_format.h>

#include "base/phrases.h"

namespace ftprove {
namespace {

absl::Status ReadInPieces(const ByteSource& source, std::span<uint8_t> out, Workers& workers) {
  constexpr size_t kPiece = size_t{4} << 20;
  std::vector<absl::Status> outcomes((out.size() + kPiece - 1) / kPiece);
  workers.ForEach(outcomes.size(), [&](size_t index) {
    const size_t offset = index * kPiece;
    outcomes[index] =
        source.ReadAt(offset, out.subspan(offset, std::min(kPiece, out.size() - offset)));
  });
  const auto failure = std::ranges::find_if_not(outcomes, &absl::Status::ok);
  return failure != outcomes.end() ? *failure : absl::OkStatus();
}

}  // namespace

absl::Status TooLarge(uint64_t size, uint64_t max_size) {
  return absl::ResourceExhaustedError(absl::StrFormat("it has %s, and the limit is %s",
                                                      Counted(size, "byte"), LimitText(max_size)));
}

absl::Status LoadInto(const ByteSource& source, Buffer& buffer, const LoadOptions& options) {
  if (source.size() > options.max_size) return TooLarge(source.size(), options.max_size);
  buffer.Resize(source.size());
  const absl::Status status = options.workers != nullptr && !source.is_packed()
                                  ? ReadInPieces(source, buffer.writable(), *options.workers)
                                  : source.ReadAt(0, buffer.writable());
  return status.ok() ? source.CheckUnchanged() : status;
}

absl::StatusOr<Buffer> LoadFile(const fs::path& path, const LoadOptions& options) {
  const OpenedSource source = OpenOnDisk(path);
  if (!source.ok()) return source.status();
  Buffer buffer;
  if (absl::Status status = LoadInto(**source, buffer, options); !status.ok()) return status;
  return buffer;
}

absl::StatusOr<Buffer> LoadStream(std::istream& stream) {
  constexpr size_t kPiece = size_t{1} << 16;
  std::vector<std::string> pieces;
  size_t size = 0;
  while (stream) {
    std::string& piece = pieces.emplace_back(kPiece, '\0');
    piece.resize(static_cast<size_t>(stream.read(piece.data(), kPiece).gcount()));
    size += piece.size();
    if (size > kMaxFileSize)
      return absl::ResourceExhaustedError("it goes on past the limit of " +
                                          LimitText(kMaxFileSize));
  }
  if (!stream.eof()) return CannotRead({errno, std::generic_category()});
  Buffer buffer;
  buffer.Resize(size);
  auto end = buffer.writable().begin();
  for (const std::string& piece : pieces) end = std::ranges::copy(AsBytes(piece), end).out;
  return buffer;
}

}  // namespace ftprove
