#pragma once

#include "invariants/engine/claim.h"
#include "invariants/user/declared_claim.h"
#include "sql/tables/table.h"

namespace ftprove {

// A rule if the SQL gives `holds`, and a figure if it gives `name` and `value`. It keeps the tables
// alive. The error says what is wrong with the SQL.
absl::StatusOr<Claim> MakeSqlClaim(DeclaredClaim declared, std::string sql,
                                   std::shared_ptr<const sql::Tables> tables);

}  // namespace ftprove
