#pragma once

#include <span>
#include <string>
#include <string_view>

// Matches what a user typed against known names.
namespace ftprove {

// Whether the whole of `text` matches: * stands for any text, and ? for any one character.
bool MatchesGlob(std::string_view glob, std::string_view text);

// The one of `names` that is most like `name`. Empty if there are none.
std::string Nearest(std::string_view name, std::span<const std::string> names);

}  // namespace ftprove
