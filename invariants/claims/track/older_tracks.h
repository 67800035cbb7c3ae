#pragma once

#include "invariants/engine/track.h"
#include "readers/pvs/pvs.h"

namespace ftprove {

// A .pvs file, as far as its header tells.
struct PvsFile {
  const FoundFile* file;
  pvs::Kind kind;

  // One whose header cannot be read may be a world, and must not let its track pass unseen.
  bool may_be_world() const { return kind == pvs::Kind::kWorld || kind == pvs::Kind::kUnknown; }
  // The place of the track whose world it may be. Empty if there is none in the listing.
  std::string_view TrackPlace() const;
};

// An older track is a folder under Tracks with a .pvs of version 0x63 at any depth. Its other files
// may have older layouts too, so all but its .particlebin and .zip files become exempt. So that a
// stray file cannot silence a track, such a folder has no world, and lies in no track.
void ExemptOlderTracks(const Listing& listing, std::span<const PvsFile> pvs_files,
                       FoundTracks& found);

}  // namespace ftprove
