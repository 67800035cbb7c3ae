#include <unistd.h>

#include <cerrno>

#include "base/platform.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

constexpr int kMostLinks = 40;  // As in Linux.

// Follows `path` from the real folder `real`. The library's weakly_canonical() stops looking at the
// first name that does not exist.
fs::path Resolve(fs::path real, const fs::path& path, int& links_left) {
  for (const fs::path& name : path) {
    if (name.empty() || name == ".") continue;
    if (name == "..") {
      real = real.parent_path();
      continue;
    }
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(real / name, not_a_link);
    real = not_a_link || --links_left < 0 ? real / name : Resolve(real, target, links_left);
  }
  return real;
}

}  // namespace

fs::path RealPath(const fs::path& path) {
  std::error_code error;
  int links_left = kMostLinks;
  return Resolve("/", fs::absolute(path, error), links_left);
}

fs::path AbsolutePath(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path / ".", error).lexically_normal();
  return absolute.has_filename() ? absolute : absolute.parent_path();
}

fs::path SystemPath(const fs::path& path) { return path; }

bool IsDeviceOrPipe(const fs::path& path) {
  std::error_code error;
  return fs::is_other(path, error);
}

bool IsPipe(const fs::path& path) {
  std::error_code error;
  return fs::is_fifo(path, error);
}

std::optional<int> DescriptorNamedBy(const fs::path& path) {
  std::error_code error;
  fs::path step = fs::absolute(path, error);
  for (int links = 0; !error && links < kMostLinks; ++links) {
    const fs::path folder = RealPath(step.parent_path());
    if (folder == "/dev/fd" || folder == "/proc/" + std::to_string(getpid()) + "/fd") {
      const std::optional<uint32_t> number = ParseDecimal(step.filename().native());
      return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
    }
    step = folder / fs::read_symlink(step, error);
  }
  return std::nullopt;
}

fs::path RealPathOfStandardInput() { return RealPath("/dev/stdin"); }

std::error_code LastSystemError() { return {errno, std::generic_category()}; }

}  // namespace ftprove
