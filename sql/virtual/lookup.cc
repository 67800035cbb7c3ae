#include "sql/virtual/lookup.h"

namespace ftprove::sql {
namespace {

// Plans are made before any file is read, so these stand for every table. Only their order matters.
constexpr double kFiles = 10;
constexpr double kRowsOfFile = 1e5;
constexpr double kRowsOfConstant = 1e4;
constexpr double kRowsOfJoin = 10;
constexpr double kRowsOfParent = 3;
constexpr double kCostOfRow = 0.25;  // In lookups.

// How many rows it has for each record of a section, so that a join starts from the few.
double RowsPerRecord(const Table& table) {
  if (table.parent != nullptr) return kRowsOfParent * RowsPerRecord(*table.parent);
  return std::ranges::any_of(table.columns, &Column::is_owner) ? kRowsOfParent : 1;
}

class LookupChooser {
 public:
  LookupChooser(const Table& table, sqlite3_index_info& info) : table_(table), info_(info) {}

  Lookup Choose() && {
    const bool has_file = Take(kFile, SQLITE_INDEX_CONSTRAINT_EQ);
    Take(kTrack, SQLITE_INDEX_CONSTRAINT_EQ);
    const bool has_like = Take(kFile, SQLITE_INDEX_CONSTRAINT_LIKE);
    const bool has_glob = Take(kFile, SQLITE_INDEX_CONSTRAINT_GLOB);
    const double rows = ChooseRows(has_file || has_like || has_glob ? 1 : kFiles);
    info_.estimatedCost = 1 + rows * kCostOfRow;
    info_.estimatedRows = static_cast<sqlite3_int64>(rows);
    const sqlite3_index_info::sqlite3_index_orderby* order = info_.aOrderBy;
    info_.orderByConsumed = info_.nOrderBy == 1 && order->desc == 0 &&
                            (order->iColumn == kId || order->iColumn == kParent);
    return std::move(lookup_);
  }

 private:
  // Returns about how many rows that leaves.
  double ChooseRows(double files) {
    if (Take(kId, SQLITE_INDEX_CONSTRAINT_EQ)) return 1;
    const bool has_parent = table_.parent != nullptr && Take(kParent, SQLITE_INDEX_CONSTRAINT_EQ);
    if (has_parent) files = 1;
    // Within one list, an index is a position.
    const bool is_one_list = has_parent || table_.parent == nullptr;
    if (!table_.is_list || (is_one_list && Take(kIndex, SQLITE_INDEX_CONSTRAINT_EQ))) return files;

    const std::vector<int> keys = KeyTerms();
    const bool joins = std::ranges::any_of(keys, [this](int term) { return !IsConstant(term); });
    const auto has = [&](int op, int other) { return Find(kIndex, op) || Find(kIndex, other); };
    const bool has_range = is_one_list &&
                           has(SQLITE_INDEX_CONSTRAINT_GE, SQLITE_INDEX_CONSTRAINT_GT) &&
                           has(SQLITE_INDEX_CONSTRAINT_LE, SQLITE_INDEX_CONSTRAINT_LT);
    if (!keys.empty() && (joins || !has_range)) {
      for (const int term : keys) Use(term, true);
      if (has_parent) lookup_.key_columns.push_back(kParent);
      if (has_parent) return 2;
      if (!joins) return files * kRowsOfConstant * RowsPerRecord(table_);
      const auto is_owner = [this](int column) {
        return column >= kFirstField &&
               table_.columns[static_cast<size_t>(column - kFirstField)].is_owner;
      };
      return files *
             (std::ranges::any_of(lookup_.key_columns, is_owner) ? kRowsOfParent : kRowsOfJoin);
    }
    for (const int op : {SQLITE_INDEX_CONSTRAINT_GE, SQLITE_INDEX_CONSTRAINT_GT,
                         SQLITE_INDEX_CONSTRAINT_LE, SQLITE_INDEX_CONSTRAINT_LT}) {
      if (is_one_list) Take(kIndex, op);
    }
    if (has_parent) return kRowsOfParent;
    return files * (has_range ? kRowsOfJoin : kRowsOfFile * RowsPerRecord(table_));
  }

  // An equality for each column that a RowIndex can have.
  std::vector<int> KeyTerms() const {
    std::vector<int> terms;
    for (int term = 0; term < info_.nConstraint; ++term) {
      const int column = info_.aConstraint[term].iColumn;
      const bool can_be_key = column == kIndex || column == kOffset || column >= kFirstField;
      if (can_be_key && Find(column, SQLITE_INDEX_CONSTRAINT_EQ) == term) terms.push_back(term);
    }
    std::ranges::sort(terms, {}, [this](int term) { return info_.aConstraint[term].iColumn; });
    return terms;
  }

  bool IsConstant(int term) const {
    sqlite3_value* value = nullptr;
    return sqlite3_vtab_rhs_value(&info_, term, &value) == SQLITE_OK;
  }

  // Of several, it takes one that joins.
  std::optional<int> Find(int column, int op) const {
    std::optional<int> found;
    for (int term = 0; term < info_.nConstraint; ++term) {
      const auto& constraint = info_.aConstraint[term];
      if (constraint.usable == 0 || constraint.iColumn != column || constraint.op != op) continue;
      const std::string_view collation = sqlite3_vtab_collation(&info_, term);
      // A RowIndex ignores letter case, and SQLite tests what it finds again.
      const bool fits = EqualsIgnoringCase(collation, "binary") ||
                        (column >= kFirstField && EqualsIgnoringCase(collation, "nocase"));
      if (fits && (!found || IsConstant(*found))) found = term;
    }
    return found;
  }

  bool Take(int column, int op) {
    const std::optional<int> term = Find(column, op);
    if (term) Use(*term, false);
    return term.has_value();
  }

  void Use(int term, bool is_key) {
    const auto& constraint = info_.aConstraint[term];
    lookup_.terms.push_back({constraint.iColumn, constraint.op, is_key});
    if (is_key) lookup_.key_columns.push_back(constraint.iColumn);
    info_.aConstraintUsage[term] = {static_cast<int>(lookup_.terms.size()), !is_key};
  }

  const Table& table_;
  sqlite3_index_info& info_;
  Lookup lookup_;
};

}  // namespace

Lookup ChooseLookup(const Table& table, sqlite3_index_info& info) {
  return LookupChooser(table, info).Choose();
}

}  // namespace ftprove::sql
