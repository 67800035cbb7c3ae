#pragma once

#include <absl/status/statusor.h>

#include "invariants/install.h"

// Shows one file of a binary format, broken or not. It has been through its reader.
namespace ftprove {

// Its sections, with the reader's findings in each.
std::string InspectSections(const File& file);

// The field at `offset`, the claims about it, and the bytes of its record.
absl::StatusOr<std::string> InspectOffset(const File& file, uint64_t offset);

}  // namespace ftprove
