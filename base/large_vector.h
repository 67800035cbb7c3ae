#pragma once

#include <vector>

#include "base/buffer.h"

namespace ftprove {

// Asks for huge pages for a long array, for the same reason as Buffer. Numbers start uninitialised.
template <class T>
struct LargeAllocator : std::allocator<T> {
  template <class Other>
  struct rebind {
    using other = LargeAllocator<Other>;
  };

  T* allocate(size_t count) {
    T* memory = std::allocator<T>::allocate(count);
    AskForHugePages(memory, count * sizeof(T));
    return memory;
  }

  void construct(T* /*number*/) {}
  void construct(T* number, T value) { *number = value; }
};

template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

}  // namespace ftprove
