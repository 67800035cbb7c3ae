#pragma once

#include "invariants/install.h"

namespace ftprove {

// A table whose records are wrong from some record on, as they are when the layout has changed.
struct LayoutChange {
  size_t offset;  // Of the first wrong record.
  std::string message;
  // The findings at offsets in this range probably just follow from it.
  size_t consequences_begin;
  size_t consequences_end;
};

// Looks for such tables in a file whose log has its reader's findings, with NamePlaces() done.
std::vector<LayoutChange> FindLayoutChanges(const File& file);

}  // namespace ftprove
