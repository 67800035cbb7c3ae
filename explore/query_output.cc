#include "explore/query_output.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <cmath>

#include "base/matching.h"
#include "base/safe_text.h"
#include "corpus_manifest/json_document.h"
#include "sql/sqlite.h"
#include "sql/views.h"

namespace ftprove {
namespace {

using sql::SqlValue;

constexpr size_t kOutputPiece = size_t{1} << 16;

void AddJson(const SqlValue& value, std::string& out) {
  const auto* number = std::get_if<double>(&value);
  const auto* text = std::get_if<std::string_view>(&value);
  if (value.index() == 0) {
    out += "null";
  } else if (text == nullptr && (number == nullptr || std::isfinite(*number))) {
    sql::AddShownValue(value, out);
  } else {
    out += JsonOut(sql::ShownValue(value)).dump(-1, ' ', true, JsonOut::error_handler_t::replace);
  }
}

// A spreadsheet takes a cell that starts with one of some signs for a formula, unless a ' leads it.
void AddCsv(const SqlValue& value, std::string& out) {
  const auto* text = std::get_if<std::string_view>(&value);
  if (text == nullptr) return sql::AddShownValue(value, out);
  const std::string safe = SafeText(*text);
  const size_t first = safe.find_first_not_of(' ');
  const bool is_formula = first != std::string::npos && safe.find_first_of("=+-@") == first;
  out.append(is_formula ? "\"'" : "\"").append(absl::StrReplaceAll(safe, {{"\"", "\"\""}})) += '"';
}

// Lines of values, each after its own prefix.
class LineWriter {
 public:
  LineWriter(RowStyle style, std::span<const std::string> columns)
      : is_json_(style == RowStyle::kJsonLines) {
    for (const std::string& column : columns) {
      std::string& prefix = prefixes_.emplace_back(prefixes_.empty() ? (is_json_ ? "{" : "") : ",");
      if (!is_json_) continue;
      AddJson(column, prefix);
      prefix += ':';
    }
    if (!is_json_) AddLine([&](size_t column) { return SqlValue(columns[column]); });
  }

  void AddLine(absl::FunctionRef<SqlValue(size_t column)> value) {
    for (size_t column = 0; column < prefixes_.size(); ++column) {
      text += prefixes_[column];
      (is_json_ ? AddJson : AddCsv)(value(column), text);
    }
    text += is_json_ ? "}\n" : "\n";
  }

  std::string text;

 private:
  bool is_json_;
  std::vector<std::string> prefixes_;
};

// Columns as wide as their first rows need, so that a long result still streams.
class TableWriter {
 public:
  explicit TableWriter(std::span<const std::string> columns)
      : widths_(columns.size()), is_text_(columns.size()) {
    AddLine([&](size_t column) { return SqlValue(columns[column]); });
    is_text_.assign(columns.size(), false);
  }

  void AddLine(absl::FunctionRef<SqlValue(size_t column)> value) {
    constexpr size_t kMeasuredRows = 1000;
    constexpr size_t kWidest = 120;
    for (size_t column = 0; column < widths_.size(); ++column) {
      const SqlValue each = value(column);
      waiting_.push_back(each.index() == 0 ? "NULL" : SafeText(sql::ShownValue(each)));
      if (is_started_) continue;
      widths_[column] = std::max(widths_[column], std::min(WidthOf(waiting_.back()), kWidest));
      if (std::holds_alternative<std::string_view>(each)) is_text_[column] = true;
    }
    if (is_started_ || waiting_.size() > kMeasuredRows * widths_.size()) Finish();
  }

  void Finish() {
    if (!std::exchange(is_started_, true)) {
      std::vector<std::string> rules;
      for (const size_t width : widths_) rules.emplace_back(width, '-');
      waiting_.insert(waiting_.begin() + std::ssize(widths_), rules.begin(), rules.end());
    }
    for (size_t cell = 0; cell < waiting_.size(); ++cell) {
      const size_t column = cell % widths_.size();
      const bool is_last = column + 1 == widths_.size();
      const size_t room = widths_[column] - std::min(widths_[column], WidthOf(waiting_[cell]));
      text.append(is_text_[column] ? 0 : room, ' ').append(waiting_[cell]);
      text.append(is_last ? 1 : (is_text_[column] ? room : 0) + 2, is_last ? '\n' : ' ');
    }
    waiting_.clear();
  }

  std::string text;

 private:
  static size_t WidthOf(std::string_view utf8) {
    return static_cast<size_t>(
        std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; }));
  }

  std::vector<size_t> widths_;
  std::vector<bool> is_text_;
  std::vector<std::string> waiting_;
  bool is_started_ = false;
};

template <class Writer>
void AddRows(sql::Query& query, Writer& writer, absl::FunctionRef<void(std::string_view)> write) {
  while (query.Next()) {
    writer.AddLine([&](size_t column) { return query.At(column); });
    if (writer.text.size() < kOutputPiece) continue;
    write(writer.text);
    writer.text.clear();
  }
}

// "a, b_0 to b_8, c"
std::string FoldedColumns(std::span<const std::string> columns) {
  std::vector<std::string> parts;
  for (size_t first = 0; first < columns.size();) {
    const std::string& name = columns[first];
    size_t count = 1;
    while (name.ends_with("_0") && first + count < columns.size() &&
           columns[first + count] == name.substr(0, name.size() - 1) + std::to_string(count))
      ++count;
    parts.push_back(count > 1 ? name + " to " + columns[first + count - 1] : sql::Identifier(name));
    first += count;
  }
  return absl::StrJoin(parts, ", ");
}

}  // namespace

void WriteRows(sql::Query& query, RowStyle style, absl::FunctionRef<void(std::string_view)> write) {
  if (style == RowStyle::kTable) {
    TableWriter table(query.columns());
    AddRows(query, table, write);
    table.Finish();
    return write(table.text);
  }
  LineWriter lines(style, query.columns());
  AddRows(query, lines, write);
  write(lines.text);
}

std::string ListTables(const sql::Tables& tables, std::string_view glob, RowStyle style) {
  LineWriter lines(style, std::array<std::string, 2>{"table", "column"});
  std::string text;
  for (const std::string& name : sql::TableAndViewNames(tables)) {
    if (!MatchesGlob(Lower(glob), Lower(name))) continue;
    const sql::Query all =
        sql::Query::Prepare(tables, "SELECT * FROM " + sql::Identifier(name), {}).value();
    absl::StrAppendFormat(&text, "%s\n  %s\n", name, FoldedColumns(all.columns()));
    for (const std::string& column : all.columns())
      lines.AddLine([&](size_t place) { return SqlValue(place == 0 ? name : column); });
  }
  return style == RowStyle::kTable || text.empty() ? text : lines.text;
}

}  // namespace ftprove
