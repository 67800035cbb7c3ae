#pragma once

#include "changes/records/section_changes.h"

namespace ftprove {

// What was added, removed or moved in a matched section that is on the map. A record also moves
// with another that it takes its position from.
WorldMap MapChanges(SectionMatch& match, BothSides<RecordLabels*> labels);

}  // namespace ftprove
