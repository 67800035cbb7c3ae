#pragma once

#include "sql/query.h"

// Each of these writes an ordinary SQLite database into a new file.
namespace ftprove::sql {

// Every table. Views become tables too, which any program can read.
absl::Status SaveTables(const Tables& tables, FileReading& files, const std::string& path);

// The rows of a query, as the table `result`.
absl::Status SaveResult(const Tables& tables, FileReading& files, std::string_view sql,
                        const std::string& path);

}  // namespace ftprove::sql
