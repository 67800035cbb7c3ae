#pragma once

#include "invariants/engine/file_cache.h"
#include "tables/field_ref.h"

// The tables that SQL sees. Nothing in this folder knows SQLite.
namespace ftprove::sql {

// The value of one field in one record.
struct Cell {
  enum class Kind : uint8_t {
    kNull,
    kInteger,
    kHash,  // A u64, in `integer`.
    kFloat,
    kHalf,
    kText,     // Each byte is the character with that number.
    kUtf8,     // Valid.
    kBadName,  // A name index that is out of range.
  };

  Kind kind = Kind::kNull;
  int64_t integer = 0;  // Or the bits of a float or half.
  std::string_view text = {};

  // For a hash or a text, as `dump` shows it, in UTF-8. It may be kept in `scratch`.
  std::string_view Text(std::string& scratch) const;
  float Float() const;
};

// An offset for each row.
struct Offsets {
  static constexpr uint32_t kNone = UINT32_MAX;

  std::vector<uint32_t> listed = {};  // The rows beyond it have none.
  uint32_t first = 0;
  uint32_t stride = 0;  // If they are evenly spaced, in place of the list.

  uint32_t operator[](uint32_t row) const {
    if (stride != 0) return first + row * stride;
    return row < listed.size() ? listed[row] : kNone;
  }
};

// The rows that one file gives to one table, in file order.
class Rows {
 public:
  virtual ~Rows() = default;

  // `column` is into Table::columns.
  virtual Cell At(uint32_t row, size_t column) const = 0;

  // The rows of an inner list that lie in one row of the table above: from the first to the second.
  std::pair<uint32_t, uint32_t> RowsOf(uint32_t parent) const {
    if (parent >= starts.size()) return {0, 0};
    return {starts[parent], parent + 1 < starts.size() ? starts[parent + 1] : size};
  }
  uint32_t IndexOf(uint32_t row) const {
    return parents.empty() ? row : row - starts[parents[row]];
  }
  // The rows that start at `offset`, from the first to the second. Only an empty one has company.
  std::pair<uint32_t, uint32_t> RowsAt(uint32_t offset) const;

  uint32_t size = 0;
  Offsets offsets;
  std::vector<uint32_t> parents;  // For an inner list: of each row,
  std::vector<uint32_t> starts;   // and the first row of each parent.
  uint32_t malformed = 0;         // How many records the file has beyond these.
  bool lacks_values = false;      // They would come from a partner file that is of no use.
};

struct Column {
  enum class Kind : uint8_t { kInteger, kReal, kText };

  std::string name;
  Kind kind;
  // Of a table that comes from a walk:
  std::string field = {};  // The one that holds the bytes.
  size_t element = 0;
  bool is_resolved = false;  // It is the text that the field stands for.
  std::string points_into = {};
  std::optional<int64_t> none = {};
  bool is_owner = false;  // It points at a record that has a run of this table's rows.
};

struct Table {
  std::string name;
  const Role* role;
  std::string path;  // As in a finding: "groups.leaves".
  std::vector<Column> columns = {};
  // For a loaded file with the role.
  std::unique_ptr<Rows> (*read)(const Table& table, const OpenFile& file) = nullptr;
  const Table* parent = nullptr;
  bool is_list = true;  // Or else each file has one row.

  const Rows& RowsIn(const OpenFile& file) const {
    return file.Derived<Rows>(this, [&] { return read(*this, file); });
  }
  // The list that has a row, as a finding names it: "groups[3].leaves".
  std::string ListOf(const OpenFile& file, uint32_t row) const;
  std::string PathOf(const Column& column) const { return path + "." + column.field; }
};

// A table for each section and inner list of every format, and those of the companions.
class Tables {
 public:
  explicit Tables(const FieldIndex& fields);
  Tables(const Tables&) = delete;
  Tables& operator=(const Tables&) = delete;

  const std::deque<Table>& all() const { return tables_; }
  // The one for a list or section of a format, or null.
  const Table* Find(const Format& format, std::string_view path) const;

 private:
  const Table& AddWalked(const Format& format, const Schema& schema, const std::string& path);

  std::deque<Table> tables_;
};

// The column of a single field or element.
const Column& ColumnOf(const Table& table, const FieldRef& field);

}  // namespace ftprove::sql
