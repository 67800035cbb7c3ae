#pragma once

#include <absl/status/statusor.h>

#include "invariants/claims/built_in.h"

namespace ftprove {

// Adds the claims of a TOML file to `claims`, whose ids are taken, as are the built-in and
// `reserved` ones. An error starts with "line N: ", and nothing is added then.
absl::Status ParseClaimsFile(std::string_view text, std::vector<Claim>& claims,
                             const FieldIndex& fields = BuiltInFields(),
                             std::span<const std::string> reserved = {});

}  // namespace ftprove
