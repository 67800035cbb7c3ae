#pragma once

#include "invariants/engine/tally.h"

namespace ftprove {

// The findings in one item, with what the report says of their places.
struct NamedFindings {
  std::vector<WrongRun> runs;
  NamesByOffset names;
  uint64_t count = 0;  // Of those that went into a tally.
};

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
  // Takes its own out of the item's log.
  void AddFindings(const Item& item, NamedFindings& named);

  const Claim* claim;
  bool on_tracks;
  std::unique_ptr<Check> check;  // Null if a reader checks it.
  bool track_is_whole = true;    // Whether it has had all that it needs of the current track.
  bool judges_entries = true;    // The same, as it was before the entries of that track.
  Tally tally;
};

// Which entries of archives a run takes a digest of. It reads those whole.
enum class EntryDigests : uint8_t { kNone, kOfNeeded, kAll };

// What the threads of a run share. `mutex` guards the tallies and what follows them here.
struct RunState {
  static constexpr size_t kMostNotesOnEntries = 10;

  // Whether the entries of such an archive are to be read, and whether they need their names.
  bool WantsEntriesOf(const FileType& archive, const FoundFile* file = nullptr) const;
  bool WantsIndexOf(const FileType& archive) const;
  // Notes how an item was read, and what its findings say of its layout.
  void AddLayoutNotes(const Item& item, std::span<const WrongRun> runs);

  const Listing& listing;
  Workers& workers;
  size_t max_findings;
  bool deep = false;
  EntryDigests entry_digests = EntryDigests::kNone;
  std::vector<ClaimRun> claims = {};
  std::map<const FileType*, std::vector<ClaimRun*>> claims_by_type = {};  // Has every type.
  std::vector<LayoutNote> layout_notes = {};
  // A changed layout shows in every entry, so these keep only a few.
  Earliest<LayoutNote> notes_on_entries{kMostNotesOnEntries};
  std::map<const LayoutFile*, uint64_t> entries_by_layout = {};
  std::pair<uint64_t, std::string> largest_stopped_entry = {};  // That a layout file might mend.
  std::mutex mutex = {};
};

}  // namespace ftprove
