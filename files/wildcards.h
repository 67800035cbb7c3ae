#pragma once

#include <absl/status/statusor.h>

#include <vector>

#include "base/platform.h"

namespace ftprove {

// The paths that match * and ?, in order, as a POSIX shell would give them but in any letter case.
// It fails if there is none, or if a folder that might hold one cannot be listed.
absl::StatusOr<std::vector<fs::path>> ExpandWildcards(const fs::path& pattern);

}  // namespace ftprove
