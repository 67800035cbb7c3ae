#include "sql/virtual/module.h"

#include <absl/strings/str_join.h>

#include "sql/virtual/cursor.h"

namespace ftprove::sql {
namespace {

struct VirtualTable : sqlite3_vtab {
  TableUse* use;
};

TableUse& UseOf(sqlite3_vtab* table) { return *static_cast<VirtualTable*>(table)->use; }
Cursor& CursorOf(sqlite3_vtab_cursor* cursor) { return *static_cast<Cursor*>(cursor); }

// No exception may pass through SQLite.
template <class Work>
int Guarded(sqlite3_vtab* table, Work work) {
  try {
    work();
    return SQLITE_OK;
  } catch (const std::bad_alloc&) {
    return SQLITE_NOMEM;
  } catch (const std::exception& error) {
    if (table != nullptr) table->zErrMsg = sqlite3_mprintf("%s", error.what());
    return SQLITE_ERROR;
  }
}

int ConnectTable(sqlite3* connection, void* data, int /*count*/, const char* const* /*arguments*/,
                 sqlite3_vtab** table, char** /*error*/) {
  return Guarded(nullptr, [&] {
    auto& use = *static_cast<TableUse*>(data);
    const std::string declaration = "CREATE TABLE x" + ColumnDefinitions(use.table, true);
    use.state.is_declaring = true;
    const int code = sqlite3_declare_vtab(connection, declaration.c_str());
    use.state.is_declaring = false;
    Expect(connection, code);
    sqlite3_vtab_config(connection, SQLITE_VTAB_INNOCUOUS);
    *table = new VirtualTable{{}, &use};
  });
}

int PlanLookup(sqlite3_vtab* table, sqlite3_index_info* info) {
  return Guarded(table, [&] {
    TableUse& use = UseOf(table);
    if (use.lookups.empty()) use.state.used.push_back(&use);
    // The last bit stands for all columns from there on.
    for (size_t column = 0; column < use.read.size(); ++column) {
      if ((info->colUsed >> std::min<size_t>(kFirstField + column, 63) & 1) != 0 &&
          use.named[column])
        use.read[column] = true;
    }
    if (!use.state.budget.TakeMemory(sizeof(Lookup) * static_cast<size_t>(1 + info->nConstraint)))
      throw std::bad_alloc();
    info->idxNum = static_cast<int>(use.lookups.size());
    use.lookups.push_back(ChooseLookup(use.table, *info));
  });
}

constexpr sqlite3_module MakeModule() {
  sqlite3_module module{};
  module.xConnect = ConnectTable;
  module.xBestIndex = PlanLookup;
  module.xDisconnect = [](sqlite3_vtab* table) {
    delete static_cast<VirtualTable*>(table);
    return SQLITE_OK;
  };
  module.xOpen = [](sqlite3_vtab* table, sqlite3_vtab_cursor** cursor) {
    return Guarded(table, [&] { *cursor = new Cursor(UseOf(table)); });
  };
  module.xClose = [](sqlite3_vtab_cursor* cursor) {
    delete &CursorOf(cursor);
    return SQLITE_OK;
  };
  module.xFilter = [](sqlite3_vtab_cursor* cursor, int lookup, const char* /*name*/, int /*count*/,
                      sqlite3_value** arguments) {
    return Guarded(cursor->pVtab, [&] {
      CursorOf(cursor).Start(UseOf(cursor->pVtab).lookups[static_cast<size_t>(lookup)], arguments);
    });
  };
  module.xNext = [](sqlite3_vtab_cursor* cursor) {
    return Guarded(cursor->pVtab, [&] { CursorOf(cursor).Next(); });
  };
  module.xEof = [](sqlite3_vtab_cursor* cursor) { return CursorOf(cursor).at_end() ? 1 : 0; };
  module.xColumn = [](sqlite3_vtab_cursor* cursor, sqlite3_context* result, int column) {
    return Guarded(cursor->pVtab, [&] { CursorOf(cursor).PutColumn(column, result); });
  };
  module.xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
    *id = CursorOf(cursor).id();
    return SQLITE_OK;
  };
  return module;
}

}  // namespace

void AddVirtualTable(sqlite3* connection, TableUse& use) {
  static constexpr sqlite3_module kModule = MakeModule();
  Expect(connection, sqlite3_create_module(connection, use.table.name.c_str(), &kModule, &use));
}

std::string ColumnDefinitions(const Table& table, bool for_virtual_table) {
  constexpr std::array<std::string_view, 3> kTypes = {"INTEGER", "REAL", "TEXT"};
  std::vector<std::string> columns;
  for (int column = 0; column < kFirstField + std::ssize(table.columns); ++column) {
    const bool is_hidden = column == kTrack || (column == kParent && table.parent == nullptr);
    if (is_hidden && !for_virtual_table) continue;
    const auto number = static_cast<size_t>(column);
    columns.push_back(
        absl::StrFormat("%s %s%s",
                        Identifier(column < kFirstField ? kCommonNames[number]
                                                        : table.columns[number - kFirstField].name),
                        kTypes[static_cast<size_t>(KindOf(table, column))],
                        is_hidden                             ? " HIDDEN"
                        : column == kId && !for_virtual_table ? " PRIMARY KEY"
                                                              : ""));
  }
  return "(" + absl::StrJoin(columns, ", ") + ")";
}

}  // namespace ftprove::sql
