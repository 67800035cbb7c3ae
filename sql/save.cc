#include "sql/save.h"

#include <absl/strings/str_join.h>

#include "sql/views.h"
#include "sql/virtual/module.h"

namespace ftprove::sql {
namespace {

class DatabaseWriter {
 public:
  // The caller keeps the file from its place until it is whole, so it needs no journal.
  explicit DatabaseWriter(const std::string& path) : connection_(ConnectToFile(path)) {
    Execute(connection_.get(),
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA page_size = 16384; BEGIN");
  }

  // `definitions` is as ColumnDefinitions() gives it.
  void Add(std::string_view name, const std::string& definitions, Query& rows) {
    sqlite3* db = connection_.get();
    Execute(db, "CREATE TABLE " + Identifier(name) + definitions);
    const std::vector<std::string> marks(rows.columns().size(), "?");
    const Statement insert = Compile(
        db,
        absl::StrFormat("INSERT INTO %s VALUES (%s)", Identifier(name), absl::StrJoin(marks, ",")));
    while (rows.Next()) {
      for (size_t column = 0; column < marks.size(); ++column)
        Expect(db, Bind(insert.get(), static_cast<int>(column + 1), rows.At(column)));
      Expect(db, sqlite3_step(insert.get()), SQLITE_DONE);
      sqlite3_reset(insert.get());
    }
    if (!rows.status().ok()) throw SqliteError(std::string(rows.status().message()));
  }

  // DuckDB goes by a column's declared type, and a computed column has none.
  void AddComputed(std::string_view name, absl::FunctionRef<Query()> prepare) {
    Query first_pass = prepare();
    std::vector<size_t> widest(first_pass.columns().size());
    while (first_pass.Next()) {
      for (size_t column = 0; column < widest.size(); ++column)
        widest[column] = std::max(widest[column], first_pass.At(column).index());
    }
    constexpr std::array<std::string_view, std::variant_size_v<SqlValue>> kTypes = {
        "TEXT", "INTEGER", "REAL", "TEXT"};
    std::vector<std::string> definitions;
    for (size_t column = 0; column < widest.size(); ++column)
      definitions.push_back(absl::StrFormat("%s %s", Identifier(first_pass.columns()[column]),
                                            kTypes[widest[column]]));
    Query rows = prepare();
    Add(name, "(" + absl::StrJoin(definitions, ", ") + ")", rows);
  }

  void Finish() { Execute(connection_.get(), "COMMIT"); }

 private:
  static int Bind(sqlite3_stmt* insert, int number, const SqlValue& value) {
    if (const auto* integer = std::get_if<int64_t>(&value))
      return sqlite3_bind_int64(insert, number, *integer);
    if (const auto* real = std::get_if<double>(&value))
      return sqlite3_bind_double(insert, number, *real);
    const auto* text = std::get_if<std::string_view>(&value);
    if (text == nullptr) return sqlite3_bind_null(insert, number);
    return sqlite3_bind_text64(insert, number, text->empty() ? "" : text->data(), text->size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  }

  Connection connection_;
};

absl::Status WriteDatabase(const std::string& path, absl::FunctionRef<void(DatabaseWriter&)> fill) {
  try {
    DatabaseWriter writer(path);
    fill(writer);
    writer.Finish();
    return absl::OkStatus();
  } catch (const SqliteError& error) {
    return absl::UnknownError(error.what());
  }
}

Query Prepared(const Tables& tables, FileReading& files, std::string_view sql) {
  absl::StatusOr<Query> query = Query::Prepare(tables, sql, {&files});
  if (!query.ok()) throw SqliteError(std::string(query.status().message()));
  return *std::move(query);
}

}  // namespace

absl::Status SaveTables(const Tables& tables, FileReading& files, const std::string& path) {
  const auto all_of = [&](std::string_view name) {
    return Prepared(tables, files, "SELECT * FROM " + Identifier(name));
  };
  const auto is_left_out = [&](const Table* table) {
    return !files.cache.offers_entries() && !table->role->type->entry_of.empty();
  };
  return WriteDatabase(path, [&](DatabaseWriter& writer) {
    for (const Table& table : tables.all()) {
      if (is_left_out(&table)) continue;
      Query rows = all_of(table.name);
      writer.Add(table.name, ColumnDefinitions(table, false), rows);
    }
    for (const View& view : Views()) {
      if (std::ranges::none_of(all_of(view.name).tables(), is_left_out))
        writer.AddComputed(view.name, [&] { return all_of(view.name); });
    }
  });
}

absl::Status SaveResult(const Tables& tables, FileReading& files, std::string_view sql,
                        const std::string& path) {
  return WriteDatabase(path, [&](DatabaseWriter& writer) {
    writer.AddComputed("result", [&] { return Prepared(tables, files, sql); });
  });
}

}  // namespace ftprove::sql
