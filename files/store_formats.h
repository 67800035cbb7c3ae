#pragma once

#include <optional>
#include <string>
#include <vector>

#include "readers/core/bytes.h"

// Parses what Steam and the Xbox app write about the games that they have installed.
namespace ftprove {

// The values of `key`, at any depth, in one of Steam's .vdf or .acf files.
std::vector<std::string> SteamValues(std::string_view file, std::string_view key);

// The library folders that a drive's .GamingRoot names, in UTF-8 and with / between names. Nothing
// if it is malformed.
std::optional<std::vector<std::string>> XboxLibraries(Bytes file);

}  // namespace ftprove
