#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// What differs between Windows and the other systems when finding files.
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

// The absolute path with links and junctions followed, as far as it exists.
fs::path RealPath(const fs::path& path);

// Whether one real path is another, or lies below it.
inline bool IsInside(const fs::path& inner, const fs::path& outer) {
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

// Whether a folder may be a link or a junction.
bool MayBeLink(const fs::directory_entry& folder);

// Where a store may have put the game.
struct SearchPlaces {
  std::vector<fs::path> steam_folders;
  std::vector<fs::path> drives;
};

SearchPlaces UsualPlaces();

}  // namespace ftprove
