#include "sql/mistakes.h"

#include <absl/strings/ascii.h>

#include "base/matching.h"
#include "sql/functions.h"
#include "sql/views.h"
#include "sql/virtual/columns.h"

namespace ftprove::sql {
namespace {

std::set<std::string> WordsOf(std::string_view sql) {
  std::set<std::string> words;
  std::string word;
  for (const char c : Lower(sql) + " ") {
    if (absl::ascii_isalnum(static_cast<uint8_t>(c)) || c == '_') {
      word += c;
    } else {
      words.insert(std::exchange(word, {}));
    }
  }
  return words;
}

// Of the tables and views that the SQL names.
std::vector<std::string> ColumnsAtHand(std::string_view sql, const Tables& tables,
                                       sqlite3* connection) {
  const std::set<std::string> words = WordsOf(sql);
  std::vector<std::string> columns;
  for (const std::string& name : TableAndViewNames(tables)) {
    if (!words.contains(Lower(name))) continue;
    const Statement all = Compile(connection, "SELECT * FROM " + Identifier(name));
    for (int column = 0; column < sqlite3_column_count(all.get()); ++column) {
      if (const char* each = sqlite3_column_name(all.get(), column)) columns.emplace_back(each);
    }
  }
  return columns;
}

// The name after the colon. Newer SQLite keeps its double quotes, and adds a hint behind them.
std::string SubjectOf(const std::string& message) {
  std::string subject = message.substr(std::min(message.find(": ") + 2, message.size()));
  const size_t end = subject.rfind("\" - should this be");
  return subject.starts_with('"') && end != std::string::npos ? subject.substr(1, end - 1)
                                                              : subject;
}

}  // namespace

std::string ExplainMistake(const std::string& message, std::string_view sql, const Tables& tables,
                           sqlite3* connection) {
  const std::string subject = SubjectOf(message);
  const auto no_such = [&](std::string_view kind, std::string_view name,
                           std::span<const std::string> names) {
    return absl::StrFormat("there is no %s %s; the nearest is %s", kind, Quoted(subject),
                           Identifier(Nearest(name, names)));
  };
  if (message.starts_with("no such table: "))
    return no_such("table", subject, TableAndViewNames(tables)) + ", and " +
           std::string(kHowToListTables);
  if (message.starts_with("no such function: "))
    return no_such("function", subject, AllowedFunctions());
  const std::vector<std::string> columns = ColumnsAtHand(sql, tables, connection);
  if (message.starts_with("no such column: ") && !columns.empty()) {
    const std::string name = subject.substr(subject.rfind('.') + 1);
    if (std::ranges::none_of(columns, [&](auto& each) { return EqualsIgnoringCase(each, name); }))
      return no_such("column", name, columns);
    return message + "; another of the tables has one of that name";
  }
  for (const std::string& column : columns) {
    if (Lower(message).starts_with("near \"" + column + "\":") && Identifier(column) != column)
      return absl::StrFormat("%s; SQL has a word %s, so write the column as %s", message, column,
                             Identifier(column));
  }
  return message;
}

}  // namespace ftprove::sql
