#pragma once

#include "explore/profile.h"

namespace ftprove {

// The claims that the data supports, as the text of a claims file.
std::string SuggestClaims(const Profile& profile);

std::string RenderProfile(const Profile& profile);
std::string RenderProfileJson(const Profile& profile);

}  // namespace ftprove
