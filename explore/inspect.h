#pragma once

#include <absl/status/statusor.h>

#include "invariants/engine/item.h"

// Shows one item of a format with a walk, broken or not. It has been loaded, and its log has been
// through NamePlaces().
namespace ftprove {

// Its sections, with the reader's findings in each.
std::string InspectSections(const Item& item);

// The field at `offset`, the claims about it, and the bytes of its record.
absl::StatusOr<std::string> InspectOffset(const Item& item, uint64_t offset);

}  // namespace ftprove
