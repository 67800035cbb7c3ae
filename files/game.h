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
  std::vector<std::string> notes;  // Of what could not be read, or was passed over.
};

struct GameSearch : StoreFiles {
  std::vector<fs::path> installs;   // Steam's before the Xbox app's, and each once.
  std::vector<fs::path> looked_in;  // The stores' libraries, in order.
};

GameSearch FindGame(const SearchPlaces& places);

struct Build : StoreFiles {
  // Steam's build id, or else the version in MicrosoftGame.Config, or else empty.
  std::string name;
  bool update_unfinished = false;  // Then the files are of no known build, and it has no name.
};

// `root` is the folder that holds `media`.
Build FindBuild(const fs::path& root);

// Whether `path` lies in a game folder that Steam is part way through updating.
bool IsBeingUpdated(const fs::path& path, StoreFiles& read);

}  // namespace ftprove
