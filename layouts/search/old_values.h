#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include "layouts/changed_walk.h"

namespace ftprove {

// The first values that one element has in the file from before the patch.
class OldColumn {
 public:
  static constexpr size_t kMostValues = 8192;

  void Add(uint64_t value) { values_.push_back(value); }

  // By how many bits it is likelier than chance that the element's `nth` value, of `size` bytes, is
  // `value`. It may be below 0.
  int Likeness(uint64_t value, size_t nth, int size);

 private:
  std::vector<uint64_t> values_;
  // Made on the first need.
  absl::flat_hash_map<uint64_t, uint32_t> counts_;
  std::vector<uint32_t> top_byte_counts_;
};

// By Element::column.
using OldValues = absl::node_hash_map<uint64_t, OldColumn>;

OldValues ReadOldValues(const ChangedLayout& layout, Bytes file, const ReadOptions& options);

// An element's value as it is compared: a number as the known layout has it, or a text's digest.
struct ElementValue {
  uint64_t bits = 0;
  bool fits = true;
};

ElementValue ValueOfElement(const Piece& piece, const Element& element, Bytes piece_bytes);

}  // namespace ftprove
