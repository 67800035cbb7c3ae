#include "sql/sqlite.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "sql/budget.h"

namespace ftprove::sql {

namespace {

Connection OpenDatabase(const std::string& path, const char* file_system) {
  StartSqlite();
  sqlite3* opened = nullptr;
  const int code = sqlite3_open_v2(path.c_str(), &opened,
                                   SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                                   file_system);
  Connection connection(opened);
  Expect(opened, code);
  return connection;
}

}  // namespace

// Unlike temp_store = MEMORY, this file system lets SQLite sort in pieces that fit the cache.
Connection ConnectInMemory() { return OpenDatabase(":memory:", "memdb"); }

Connection ConnectToFile(const std::string& path) {
#ifdef _WIN32
  return OpenDatabase(path, "win32-longpath");
#else
  return OpenDatabase(path, nullptr);
#endif
}

Statement Compile(sqlite3* connection, const std::string& sql) {
  sqlite3_stmt* compiled = nullptr;
  Expect(connection, sqlite3_prepare_v2(connection, sql.c_str(), -1, &compiled, nullptr));
  return Statement(compiled);
}

void Execute(sqlite3* connection, const std::string& sql) {
  Expect(connection, sqlite3_exec(connection, sql.c_str(), nullptr, nullptr, nullptr));
}

void Expect(sqlite3* connection, int code, int expected) {
  if (code != expected) throw SqliteError(sqlite3_errmsg(connection));
}

std::string_view TextOf(sqlite3_value* value) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
  if (text == nullptr) return {};
  return {text, static_cast<size_t>(sqlite3_value_bytes(value))};
}

std::string Identifier(std::string_view name) {
  const auto fits = [](char c) { return absl::ascii_isalnum(static_cast<uint8_t>(c)) || c == '_'; };
  const bool is_plain = !name.empty() && std::ranges::all_of(name, fits) &&
                        !absl::ascii_isdigit(static_cast<uint8_t>(name.front())) &&
                        sqlite3_keyword_check(name.data(), static_cast<int>(name.size())) == 0;
  if (is_plain) return std::string(name);
  // Brackets need no escaping in any shell.
  if (!name.contains(']')) return "[" + std::string(name) + "]";
  return '"' + absl::StrReplaceAll(std::string(name), {{"\"", "\"\""}}) + '"';
}

}  // namespace ftprove::sql
