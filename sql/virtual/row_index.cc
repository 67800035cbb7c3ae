#include "sql/virtual/row_index.h"

#include "readers/core/path.h"

namespace ftprove::sql {

void RowKey::AddNumber(Column::Kind column, double value) {
  // SQL has a float as the double of its shortest text, which leads back to that float.
  if (column == Column::Kind::kReal) value = static_cast<float>(value);
  hash_ = MixDigest(hash_, std::bit_cast<uint64_t>(value + 0.0));
}

void RowKey::AddText(std::string_view text) {
  constexpr uint64_t kCaseBits = 0x2020202020202020;
  text = text.substr(0, text.find('\0'));  // NOCASE looks no further.
  for (; !text.empty(); text.remove_prefix(std::min(text.size(), sizeof(uint64_t)))) {
    uint64_t word = 0;
    std::memcpy(&word, text.data(), std::min(text.size(), sizeof word));
    hash_ = MixDigest(hash_, word | kCaseBits);
  }
}

RowIndex::RowIndex(const Table& table, const Rows& rows, size_t file, std::span<const int> columns)
    : next_(rows.size) {
  std::string scratch;
  const auto add = [&](const Cell& cell, int column, RowKey& key) {
    using enum Cell::Kind;
    if (cell.kind == kNull || cell.kind == kBadName) return false;
    if (cell.kind == kInteger) {
      key.AddNumber(KindOf(table, column), static_cast<double>(cell.integer));
    } else if (cell.kind == kFloat || cell.kind == kHalf) {
      key.AddNumber(Column::Kind::kReal, cell.Float());
    } else {
      key.AddText(cell.Text(scratch));
    }
    return true;
  };
  for (uint32_t row = rows.size; row-- > 0;) {
    RowKey key;
    const auto has_value = [&](int column) {
      return add(CellOf(rows, file, row, column), column, key);
    };
    if (!std::ranges::all_of(columns, has_value)) continue;
    next_[row] = std::exchange(first_.try_emplace(key.hash(), kEnd).first->second, row);
  }
}

}  // namespace ftprove::sql
