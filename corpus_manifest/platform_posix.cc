#include <cstdlib>

#include "corpus_manifest/platform.h"

namespace ftprove {

fs::path RealPath(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : real;
}

bool MayBeLink(const fs::directory_entry& folder) {
  std::error_code error;
  return folder.is_symlink(error);
}

SearchPlaces UsualPlaces() {
  SearchPlaces places;
  if (const char* data = std::getenv("XDG_DATA_HOME"))
    places.steam_folders.push_back(fs::path(data) / "Steam");
  if (const char* home = std::getenv("HOME")) {
    for (const char* steam :
         {".local/share/Steam", ".steam/steam",
          ".var/app/com.valvesoftware.Steam/.local/share/Steam",
          ".var/app/com.valvesoftware.Steam/data/Steam", "snap/steam/common/.local/share/Steam"}) {
      places.steam_folders.push_back(fs::path(home) / steam);
    }
  }
  return places;
}

}  // namespace ftprove
