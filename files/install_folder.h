#pragma once

#include <vector>

#include "base/platform.h"

// Recognises an install by its folders. Letter case in names does not matter.
namespace ftprove {

inline constexpr std::string_view kGameConfig = "MicrosoftGame.Config";

// The entries of `folder` with this name, in order.
std::vector<fs::path> FindChildren(const fs::path& folder, std::string_view name);
// The one that is spelled like `name`, or else the first.
std::optional<fs::path> FindChild(const fs::path& folder, std::string_view name);
std::optional<fs::path> FindBelow(const fs::path& folder,
                                  std::initializer_list<std::string_view> names);

// The `media` folder of what a user gives as an install, if it has one.
std::optional<fs::path> FindMedia(const fs::path& folder);

// The game folder that `path` lies in or would lie in. That takes more than a `media` folder: it
// must have something that only a game has.
std::optional<fs::path> EnclosingInstall(const fs::path& path);

}  // namespace ftprove
