#pragma once

#include <absl/status/statusor.h>

#include <variant>

#include "invariants/engine/file_reading.h"
#include "sql/tables/table.h"

namespace ftprove::sql {

// A value of a result. A text may be no valid UTF-8, and lasts until the next row. A blob comes as
// the text of its literal.
using SqlValue = std::variant<std::monostate, int64_t, double, std::string_view>;

// As `dump` would show it, without quotes. NULL is empty.
void AddShownValue(const SqlValue& value, std::string& out);
inline std::string ShownValue(const SqlValue& value) {
  std::string text;
  AddShownValue(value, text);
  return text;
}

// One SELECT on the tables and views. It can only read those, and gives the same every time.
class Query {
 public:
  struct Options {
    FileReading* files = nullptr;  // Without them, it can only be looked at.
    bool is_claim = false;  // Then it has a budget, and heeds what keeps a claim from holding.
  };

  // The tables and files must outlive it. The error says what is wrong, and what may be meant.
  static absl::StatusOr<Query> Prepare(const Tables& tables, std::string_view sql, Options options);

  Query(Query&&) noexcept;
  ~Query();

  // No two are the same in any letter case.
  std::span<const std::string> columns() const;
  // Nothing if it has no such column.
  std::optional<size_t> ColumnCalled(std::string_view name) const;
  std::vector<const Table*> tables() const;
  // Those that it reads, as in Rule::fields.
  std::string fields() const;

  // Goes to the next row. After false, status() says whether that was all.
  bool Next();
  absl::Status status() const;
  SqlValue At(size_t column);
  // Whether WHERE would take the value for true.
  bool IsTrue(size_t column);

  // Whether this row, or the lack of further rows, may be due to a file that was not read whole.
  bool has_gap() const;
  // For a claim: the records that it cannot judge, for a reference that is out of range.
  uint64_t skipped() const;

 private:
  struct State;

  explicit Query(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace ftprove::sql
