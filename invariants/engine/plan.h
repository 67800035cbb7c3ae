#pragma once

#include <deque>

#include "invariants/engine/catalogue.h"
#include "invariants/engine/claim_run.h"

namespace ftprove {

// An item before it is read.
struct PlannedItem {
  const FoundFile* file;
  const FileType* type;
  Item::Tie tie = Item::Tie::kNone;
  std::string_view entry = {};
  uint64_t size = 0;     // 0 if it is not known, as for archives: they are too many to ask twice.
  bool is_read = false;  // Whether a claim needs more than that it is there.
};

struct PlannedTrack {
  TrackFolder folder;
  std::vector<PlannedItem> staying = {};  // Each companion's in the order of their names.
  std::vector<PlannedItem> below = {};    // Those that a claim on tracks needs.
};

// The items that the selected claims need. A file is at most one of them, apart from its entries.
// Those that do not stay with a track come largest first.
struct Plan {
  std::deque<PlannedTrack> tracks;
  std::vector<PlannedItem> others;
  std::deque<FoundFile> missing;                   // Stand-ins for companions.
  std::vector<const FoundFile*> stray_companions;  // Those that are in no track.
  std::vector<std::string> notes;

  size_t item_count() const;
};

Plan MakePlan(const Catalogue& catalogue, const RunState& run, const Assumptions& assumed);
// As if every file and companion were needed, apart from archives that are neither a track's
// nor named by the user.
Plan PlanEveryFile(const Catalogue& catalogue, const Listing& listing, const Assumptions& assumed);

// Whether one of the claims may be about the item, or about entries in it. Only its name counts.
enum class Need : uint8_t { kNone, kPresence, kContent };
Need NeedFor(const Item& item, const RunState& run, bool only_on_tracks = false);

}  // namespace ftprove
