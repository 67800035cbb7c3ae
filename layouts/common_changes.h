#pragma once

#include "layouts/layout_change.h"

namespace ftprove {

// The layout in which two layouts of one format can be compared.
struct CommonChanges {
  // They leave out what either lacks, and make a field as wide as either has it.
  std::vector<LayoutChange> changes;
  std::array<std::vector<std::string>, 2> only_in;  // The paths of what just one of the two has.
};

CommonChanges ChangesInCommon(const std::array<std::span<const LayoutChange>, 2>& layouts);

}  // namespace ftprove
