#include "invariants/claims/track/older_tracks.h"

#include "invariants/claims/particles/particles_type.h"
#include "invariants/claims/zip/zip_type.h"

namespace ftprove {
namespace {

// A folder that a file lies in.
struct EnclosingFolder {
  std::string_view place;
  std::string_view path;  // Empty if it is the folder that the user named.
  bool is_under_tracks;
};

// The outermost first.
std::vector<EnclosingFolder> FoldersOf(const FoundFile& file, bool is_install) {
  std::vector<EnclosingFolder> folders;
  std::string_view path = file.path;
  // The folder that the user named may itself be under Tracks, which its place does not show.
  fs::path above = AbsolutePath(file.location).parent_path();
  for (std::string_view place = ParentOf(file.place); !ParentOf(place).empty();
       place = ParentOf(place)) {
    path = ParentOf(path);
    above = above.parent_path();
    folders.push_back({place, path, false});
  }
  std::ranges::reverse(folders);
  bool under_tracks = !is_install && EqualsIgnoringCase(TextOf(above.filename()), "tracks");
  for (EnclosingFolder& folder : folders) {
    folder.is_under_tracks = under_tracks;
    under_tracks |= FileName(folder.place) == "tracks";
  }
  return folders;
}

}  // namespace

std::string_view PvsFile::TrackPlace() const {
  const std::string_view place = ParentOf(ParentOf(file->place));
  // Without a parent, it lies above what the user named.
  const bool has_track =
      may_be_world() && FileName(ParentOf(file->place)) == "ribbon_00" && !ParentOf(place).empty();
  return has_track ? place : "";
}

void ExemptOlderTracks(const Listing& listing, std::span<const PvsFile> pvs_files,
                       FoundTracks& found) {
  std::set<std::string_view> tracks;
  std::set<std::string_view> with_world;
  std::set<const FoundFile*> older_worlds;
  for (const PvsFile& each : pvs_files) {
    tracks.insert(each.TrackPlace());
    if (each.kind == pvs::Kind::kOtherVersion) older_worlds.insert(each.file);
    if (!each.may_be_world()) continue;
    for (std::string_view place = each.file->place; !place.empty(); place = ParentOf(place))
      with_world.insert(place);
  }
  std::map<std::string_view, std::string_view> older;  // Paths by place.
  for (const FoundFile* world : older_worlds) {
    for (const EnclosingFolder& folder : FoldersOf(*world, listing.is_install)) {
      if (tracks.contains(folder.place)) break;
      if (!folder.is_under_tracks || with_world.contains(folder.place)) continue;
      older.emplace(folder.place, folder.path.empty() ? FileName(folder.place) : folder.path);
      break;
    }
  }
  for (const auto& [place, path] : older) {
    found.notes.push_back(absl::StrFormat(
        "%s is an older track: only its .particlebin and .zip files are under any rule.", path));
    const std::string prefix = JoinPath(place, "");
    for (auto file = std::ranges::lower_bound(listing.files, prefix, {}, &FoundFile::place);
         file != listing.files.end() && file->place.starts_with(prefix); ++file) {
      // A figure counts the older worlds.
      if (!file->key.ends_with(kParticlesType.name) && !file->key.ends_with(kZipType.name) &&
          !older_worlds.contains(&*file))
        found.exempt.insert(&*file);
    }
  }
}

}  // namespace ftprove
