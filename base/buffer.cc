#include "base/buffer.h"

#include <new>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ftprove {

[[maybe_unused]] constexpr size_t kHugePage = size_t{2} << 20;

Buffer::Buffer(size_t size) : size_(size), capacity_(size) {
#ifdef __linux__
  // Straight from the system, so that no allocator holds on to it after use.
  if (size >= kHugePage / 2) {
    const size_t rounded = (size + kHugePage - 1) / kHugePage * kHugePage;
    const size_t mapped = rounded + kHugePage;
    void* const base =
        mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (base == MAP_FAILED) throw std::bad_alloc();
    void* data = base;
    size_t room = mapped;
    madvise(std::align(kHugePage, rounded, data, room), rounded, MADV_HUGEPAGE);
    data_ = {static_cast<uint8_t*>(data),
             [base, mapped](uint8_t* /*data*/) { munmap(base, mapped); }};
    return;
  }
#endif
  data_ = {new uint8_t[size], [](const uint8_t* data) { delete[] data; }};
}

void AskForHugePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t size) {
#ifdef __linux__
  if (size < kHugePage / 4) return;
  const uintptr_t start = std::bit_cast<uintptr_t>(memory) / kHugePage * kHugePage;
  const uintptr_t end =
      (std::bit_cast<uintptr_t>(memory) + size + kHugePage - 1) / kHugePage * kHugePage;
  madvise(std::bit_cast<void*>(start), end - start, MADV_HUGEPAGE);
#endif
}

void Buffer::Resize(size_t size) {
  if (data_ == nullptr || size > capacity_) {
    *this = {};  // First, so that the two never add up.
    *this = Buffer(size);
  }
  size_ = size;
}

}  // namespace ftprove
