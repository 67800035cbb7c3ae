#pragma once

#include "invariants/engine/item.h"

namespace ftprove {

// A table whose records are wrong from some record on, as they are when the layout has changed.
struct LayoutChange {
  size_t offset;  // Of the first wrong record.
  std::string message;
  // The findings at offsets in this range probably just follow from it.
  size_t consequences_begin;
  size_t consequences_end;
};

// Looks for such tables in an item whose log has its reader's findings, with NamePlaces() done.
std::vector<LayoutChange> FindLayoutChanges(const Item& item);

}  // namespace ftprove
