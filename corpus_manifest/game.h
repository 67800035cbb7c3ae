#pragma once

#include <optional>
#include <string>
#include <vector>

#include "corpus_manifest/platform.h"

// Finds the installed game and its build. The executable is never opened.
namespace ftprove {

struct GameSearch {
  std::optional<fs::path> install;
  std::vector<fs::path> looked_at;  // In order, up to the install.
};

GameSearch FindGame(const SearchPlaces& places);

// Steam's build id, or else the version in MicrosoftGame.Config, or else nothing. `root` is the
// folder that holds `media`.
std::string FindBuild(const fs::path& root);

// The install that `path` lies in or would lie in, judging by the folders above it.
std::optional<fs::path> EnclosingInstall(const fs::path& path);

}  // namespace ftprove
