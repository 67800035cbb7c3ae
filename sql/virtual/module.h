#pragma once

#include "sql/virtual/table_use.h"

namespace ftprove::sql {

// Makes the table known to a connection, which `use` must outlive.
void AddVirtualTable(sqlite3* connection, TableUse& use);

// "(_file TEXT, ...)". `for_virtual_table` adds the columns that SELECT * leaves out.
std::string ColumnDefinitions(const Table& table, bool for_virtual_table);

}  // namespace ftprove::sql
