#pragma once

#include "invariants/engine/item.h"

// Each of these takes an item whose log has its reader's findings, with their places named.
namespace ftprove {

// A section's records that are wrong from some record to the last, as they are after a change of
// layout.
struct WrongRun {
  size_t offset;  // Of the first wrong record.
  std::string message;
  // The findings at offsets in this range probably just follow from it.
  size_t consequences_begin;
  size_t consequences_end;
};

std::vector<WrongRun> FindWrongRuns(const Item& item);

// For a file that is not whole: the offset from which on what the walk takes for records may be
// none. That is the end of the first record of its first wrong run, however short. Nothing if it
// has no such run.
std::optional<size_t> LostPlace(const Item& item);
// Why nothing is shown from there on.
std::string LostPlaceText(size_t place);

}  // namespace ftprove
