#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Paths, and what differs about them between Windows and the other systems.
namespace ftprove {

namespace fs = std::filesystem;

// The program's text is UTF-8 everywhere.
inline fs::path PathFromText(std::string_view text) {
  return std::u8string_view(reinterpret_cast<const char8_t*>(text.data()), text.size());
}

inline std::string TextOf(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// The absolute path with every link and junction followed, also after a folder that does not exist.
// One that leads nowhere is followed too, except on Windows.
fs::path RealPath(const fs::path& path);

// Whether one real path is another, or lies below it.
inline bool IsInside(const fs::path& inner, const fs::path& outer) {
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

// The absolute path as it was named, with no link followed and no separator at its end.
fs::path AbsolutePath(const fs::path& path);

// The spelling to open a path by. On Windows it is one that may have over 260 characters.
fs::path SystemPath(const fs::path& path);

// Such as /dev/null, or NUL on Windows.
bool IsDeviceOrPipe(const fs::path& path);
bool IsPipe(const fs::path& path);

// The open file of this process that a path such as /dev/stdout stands for, if it does.
std::optional<int> DescriptorNamedBy(const fs::path& path);

// If standard input is no file, this is the path of none.
fs::path RealPathOfStandardInput();

// errno, or on Windows GetLastError().
std::error_code LastSystemError();

}  // namespace ftprove
