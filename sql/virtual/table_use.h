#pragma once

#include "invariants/engine/file_reading.h"
#include "sql/budget.h"
#include "sql/floats.h"
#include "sql/virtual/lookup.h"
#include "sql/virtual/row_index.h"

namespace ftprove::sql {

class TableUse;

// What the tables of one query share.
struct QueryState {
  FileReading* files;  // Null if the query is only looked at.
  Budget budget;
  Floats floats = {};
  std::vector<const TableUse*> used = {};  // Those that its plan has.
  bool is_declaring = false;               // A table is telling SQLite its columns.
  // Some search has ended without what could not be read. No row that follows can be trusted.
  bool has_gap = false;
  uint64_t skipped = 0;  // Records with a reference that it needs and that is out of range.
  uint64_t bytes_paid = 0;
};

// One table in one query.
class TableUse {
 public:
  // The rows of one file.
  struct Part {
    const OfferedFile* offered = nullptr;
    std::shared_ptr<const OpenFile> file = {};
    const Rows* rows = nullptr;  // Null if it has none.
    bool is_whole = true;
  };

  TableUse(const Table& used, QueryState& query)
      : table(used), state(query), named(used.columns.size()), read(named) {}

  void NoteNamed(std::string_view column);

  // Finds the files, and whatever may hide more. Call it before any of the rest.
  void Start();
  std::span<const OfferedFile> files() const { return files_; }
  bool may_lack_files() const { return may_lack_files_; }

  Part Open(const OfferedFile& file);
  // Whether an earlier look has shown that it has no row for the lookup, so that it can stay shut.
  bool IsKnownToLack(const OfferedFile& file, const Lookup& lookup,
                     std::optional<uint32_t> hash) const;
  // Throws bad_alloc if the budget has no room for it.
  const std::shared_ptr<const RowIndex>& IndexOf(const Part& part, const Lookup& lookup);

  const Table& table;
  QueryState& state;
  std::deque<Lookup> lookups;  // By the number that SQLite has for each.
  // Of Table::columns: those that the query or one of its views names, and those that it reads.
  std::vector<bool> named;
  std::vector<bool> read;

 private:
  struct FileNotes {
    bool is_whole = false;  // Both are false until it has been opened.
    bool has_role = false;
    bool had_indexes = false;
    std::map<std::vector<int>, std::shared_ptr<const RowIndex>> indexes;
  };

  void NoteFirstUse(const Part& part);
  void DropPassingIndexes();
  uint64_t CountOutOfRange(const Part& part) const;

  bool is_started_ = false;
  bool may_lack_files_ = false;
  std::span<const OfferedFile> files_;
  std::vector<FileNotes> notes_;  // Of each file.
  // An entry of an archive keeps its indexes only if a search comes back to it. This is the last
  // one to have got its first.
  std::optional<size_t> passing_;
};

}  // namespace ftprove::sql
