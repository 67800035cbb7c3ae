#pragma once

#include "sql/tables/table.h"

namespace ftprove::sql {

// Those of a track's chunk index and asset manifests.
std::vector<Table> CompanionTables();

}  // namespace ftprove::sql
