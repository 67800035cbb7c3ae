#pragma once

#include <set>

#include "invariants/engine/item.h"
#include "invariants/engine/role.h"

namespace ftprove {

// Where a track is, and the files that make it one.
struct TrackFolder {
  std::string path;  // As in a FoundFile. Empty if it is the folder that the user named.
  std::string place;
  std::vector<FoundFile> missing = {};  // Stand-ins for files that it should have.
  std::vector<const FoundFile*> files = {};
  std::string problem = {};             // Why it cannot be checked as a track.
  const FoundFile* doubtful = nullptr;  // A file that may be what makes it a track, and may not.

  std::string_view shown_path() const { return path.empty() ? "." : std::string_view(path); }
};

struct FoundTracks {
  std::vector<TrackFolder> folders;
  // Files of tracks that the claims do not describe. No claim gets them, and the notes say so.
  std::set<const FoundFile*> exempt;
  std::vector<std::string> notes;
};

using TrackFinder = FoundTracks (*)(const Listing&, const Assumptions&);

// A stand-in for a file that is not in the listing. `name` is its path from the track's folder.
FoundFile MissingFile(const Listing& listing, const TrackFolder& track, std::string_view name);

// A track while its files are in memory.
struct Track {
  const TrackFolder& folder;
  std::span<const Item> items;

  std::string_view name() const { return FileName(folder.place); }

  // Those with this role, in the order of their Companion::file_names.
  std::vector<const Item*> ItemsWith(const Role& role) const {
    std::vector<const Item*> found;
    for (const Item& item : items) {
      if (role.Has(item) == Answer::kYes) found.push_back(&item);
    }
    return found;
  }

  // For a companion that a track has one of.
  const Item& ItemWith(const Role& role) const {
    const std::vector<const Item*> found = ItemsWith(role);
    assert(found.size() == 1);
    return *found.front();
  }
};

}  // namespace ftprove
