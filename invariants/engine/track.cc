#include "invariants/engine/track.h"

namespace ftprove {

FoundFile MissingFile(const Listing& listing, const TrackFolder& track, std::string_view name) {
  FoundFile file = MakeFoundFile(JoinPath(track.path, name), JoinPath(track.place, name));
  file.problem = listing.MayHide(file.place) ? "its folder could not be read" : "it is missing";
  if (listing.HasOtherFile(file.path)) file.problem = kOnlySizeInSnapshot;
  if (track.doubtful != nullptr)
    file.problem += ", or else the unread " + track.doubtful->path + " does not make this a track";
  return file;
}

}  // namespace ftprove
