#pragma once

#include <string>
#include <vector>

#include "base/platform.h"

// Finds the installed game and its build in the stores' files. The executable is never opened.
namespace ftprove {

// Where a store may have put the game.
struct SearchPlaces {
  std::vector<fs::path> steam_folders;
  std::vector<fs::path> drives;
};

SearchPlaces UsualPlaces();

// The files of a store that were looked at. They get the guards of a game file, with a lower limit.
struct StoreFiles {
  std::vector<fs::path> files;     // Their real places.
  std::vector<std::string> notes;  // One for each that could not be read.
};

struct GameSearch : StoreFiles {
  std::optional<fs::path> install;
  std::vector<fs::path> looked_at;  // In order, up to the install.
};

GameSearch FindGame(const SearchPlaces& places);

struct Build : StoreFiles {
  std::string
      name;  // Steam's build id, or else the version in MicrosoftGame.Config, or else empty.
};

// `root` is the folder that holds `media`.
Build FindBuild(const fs::path& root);

}  // namespace ftprove
