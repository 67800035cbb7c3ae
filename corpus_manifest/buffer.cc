#include "corpus_manifest/buffer.h"

#include <algorithm>
#include <cstdlib>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ftprove {
namespace {

void* Allocate(size_t size) {
#ifdef __linux__
  constexpr size_t kHugePage = size_t{2} << 20;
  if (size >= kHugePage / 2) {
    const size_t rounded = (size + kHugePage - 1) / kHugePage * kHugePage;
    void* data = std::aligned_alloc(kHugePage, rounded);
    if (data != nullptr) madvise(data, rounded, MADV_HUGEPAGE);
    return data;
  }
#endif
  return std::malloc(std::max<size_t>(size, 1));
}

}  // namespace

Buffer::Buffer(size_t size) : data_(static_cast<uint8_t*>(Allocate(size))), size_(size) {
  if (!data_) throw std::bad_alloc();
}

void Buffer::Free::operator()(uint8_t* data) const { std::free(data); }

}  // namespace ftprove
