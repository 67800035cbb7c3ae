#pragma once

#include <absl/functional/function_ref.h>

#include "sql/query.h"

namespace ftprove {

enum class RowStyle : uint8_t { kTable, kJsonLines, kCsv };

// Runs the query to its end or its failure. The text comes in pieces, each of whole lines.
void WriteRows(sql::Query& query, RowStyle style, absl::FunctionRef<void(std::string_view)> write);

// The tables and views whose names match the glob, each with its columns.
std::string ListTables(const sql::Tables& tables, std::string_view glob, RowStyle style);

}  // namespace ftprove
