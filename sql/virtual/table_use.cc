#include "sql/virtual/table_use.h"

#include "base/phrases.h"
#include "tables/scan.h"

namespace ftprove::sql {

void TableUse::NoteNamed(std::string_view column) {
  const auto found = std::ranges::find(table.columns, column, &Column::name);
  if (found != table.columns.end())
    named[static_cast<size_t>(found - table.columns.begin())] = true;
}

void TableUse::Start() {
  if (std::exchange(is_started_, true)) return;
  const FileCache& cache = state.files->cache;
  files_ = cache.FilesOf(*table.role->type);
  notes_.resize(files_.size());
  for (const std::string& place : cache.PlacesHiding(*table.role->type)) {
    state.files->AddUnread(place);
    may_lack_files_ = true;
  }
}

TableUse::Part TableUse::Open(const OfferedFile& file) {
  Part part{&file};
  part.file = state.files->OpenAs(*table.role, file, part.is_whole);
  const uint64_t read_again = state.files->bytes_read_again();
  state.budget.TakeSteps((read_again - std::exchange(state.bytes_paid, read_again)) /
                         kBytesPerStep);
  FileNotes& notes = notes_[file.number];
  if (part.file) {
    part.rows = &table.RowsIn(*part.file);
    part.is_whole &= part.rows->malformed == 0;
    if (!std::exchange(notes.has_role, true)) NoteFirstUse(part);
  }
  notes.is_whole = part.is_whole;
  return part;
}

bool TableUse::IsKnownToLack(const OfferedFile& file, const Lookup& lookup,
                             std::optional<uint32_t> hash) const {
  const FileNotes& notes = notes_[file.number];
  if (!notes.is_whole || !notes.has_role) return notes.is_whole;
  const auto index = hash ? notes.indexes.find(lookup.key_columns) : notes.indexes.end();
  return index != notes.indexes.end() && index->second->First(*hash) == RowIndex::kEnd;
}

void TableUse::NoteFirstUse(const Part& part) {
  const Item& item = part.file->item();
  state.budget.AllowFor(part.rows->size);
  if (part.rows->malformed > 0) {
    state.files->AddUnread(absl::StrFormat("%s: it has %s", item.name(),
                                           Counted(part.rows->malformed, "malformed element")));
  }
  if (!state.budget.is_limited) return;
  state.has_gap |= part.rows->lacks_values;
  state.skipped += CountOutOfRange(part);
  for (size_t column = 0; column < read.size(); ++column) {
    if (!read[column]) continue;
    const std::string why = item.WhyFieldIsGone(table.PathOf(table.columns[column]));
    if (why.empty()) continue;
    state.files->AddUnread(item.name() + ": " + why);
    state.has_gap = true;
  }
}

// A join passes over such records without a word, and so does a test of a name that is not there.
uint64_t TableUse::CountOutOfRange(const Part& part) const {
  const auto has_findings = [](const Item& item) { return !item.log.rules().empty(); };
  if (std::ranges::none_of(part.file->items(), has_findings)) return 0;
  std::vector<bool> is_bad(part.rows->size);
  for (size_t number = 0; number < read.size(); ++number) {
    if (!read[number]) continue;
    const Column& column = table.columns[number];
    const bool is_joined = std::ranges::any_of(state.used, [&](const TableUse* other) {
      return !column.points_into.empty() && other->table.role->type == table.role->type &&
             IsWithin(other->table.path, column.points_into);
    });
    const int64_t limit =
        is_joined ? TableSize(part.file->item().walked(), column.points_into).value_or(0) : 0;
    for (uint32_t row = 0; row < part.rows->size; ++row) {
      const Cell cell = part.rows->At(row, number);
      const bool points_out = is_joined && cell.kind == Cell::Kind::kInteger &&
                              cell.integer != column.none &&
                              (cell.integer < 0 || cell.integer >= limit);
      if (points_out || cell.kind == Cell::Kind::kBadName) is_bad[row] = true;
    }
  }
  return static_cast<uint64_t>(std::ranges::count(is_bad, true));
}

void TableUse::DropPassingIndexes() {
  if (!passing_) return;
  auto& indexes = notes_[*std::exchange(passing_, std::nullopt)].indexes;
  for (const auto& [columns, index] : indexes)
    state.budget.GiveBackMemory(RowIndex::kMostBytesPerRow * index->size());
  indexes.clear();
}

const std::shared_ptr<const RowIndex>& TableUse::IndexOf(const Part& part, const Lookup& lookup) {
  const size_t file = part.offered->number;
  FileNotes& notes = notes_[file];
  const auto index = notes.indexes.find(lookup.key_columns);
  if (index != notes.indexes.end() && index->second->size() != part.rows->size)
    throw std::runtime_error(part.offered->name + " changed while it was being read");
  if (index != notes.indexes.end()) return index->second;
  if (part.offered->archive != nullptr && !std::exchange(notes.had_indexes, true)) {
    DropPassingIndexes();
    passing_ = file;
  }
  if (!state.budget.TakeMemory(RowIndex::kMostBytesPerRow * part.rows->size))
    throw std::bad_alloc();
  return notes.indexes[lookup.key_columns] =
             std::make_shared<const RowIndex>(table, *part.rows, file, lookup.key_columns);
}

}  // namespace ftprove::sql
