#pragma once

#include "changes/records/record_changes.h"
#include "changes/records/section_match.h"
#include "invariants/engine/record_names.h"

// What a report says of a matched section. The labels are null on a side without the file.
namespace ftprove {

// Counts every change, and lists up to `max_listed` of each kind. Rare changes are listed first, so
// that one which was made to all records does not hide them.
SectionChanges ListChanges(SectionMatch& match, BothSides<RecordLabels*> labels, size_t max_listed,
                           std::mutex& labels_mutex);

// The names of some records of one side.
std::vector<std::string> NamesOf(SectionMatch& match, Side side, RecordLabels* labels,
                                 std::span<const uint32_t> indexes);

}  // namespace ftprove
