#pragma once

#include "changes/records/pairing.h"
#include "invariants/engine/item.h"

namespace ftprove {

// Two loaded files of one format, both in one layout. If theirs differ, these are copies without
// what only one of them has. The files must outlive it, and one may be null.
class SameLayout {
 public:
  explicit SameLayout(BothSides<const Item*> items);

  // Of a copy, only the bytes, the sections and the problem can be used.
  BothSides<const Item*> items() const { return items_; }
  // The fields and sections that were left out of this side.
  const std::vector<std::string>& only_in(Side side) const { return only_in_[side]; }
  // Why the two cannot be brought into one layout. Empty if they have been.
  std::string_view why_not() const { return why_not_; }

 private:
  Item CopyOf(const Item& item, Side side);

  BothSides<const Item*> items_;
  BothSides<LayoutFile> layouts_;
  BothSides<std::optional<Item>> copies_;
  BothSides<std::vector<std::string>> only_in_;
  std::string_view why_not_;
};

}  // namespace ftprove
