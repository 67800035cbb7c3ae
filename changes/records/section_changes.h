#pragma once

#include "changes/records/record_changes.h"
#include "changes/records/section_match.h"
#include "invariants/engine/record_names.h"

// Turns a matched section into what a report says of it. A label is null on a side without the
// file.
namespace ftprove {

// Counts every change, and lists up to `max_listed` of each kind. Rare changes are listed first, so
// that one which was made to all records does not hide them.
SectionChanges ListChanges(SectionMatch& match, BothSides<RecordLabels*> labels, size_t max_listed,
                           std::mutex& labels_mutex);

// For a section that is on the map.
WorldMap MapChanges(SectionMatch& match, BothSides<RecordLabels*> labels);

}  // namespace ftprove
