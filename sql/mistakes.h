#pragma once

#include "sql/sqlite.h"
#include "sql/tables/table.h"

namespace ftprove::sql {

inline constexpr std::string_view kHowToListTables = "`ftprove query --tables` lists the tables";

// Adds to SQLite's message about `sql` what may have been meant.
std::string ExplainMistake(const std::string& message, std::string_view sql, const Tables& tables,
                           sqlite3* connection);

}  // namespace ftprove::sql
