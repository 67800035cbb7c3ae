#pragma once

#include <cassert>
#include <iterator>

#include "readers/core/walker.h"

namespace ftprove {

// A view of consecutive entries of varying size. It holds no copy: iterating decodes each entry
// again, from bytes that the walk has already found to fit. For access by index, copy the entries,
// which are views too, into a vector.
template <class T>
class List {
 public:
  class Iterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;

    Iterator(const uint8_t* first, uint32_t size, uint32_t version)
        : next_(first), left_(size), version_(version) {
      Decode();
    }

    const T& operator*() const { return entry_; }
    const T* operator->() const { return &entry_; }
    Iterator& operator++() {
      --left_;
      Decode();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return left_ == 0; }

   private:
    [[gnu::flatten]] void Decode() {
      if (left_ == 0) return;
      Walker<Mode::kReplay> walker(next_, {version_});
      entry_ = T::Read(walker);
      next_ = walker.at();
    }

    const uint8_t* next_;
    uint32_t left_;
    uint32_t version_;
    T entry_{};
  };

  List() = default;
  List(const uint8_t* first, uint32_t size, uint32_t version, bool whole)
      : first_(first), size_(size), version_(version), whole_(whole) {}

  // False if the walk stopped before or inside the list. It then has the entries before the stop.
  bool whole() const { return whole_; }
  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  // The u32 count, for a list that directly follows it.
  const uint8_t* count_at() const {
    assert(first_ != nullptr);
    return first_ - sizeof(uint32_t);
  }

  // The list must not be empty.
  T front() const {
    assert(!empty());
    return *begin();
  }

  Iterator begin() const { return {first_, size_, version_}; }
  std::default_sentinel_t end() const { return {}; }

 private:
  template <Mode>
  friend class Walker;

  const uint8_t* first_ = nullptr;
  uint32_t size_ = 0;
  uint32_t version_ = 0;
  bool whole_ = false;
};

// The entry of a plain list of strings.
struct Name {
  static constexpr size_t kMinSize = 4;
  Text name;

  template <class W>
  static Name Read(W& w) {
    return {w.String("name")};
  }
};

}  // namespace ftprove
