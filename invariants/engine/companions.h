#pragma once

#include "invariants/engine/catalogue.h"

// What reading a track's companions takes beyond ReadItem().
namespace ftprove {

// For an item that is the entry `item.entry` of the archive `item.file`.
void ReadCompanionEntry(const Catalogue& catalogue, Item& item);

// Gives companions a problem if they do not fit their partners, which must be among the items.
// An archive gets its names from its index, if that is among them.
void PairCompanions(std::span<Item> items);

}  // namespace ftprove
