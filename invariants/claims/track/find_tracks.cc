#include "invariants/claims/track/find_tracks.h"

#include <set>

#include "invariants/claims/pvs/pvs_type.h"
#include "invariants/claims/track/chunk_index_types.h"

namespace ftprove {
namespace {

pvs::Kind KindOfPvs(const FoundFile& file, const ReadOptions& options) {
  const OpenedSource source = file.Open();
  if (!source.ok()) return pvs::Kind::kUnknown;
  std::vector<uint8_t> head(std::min<uint64_t>(pvs::kHeadSize, (*source)->size()));
  return (*source)->ReadAt(0, head).ok() ? pvs::KindOf(head, options) : pvs::Kind::kUnknown;
}

}  // namespace

std::vector<TrackFolder> FindTracks(const Listing& listing, const AssumedVersions& assumed) {
  std::map<std::string_view, TrackFolder> tracks;  // By place.
  std::set<std::string_view> with_world;           // Of any version.
  for (const FoundFile& file : listing.files) {
    if (!file.place.ends_with(kPvsType.name) || FileName(ParentOf(file.place)) != "ribbon_00")
      continue;
    const std::string_view place = ParentOf(ParentOf(file.place));
    if (ParentOf(place).empty()) continue;  // It lies above what the user named.
    // One whose header cannot be read may be a world, and must not let its track pass unseen.
    const pvs::Kind kind = KindOfPvs(file, OptionsFor(kPvsType, assumed));
    if (kind == pvs::Kind::kTexturesOnly) continue;
    with_world.insert(place);
    if (kind == pvs::Kind::kOtherVersion) continue;
    const TrackFolder folder{std::string(ParentOf(ParentOf(file.path))), std::string(place)};
    TrackFolder& track = tracks.try_emplace(place, folder).first->second;
    track.files.push_back(&file);
    if (kind == pvs::Kind::kWorld || track.files.size() == 1)
      track.doubtful = kind == pvs::Kind::kWorld ? nullptr : &file;
  }
  // Under Tracks, a chunk index shows that a world has gone missing.
  for (const FoundFile& file : listing.files) {
    const std::string_view place = ParentOf(file.place);
    if (FileName(ParentOf(place)) != "tracks" || !ChunkNumber(FileName(file.place)) ||
        !with_world.insert(place).second)
      continue;
    TrackFolder& track = tracks[place] = {std::string(ParentOf(file.path)), std::string(place)};
    track.missing.push_back(MissingFile(listing, track, "Ribbon_00/*.pvs"));
  }
  std::vector<TrackFolder> found;
  for (auto& [place, track] : tracks) {
    if (track.files.size() > kMostWorlds) {
      track.problem = absl::StrFormat("its Ribbon_00 has %d worlds, and the limit is %d",
                                      track.files.size(), kMostWorlds);
      track.files.clear();
    }
    found.push_back(std::move(track));
  }
  return found;
}

}  // namespace ftprove
