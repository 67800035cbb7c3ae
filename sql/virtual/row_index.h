#pragma once

#include "sql/virtual/columns.h"

namespace ftprove::sql {

// The hash of some values, one for each of some columns. Values that SQL takes for equal have the
// same, also if it ignores letter case.
class RowKey {
 public:
  void AddNumber(Column::Kind column, double value);
  void AddText(std::string_view text);

  uint32_t hash() const { return static_cast<uint32_t>(hash_ >> 32); }

 private:
  uint64_t hash_ = 0;
};

// Finds the rows of one file that have a RowKey, and now and then another.
class RowIndex {
 public:
  static constexpr uint32_t kEnd = UINT32_MAX;

  // How many bytes one takes.
  static uint64_t SizeFor(uint32_t rows);

  RowIndex(const Table& table, const Rows& rows, size_t file, std::span<const int> columns);

  // The rows come in order, up to kEnd.
  uint32_t First(uint32_t hash) const { return From(first_[hash & (first_.size() - 1)], hash); }
  uint32_t After(uint32_t row) const { return From(links_[row].next, links_[row].hash); }

  uint32_t size() const { return static_cast<uint32_t>(links_.size()); }

 private:
  struct Link {
    uint32_t hash;
    uint32_t next;
  };

  uint32_t From(uint32_t row, uint32_t hash) const {
    while (row != kEnd && links_[row].hash != hash) row = links_[row].next;
    return row;
  }

  std::vector<uint32_t> first_;
  std::vector<Link> links_;  // Of each row.
};

}  // namespace ftprove::sql
