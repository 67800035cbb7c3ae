#pragma once

#include "invariants/engine/claim.h"
#include "tables/field_ref.h"

// The built-in claims that are written in SQL, in details.toml. They run with --deep.
namespace ftprove {

// They refer to the layouts that `fields` has.
std::vector<Claim> Details(const FieldIndex& fields);

// The same ids, for a run that cannot spare the time to parse the claims.
std::vector<std::string> DetailIds();

}  // namespace ftprove
