#pragma once

#include "changes/file_changes.h"
#include "changes/records/pairing.h"
#include "changes/records/record_changes.h"
#include "invariants/engine/catalogue.h"

namespace ftprove {

// An install, a snapshot or loose files, of which the bytes are at hand.
struct BuildFiles {
  const Listing& listing;  // With its other files.
  // From a run on those files. What it has digests of is read again only if it differs.
  const Inventory& inventory;
  Assumptions assumed;
  std::optional<Item>* kept = nullptr;  // As in RunOptions::keep. It is used up.
};

struct BuildChanges {
  std::vector<FileChange> files;  // Of any kind. The changed ones come first.
  RecordChanges records;
};

// Compares all the files, whichever claims were selected for the runs. Files are paired by their
// paths, and only one pair is in memory at a time.
BuildChanges CompareBuilds(const Catalogue& catalogue, const BothSides<BuildFiles>& builds,
                           size_t max_listed, Workers& workers);

}  // namespace ftprove
