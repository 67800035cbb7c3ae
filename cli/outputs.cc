#include "cli/outputs.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_format.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "files/disk.h"

namespace ftprove::cli {
namespace {

// To the descriptor itself: opening its file again would start at another place in it.
void WriteToDescriptor(const fs::path& path, int descriptor, std::string_view text) {
  constexpr size_t kLargestWrite = size_t{1} << 30;
  while (!text.empty()) {
    const auto written =
        write(descriptor, text.data(), static_cast<unsigned>(std::min(text.size(), kLargestWrite)));
    if (written < 0 && errno != EINTR)
      throw CannotWrite(path, std::generic_category().message(errno));
    if (written > 0) text.remove_prefix(static_cast<size_t>(written));
  }
}

std::error_code TryWrite(const fs::path& path, std::span<const Bytes> pieces) {
  errno = 0;
  std::ofstream out(SystemPath(path), std::ios::binary);
  for (const Bytes piece : pieces) out << AsText(piece);
  out.close();
  return out ? std::error_code()
             : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
}

// `write` returns why it failed, or nothing.
void ReplaceWhole(const fs::path& path,
                  absl::FunctionRef<std::string(const fs::path& draft)> write) {
  const fs::path real = RealPath(path);
  // As in absent/../pipe, where renaming would put a file in the pipe's place.
  if (IsDeviceOrPipe(real)) throw CannotWrite(path, "its folder does not exist");
  const fs::path draft =
      real.parent_path() / absl::StrFormat(".ftprove-%08x.tmp", std::random_device()());
  const absl::Cleanup remove_draft = [&] { RemoveFile(draft); };
  if (const std::string why = write(draft); !why.empty()) throw CannotWrite(path, why);
  if (const std::error_code error = MoveOver(draft, real)) throw CannotWrite(path, error.message());
}

}  // namespace

Failure CannotWrite(const fs::path& path, std::string_view why) {
  return Failure(absl::StrFormat("cannot write %s: %s", TextOf(path), why));
}

void WriteFile(const fs::path& path, std::span<const Bytes> pieces) {
  if (const std::error_code error = TryWrite(path, pieces))
    throw CannotWrite(path, error.message());
}

void WriteOutput(const std::string& target, std::string_view text, const Console& console) {
  if (target == kStandardStream) return console.out(text);
  const fs::path path = PathFromText(target);
  if (const std::optional<int> descriptor = DescriptorNamedBy(path))
    return WriteToDescriptor(path, *descriptor, text);
  const std::array pieces = {AsBytes(text)};
  if (IsDeviceOrPipe(path)) return WriteFile(path, pieces);
  ReplaceWhole(path, [&](const fs::path& draft) {
    const std::error_code error = TryWrite(draft, pieces);
    return error ? error.message() : "";
  });
}

void SaveDatabase(const std::string& target,
                  absl::FunctionRef<absl::Status(const std::string& draft)> write) {
  const fs::path path = PathFromText(target);
  if (target == kStandardStream || DescriptorNamedBy(path) || IsDeviceOrPipe(path))
    throw CannotWrite(path, "a database needs an ordinary file");
  ReplaceWhole(path, [&](const fs::path& draft) {
    return std::string(write(TextOf(SystemPath(draft))).message());
  });
}

}  // namespace ftprove::cli
