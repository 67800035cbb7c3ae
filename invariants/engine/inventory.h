#pragma once

#include "invariants/engine/stream.h"

namespace ftprove {

// A row for each file of the listing, read or not. It takes the records out of `outcomes`.
Inventory TakeInventory(const Catalogue& catalogue, const RunState& run,
                        std::span<FileOutcome> outcomes);

}  // namespace ftprove
