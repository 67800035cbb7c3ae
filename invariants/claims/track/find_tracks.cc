#include "invariants/claims/track/find_tracks.h"

#include "invariants/claims/pvs/pvs_type.h"
#include "invariants/claims/track/chunk_index_types.h"
#include "invariants/claims/track/older_tracks.h"

namespace ftprove {
namespace {

// The start of a file cannot tell several layouts of one version apart, so a world in any counts.
pvs::Kind KindOfPvs(const FoundFile& file, const Assumptions& assumed) {
  const OpenedSource source = file.Open();
  if (!source.ok()) return pvs::Kind::kUnknown;
  const size_t wanted = pvs::kHeadSize + (assumed.layouts.empty() ? 0 : 2 * kMostNewBytes);
  std::vector<uint8_t> head(std::min<uint64_t>(wanted, (*source)->size()));
  if (!(*source)->ReadAt(0, head).ok()) return pvs::Kind::kUnknown;
  pvs::Kind kind = pvs::KindOf(head, OptionsFor(kPvsType, assumed));
  for (const LayoutFile& each : assumed.layouts) {
    if (!each.IsFor(pvs::kFormat, head) || kind == pvs::Kind::kWorld) continue;
    const pvs::Kind there =
        pvs::KindOf(Translation(*each.layout, head, each.options()).bytes(), each.options());
    if (there != pvs::Kind::kUnknown) kind = there;
  }
  return kind;
}

}  // namespace

FoundTracks FindTracks(const Listing& listing, const Assumptions& assumed) {
  std::vector<PvsFile> pvs_files;
  for (const FoundFile& file : listing.files) {
    if (file.place.ends_with(kPvsType.name)) pvs_files.push_back({&file, KindOfPvs(file, assumed)});
  }
  FoundTracks found;
  ExemptOlderTracks(listing, pvs_files, found);

  std::map<std::string_view, TrackFolder> tracks;  // By place.
  for (const PvsFile& each : pvs_files) {
    const FoundFile& file = *each.file;
    const std::string_view place = each.TrackPlace();
    if (place.empty()) continue;
    const TrackFolder folder{std::string(ParentOf(ParentOf(file.path))), std::string(place)};
    TrackFolder& track = tracks.try_emplace(place, folder).first->second;
    track.files.push_back(&file);
    if (each.kind == pvs::Kind::kWorld || track.files.size() == 1)
      track.doubtful = each.kind == pvs::Kind::kWorld ? nullptr : &file;
  }
  // Under Tracks, a chunk index shows that a world has gone missing.
  for (const FoundFile& file : listing.files) {
    const std::string_view place = ParentOf(file.place);
    if (FileName(ParentOf(place)) != "tracks" || !ChunkNumber(FileName(file.place)) ||
        tracks.contains(place) || found.exempt.contains(&file))
      continue;
    TrackFolder& track = tracks[place] = {std::string(ParentOf(file.path)), std::string(place)};
    track.missing.push_back(MissingFile(listing, track, "Ribbon_00/*.pvs"));
  }
  for (auto& [place, track] : tracks) {
    if (track.files.size() > kMostWorlds) {
      track.problem = absl::StrFormat("its Ribbon_00 has %d worlds, and the limit is %d",
                                      track.files.size(), kMostWorlds);
      track.files.clear();
    }
    found.folders.push_back(std::move(track));
  }
  return found;
}

}  // namespace ftprove
