#pragma once

#include "invariants/engine/track.h"

namespace ftprove {

// A track is a folder whose Ribbon_00 holds a world. Each world of a track is checked against all
// of its companions, and all stay in memory, so there is a limit. The game's have one.
inline constexpr size_t kMostWorlds = 8;

FoundTracks FindTracks(const Listing& listing, const Assumptions& assumed);

}  // namespace ftprove
