#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>

#include "readers/core/bytes.h"

namespace ftprove {

// Owns uninitialised bytes. A large buffer asks for huge pages where the system has them, because
// faulting in small ones costs more than reading the file.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size);

  // Keeps its memory if that is enough. The contents are lost.
  void Resize(size_t size);
  // Keeps the first `size` bytes. The memory after them stays valid.
  void Shorten(size_t size) { size_ = std::min(size_, size); }

  std::span<uint8_t> writable() { return {data_.get(), size_}; }
  Bytes bytes() const { return {data_.get(), size_}; }

 private:
  std::unique_ptr<uint8_t, std::function<void(uint8_t*)>> data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

// For memory that has not been used yet. It may take in what lies around it, and never fails.
void AskForHugePages(void* memory, size_t size);

}  // namespace ftprove
