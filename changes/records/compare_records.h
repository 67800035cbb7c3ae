#pragma once

#include "changes/records/pairing.h"
#include "changes/records/record_changes.h"
#include "invariants/engine/item.h"

namespace ftprove {

// A loaded file with a format, and the listing that it is in. Both are null if there is none.
struct ComparedFile {
  const Item* item = nullptr;
  const Listing* listing = nullptr;
};

// Adds to `changes` what differs between two files of one format, and what could not be compared.
// It lists up to `max_listed` records of each kind of change in each section.
void CompareRecords(BothSides<ComparedFile> files, size_t max_listed, Workers& workers,
                    RecordChanges& changes);

// For NotCompared::why: "on the old side, it is cut short".
std::string WhyOn(Side side, std::string_view why);

}  // namespace ftprove
