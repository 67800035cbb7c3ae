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
  static constexpr uint64_t kMostBytesPerRow = 25;

  RowIndex(const Table& table, const Rows& rows, size_t file, std::span<const int> columns);

  // The rows come in order, up to kEnd.
  uint32_t First(uint32_t hash) const {
    const auto found = first_.find(hash);
    return found != first_.end() ? found->second : kEnd;
  }
  uint32_t After(uint32_t row) const { return next_[row]; }

  uint32_t size() const { return static_cast<uint32_t>(next_.size()); }

 private:
  absl::flat_hash_map<uint32_t, uint32_t> first_;
  std::vector<uint32_t> next_;  // Of each row.
};

}  // namespace ftprove::sql
