#pragma once

#include "sql/tables/table.h"

namespace ftprove::sql {

// The numbers of a virtual table's columns. Those of Table::columns follow.
enum CommonColumn : uint8_t { kFile, kIndex, kOffset, kId, kParent, kTrack, kFirstField };

inline constexpr std::array<std::string_view, kFirstField> kCommonNames = {
    "_file", "_index", "_offset", "_id", "_parent", "_track"};

// An _id is a file's number and a row in it.
constexpr int64_t IdOf(size_t file, uint32_t row) { return static_cast<int64_t>(file << 32 | row); }

inline Column::Kind KindOf(const Table& table, int column) {
  if (column >= kFirstField) return table.columns[static_cast<size_t>(column - kFirstField)].kind;
  return column == kFile || column == kTrack ? Column::Kind::kText : Column::Kind::kInteger;
}

// Any column but the two that are of the file.
inline Cell CellOf(const Rows& rows, size_t file, uint32_t row, int column) {
  switch (column) {
    case kIndex:
      return {Cell::Kind::kInteger, rows.IndexOf(row)};
    case kOffset:
      return {Cell::Kind::kInteger, rows.offsets[row]};
    case kId:
      return {Cell::Kind::kInteger, IdOf(file, row)};
    case kParent:
      return rows.parents.empty() ? Cell{}
                                  : Cell{Cell::Kind::kInteger, IdOf(file, rows.parents[row])};
    default:
      return rows.At(row, static_cast<size_t>(column - kFirstField));
  }
}

}  // namespace ftprove::sql
