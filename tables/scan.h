#pragma once

#include <absl/functional/function_ref.h>

#include "tables/field_ref.h"
#include "tables/key.h"
#include "tables/walked_file.h"

namespace ftprove {

// The values of some fields in consecutive records of one list.
struct Batch {
  static constexpr size_t kCapacity = 512;
  using Column = std::array<Key, kCapacity>;

  size_t size = 0;
  bool starts_list = true;
  std::vector<Column> columns;

  // Where the first column's field is in record `row`.
  const uint8_t* At(size_t row) const {
    return stride != 0 ? places[0] + row * stride : places[row];
  }

  // Its number among all the records of its kind in the file, with or without the fields.
  uint32_t NumberOf(size_t row) const {
    return stride != 0 ? numbers[0] + static_cast<uint32_t>(row) : numbers[row];
  }

  std::array<const uint8_t*, kCapacity> places{};
  std::array<uint32_t, kCapacity> numbers{};
  size_t stride = 0;  // Of a table, for which only the first place and number are kept.
};

// Goes through the records of `file` that have all of `fields`, which are single values of one kind
// of record. It sees just the records that the file's reader checked.
void Scan(const WalkedFile& file, std::span<const FieldRef> fields, TextPool& texts,
          absl::FunctionRef<void(const Batch&)> visit);

// How many entries a section of the file has, if the reader got through it.
std::optional<uint32_t> TableSize(const WalkedFile& file, std::string_view section);

}  // namespace ftprove
