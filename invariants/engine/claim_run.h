#pragma once

#include "invariants/engine/tally.h"

namespace ftprove {

// A selected claim during a run.
struct ClaimRun {
  ClaimRun(const Claim& selected, size_t max_listed);

  // The first of the claim's roles that the item may have, judging by its name. Or null.
  const Role* RoleFor(const Item& item) const;
  // Whether an archive may have entries that the claim is about.
  bool MayBeAboutEntriesOf(const Item& archive) const;

  // For a claim on tracks: forgets the summary of the track before.
  void StartTrack(const TrackFolder& track, const Listing& listing);
  // Something could not be looked into, which may hold an item with any of its roles.
  void AddHidden(std::string_view name, std::string_view why);

  const Claim* claim;
  bool on_tracks;
  std::unique_ptr<Check> check;  // Null if a reader checks it.
  bool track_is_whole = true;    // Whether it has had all that it needs of the current track.
  Tally tally;
};

// What the threads of a run share. `mutex` guards the tallies and the layout notes.
struct RunState {
  const Listing& listing;
  Workers& workers;
  size_t max_findings;
  std::vector<ClaimRun> claims = {};
  std::map<const FileType*, std::vector<ClaimRun*>> claims_by_type = {};  // Has every type.
  std::vector<LayoutNote> layout_notes = {};
  std::mutex mutex = {};
};

}  // namespace ftprove
