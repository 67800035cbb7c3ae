#pragma once

#include "invariants/engine/record_names.h"

namespace ftprove {

// Names the records of a .pvs by their models' files and their positions. A model's file comes from
// the chunk index of the world's track. Without that it is what the asset manifest would call it.
std::unique_ptr<RecordLabels> WorldLabels(const Item& world, const Listing& listing);

}  // namespace ftprove
