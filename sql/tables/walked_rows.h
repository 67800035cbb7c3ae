#pragma once

#include "sql/tables/table.h"

namespace ftprove::sql {

// A Table::read for a format with a walk. It gives the records that `dump` shows whole.
std::unique_ptr<Rows> ReadWalkedRows(const Table& table, const OpenFile& file);

}  // namespace ftprove::sql
