#pragma once

#include <absl/container/flat_hash_map.h>

#include <bit>
#include <cstdint>

namespace ftprove {

// A set of words that is small and quick when they come in runs, as ids do, and never takes
// more than a few bytes for each.
class WordSet {
 public:
  // Returns whether the word is new.
  bool Insert(uint64_t word) {
    uint64_t& bits = blocks_[word / 64];
    const bool is_new = (bits & Bit(word)) == 0;
    bits |= Bit(word);
    size_ += is_new ? 1 : 0;
    return is_new;
  }

  bool Contains(uint64_t word) const {
    const auto block = blocks_.find(word / 64);
    return block != blocks_.end() && (block->second & Bit(word)) != 0;
  }

  void Merge(const WordSet& other) {
    for (const auto& [block, bits] : other.blocks_) {
      uint64_t& own = blocks_[block];
      size_ += static_cast<size_t>(std::popcount(bits & ~own));
      own |= bits;
    }
  }

  size_t size() const { return size_; }

 private:
  static uint64_t Bit(uint64_t word) { return uint64_t{1} << word % 64; }

  absl::flat_hash_map<uint64_t, uint64_t> blocks_;
  size_t size_ = 0;
};

}  // namespace ftprove
