#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <vector>

namespace ftprove {

// Counts values, and keeps the `limit` lowest of them, whatever order they come in.
template <class T>
class Earliest {
 public:
  explicit Earliest(size_t limit) : limit_(limit) { assert(limit > 0); }

  void Add(T value) {
    ++count_;
    if (heap_.size() == limit_) {
      if (!(value < heap_.front())) return;
      std::pop_heap(heap_.begin(), heap_.end());
      heap_.pop_back();
    }
    heap_.push_back(std::move(value));
    std::push_heap(heap_.begin(), heap_.end());
  }

  // Counts values that are known not to matter.
  void AddUnlisted(uint64_t count) { count_ += count; }

  // Of all that were added.
  uint64_t count() const { return count_; }

  std::vector<T> Sorted() && {
    std::sort(heap_.begin(), heap_.end());
    return std::move(heap_);
  }

 private:
  size_t limit_;
  uint64_t count_ = 0;
  std::vector<T> heap_;
};

}  // namespace ftprove
