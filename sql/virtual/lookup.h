#pragma once

#include <sqlite3.h>

#include "sql/virtual/columns.h"

namespace ftprove::sql {

// How a virtual table finds the rows that a query asks it for.
struct Lookup {
  // A condition on a column. Its value is the argument that has its position.
  struct Term {
    int column;
    int op;               // An SQLITE_INDEX_CONSTRAINT_
    bool is_key = false;  // It is looked up in a RowIndex.
  };

  std::vector<Term> terms;
  std::vector<int> key_columns;
};

// xBestIndex: picks among the conditions, and tells SQLite what that costs.
Lookup ChooseLookup(const Table& table, sqlite3_index_info& info);

}  // namespace ftprove::sql
