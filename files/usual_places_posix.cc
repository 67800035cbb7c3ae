#include <cstdlib>

#include "files/game.h"

namespace ftprove {

SearchPlaces UsualPlaces() {
  SearchPlaces places;
  if (const char* data = std::getenv("XDG_DATA_HOME"))
    places.steam_folders.push_back(fs::path(data) / "Steam");
  if (const char* home = std::getenv("HOME")) {
    for (const char* steam :
         {".local/share/Steam", ".steam/root", ".steam/steam",
          ".var/app/com.valvesoftware.Steam/.local/share/Steam",
          ".var/app/com.valvesoftware.Steam/data/Steam", "snap/steam/common/.local/share/Steam"}) {
      places.steam_folders.push_back(fs::path(home) / steam);
    }
  }
  return places;
}

}  // namespace ftprove
