#include "sql/virtual/cursor.h"

#include <cmath>

namespace ftprove::sql {
namespace {

constexpr int64_t kBeyondAnyId = int64_t{1} << 53;

// As SQL sees a value that is compared with a column of numbers. Nothing for text and NULL.
std::optional<double> NumberOf(sqlite3_value* value) {
  int type = sqlite3_value_type(value);
  if (type == SQLITE_TEXT) type = sqlite3_value_numeric_type(value);
  if (type != SQLITE_INTEGER && type != SQLITE_FLOAT) return std::nullopt;
  return sqlite3_value_double(value);
}

// The whole numbers from the first to the end are those for which `number op value` is true.
std::pair<int64_t, int64_t> NumbersThatAre(int op, sqlite3_value* value) {
  int64_t floor = 0;
  int64_t ceiling = 0;
  if (sqlite3_value_type(value) == SQLITE_INTEGER) {
    floor = ceiling = std::clamp<int64_t>(sqlite3_value_int64(value), -1, kBeyondAnyId);
  } else if (sqlite3_value_type(value) == SQLITE_NULL) {
    return {0, 0};
  } else {
    // Text is greater than any number.
    const double number = std::clamp<double>(NumberOf(value).value_or(INFINITY), -1, kBeyondAnyId);
    floor = static_cast<int64_t>(std::floor(number));
    ceiling = static_cast<int64_t>(std::ceil(number));
  }
  switch (op) {
    case SQLITE_INDEX_CONSTRAINT_GE:
      return {ceiling, kBeyondAnyId};
    case SQLITE_INDEX_CONSTRAINT_GT:
      return {floor + 1, kBeyondAnyId};
    case SQLITE_INDEX_CONSTRAINT_LE:
      return {0, floor + 1};
    case SQLITE_INDEX_CONSTRAINT_LT:
      return {0, ceiling};
    default:
      return {ceiling, floor + 1};
  }
}

}  // namespace

void Cursor::Start(const Lookup& lookup, sqlite3_value** arguments) {
  use_.Start();
  lookup_ = &lookup;
  next_file_ = 0;
  end_file_ = use_.files().size();
  patterns_.clear();
  only_row_ = parent_ = hash_ = std::nullopt;
  first_index_ = 0;
  end_index_ = kBeyondAnyId;
  may_miss_rows_ = use_.may_lack_files();
  at_end_ = false;

  RowKey key;
  bool has_key = !lookup.key_columns.empty();
  for (const Lookup::Term& term : lookup.terms) {
    sqlite3_value* value = *arguments++;
    bool is_possible = sqlite3_value_type(value) != SQLITE_NULL;
    if (term.is_key) {
      has_key &= AddToKey(term.column, value, key);
    } else {
      is_possible = term.column == kFile || term.column == kTrack ? NarrowFiles(term, value)
                                                                  : NarrowRows(term, value);
    }
    if (!is_possible) end_file_ = 0;
  }
  if (has_key && parent_)
    key.AddNumber(Column::Kind::kInteger, static_cast<double>(IdOf(next_file_, *parent_)));
  if (has_key) hash_ = key.hash();
  NextFile();
}

bool Cursor::NarrowFiles(const Lookup::Term& term, sqlite3_value* value) {
  if (sqlite3_value_type(value) != SQLITE_TEXT && term.op == SQLITE_INDEX_CONSTRAINT_EQ)
    return false;
  const std::string_view text = TextOf(value);
  if (text.data() == nullptr) return false;
  if (term.column != kFile || term.op != SQLITE_INDEX_CONSTRAINT_EQ) {
    patterns_.push_back({term.column, term.op, std::string(text)});
    return true;
  }
  const OfferedFile* file = part_.offered;
  if (file == nullptr || file->name != text)
    file = use_.state.files->cache.Find(text, *use_.table.role->type);
  return file != nullptr && NarrowToFile(file->number);
}

bool Cursor::NarrowRows(const Lookup::Term& term, sqlite3_value* value) {
  const auto [first, end] = NumbersThatAre(term.op, value);
  if (term.column == kIndex) {
    first_index_ = std::max(first_index_, first);
    end_index_ = std::min(end_index_, end);
    return first_index_ < end_index_;
  }
  (term.column == kId ? only_row_ : parent_) = static_cast<uint32_t>(first);
  return first >= 0 && first < end && NarrowToFile(static_cast<size_t>(first >> 32));
}

bool Cursor::NarrowToFile(size_t number) {
  if (number < next_file_ || number >= end_file_) return false;
  next_file_ = number;
  end_file_ = number + 1;
  may_miss_rows_ = false;
  return true;
}

// Returns false if SQL may convert either side, so that all rows must be tried.
bool Cursor::AddToKey(int column, sqlite3_value* value, RowKey& key) {
  const Column::Kind kind = KindOf(use_.table, column);
  if (kind != Column::Kind::kText) {
    if (const std::optional<double> number = NumberOf(value)) {
      key.AddNumber(kind, *number);
      return true;
    }
  }
  if (sqlite3_value_type(value) != SQLITE_TEXT) return false;
  const std::string_view text = TextOf(value);
  use_.state.budget.TakeSteps(text.size() / kBytesPerStep);
  key.AddText(text);
  return true;
}

bool Cursor::PassesPatterns(const OfferedFile& file) const {
  return std::ranges::all_of(patterns_, [&](const Pattern& pattern) {
    if (pattern.column == kTrack) return file.track != nullptr && file.track->path == pattern.text;
    use_.state.budget.TakeStepsToMatch(pattern.text.size(), file.name.size());
    return pattern.op == SQLITE_INDEX_CONSTRAINT_LIKE
               ? sqlite3_strlike(pattern.text.c_str(), file.name.c_str(), 0) == 0
               : sqlite3_strglob(pattern.text.c_str(), file.name.c_str()) == 0;
  });
}

void Cursor::Next() {
  row_ = hash_ ? index_->After(row_) : row_ + 1;
  while (row_ < first_row_) row_ = index_->After(row_);
  if (row_ >= end_row_) NextFile();
}

void Cursor::NextFile() {
  while (next_file_ < end_file_) {
    const OfferedFile& file = use_.files()[next_file_++];
    if (!use_.state.budget.TakeSteps(1)) throw SqliteError("interrupted");
    if (&file != part_.offered && use_.IsKnownToLack(file, *lookup_, hash_)) continue;
    if (PassesPatterns(file) && StartFile(file)) return;
  }
  at_end_ = true;
  use_.state.has_gap |= may_miss_rows_;
}

// Returns whether the file has a row.
bool Cursor::StartFile(const OfferedFile& file) {
  if (part_.offered != &file) part_ = use_.Open(file);
  int64_t first = 0;
  int64_t end = part_.rows != nullptr ? part_.rows->size : 0;
  if (parent_ && end > 0) std::tie(first, end) = part_.rows->RowsOf(*parent_);
  end = std::min(end, only_row_ ? *only_row_ + int64_t{1} : first + end_index_);
  first += only_row_.value_or(0) + first_index_;
  // What a damaged file lacks are whole records at the end of a section.
  const bool is_all_there = parent_ || only_row_ || (end == end_index_ && first < end);
  may_miss_rows_ |= !part_.is_whole && !is_all_there;
  if (first >= end) return false;
  row_ = first_row_ = static_cast<uint32_t>(first);
  end_row_ = static_cast<uint32_t>(end);
  if (!hash_) return true;
  if (const auto& index = use_.IndexOf(part_, *lookup_); index != index_) index_ = index;
  for (row_ = index_->First(*hash_); row_ < first_row_;) row_ = index_->After(row_);
  return row_ < end_row_;
}

void Cursor::PutColumn(int column, sqlite3_context* result) {
  const OfferedFile& file = *part_.offered;
  if (column == kFile) return sqlite3_result_text(result, file.name.c_str(), -1, SQLITE_STATIC);
  if (column == kTrack) {
    if (file.track != nullptr)
      sqlite3_result_text(result, file.track->path.c_str(), -1, SQLITE_STATIC);
    return;
  }
  const Cell cell = CellOf(*part_.rows, file.number, row_, column);
  using enum Cell::Kind;
  if (cell.kind == kInteger) return sqlite3_result_int64(result, cell.integer);
  if (cell.kind == kNull || cell.kind == kBadName) return;
  if (cell.kind != kFloat && cell.kind != kHalf) {
    const std::string_view text = cell.Text(scratch_);
    return sqlite3_result_text64(result, text.empty() ? "" : text.data(), text.size(),
                                 SQLITE_TRANSIENT, SQLITE_UTF8);
  }
  Floats& floats = use_.state.floats;
  const double number = cell.kind == kHalf ? floats.InSql(Half{static_cast<uint16_t>(cell.integer)})
                                           : floats.InSql(cell.Float());
  if (std::isnan(number)) return sqlite3_result_pointer(result, this, kNaNMark, nullptr);
  sqlite3_result_double(result, number);
}

}  // namespace ftprove::sql
