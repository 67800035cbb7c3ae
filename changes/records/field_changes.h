#pragma once

#include "changes/records/pairing.h"
#include "changes/records/record_changes.h"
#include "tables/record_tree.h"

// What differs inside one record.
namespace ftprove {

// A node is null on the side that does not have it.
using NodePair = BothSides<const Node*>;

// Visits the entries that differ between two lists of named entries, with their names.
void ForEachDifferingEntry(NodePair lists,
                           absl::FunctionRef<void(const std::string&, NodePair)> visit);

// Adds the fields and curves that differ in a part of a record: a field, an inner list or a named
// entry. `leads_into` is set for an index that leads to another record, whatever its number.
void DescribePart(const std::string& part, NodePair nodes, std::string_view leads_into,
                  RecordChange& change);

}  // namespace ftprove
