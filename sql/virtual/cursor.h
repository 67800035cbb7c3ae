#pragma once

#include "sql/virtual/table_use.h"

namespace ftprove::sql {

// Stands in a NULL for the NaN that it is, where SQLite hands the value on untouched.
inline constexpr const char* kNaNMark = "NaN";

// Goes through the rows that a lookup finds, in the order of their _id.
class Cursor : public sqlite3_vtab_cursor {
 public:
  explicit Cursor(TableUse& use) : sqlite3_vtab_cursor{}, use_(use) {}

  void Start(const Lookup& lookup, sqlite3_value** arguments);
  void Next();
  bool at_end() const { return at_end_; }

  int64_t id() const { return IdOf(part_.offered->number, row_); }
  void PutColumn(int column, sqlite3_context* result);

 private:
  // Each returns false if no row can meet the condition.
  bool NarrowFiles(const Lookup::Term& term, sqlite3_value* value);
  bool NarrowRows(const Lookup::Term& term, sqlite3_value* value);
  bool NarrowToFile(size_t number);
  bool AddToKey(int column, sqlite3_value* value, RowKey& key);

  bool PassesPatterns(const OfferedFile& file) const;
  void NextFile();
  bool StartFile(const OfferedFile& file);

  struct Pattern {
    int column;
    int op;
    std::string text;
  };

  TableUse& use_;

  // What is asked for. A range is from its first to its end.
  const Lookup* lookup_ = nullptr;
  size_t next_file_ = 0;
  size_t end_file_ = 0;
  std::vector<Pattern> patterns_;
  std::optional<uint32_t> only_row_;
  std::optional<uint32_t> parent_;
  int64_t first_index_ = 0;
  int64_t end_index_ = 0;
  std::optional<uint32_t> hash_;

  TableUse::Part part_;
  std::shared_ptr<const RowIndex> index_;  // Only of use with `hash_`.
  uint32_t row_ = 0;
  uint32_t first_row_ = 0;
  uint32_t end_row_ = 0;
  bool at_end_ = true;
  bool may_miss_rows_ = false;
  std::string scratch_;
};

}  // namespace ftprove::sql
