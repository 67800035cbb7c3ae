#pragma once

#include <sqlite3.h>

#include <memory>
#include <stdexcept>
#include <string>

// SQLite's handles, with owners. A failure throws SqliteError.
namespace ftprove::sql {

struct SqliteError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct SqliteDeleter {
  void operator()(sqlite3* connection) const { sqlite3_close(connection); }
  void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
};

using Connection = std::unique_ptr<sqlite3, SqliteDeleter>;
using Statement = std::unique_ptr<sqlite3_stmt, SqliteDeleter>;

// Only one thread may use a connection at a time. Whatever file one in memory opens is in memory
// too.
Connection ConnectInMemory();
Connection ConnectToFile(const std::string& path);
Statement Compile(sqlite3* connection, const std::string& sql);
void Execute(sqlite3* connection, const std::string& sql);
// For the result of any other call.
void Expect(sqlite3* connection, int code, int expected = SQLITE_OK);

// Empty for NULL.
std::string_view TextOf(sqlite3_value* value);

// `name` as SQL must spell it.
std::string Identifier(std::string_view name);

}  // namespace ftprove::sql
