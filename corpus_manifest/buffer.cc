#include "corpus_manifest/buffer.h"

#include <algorithm>
#include <new>
#include <pugixml.hpp>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ftprove {
namespace {

// pugixml asks for many pages of one size and frees them together. Each piece that it gets is
// preceded by a share in the block that it was cut from.
using Share = std::shared_ptr<Buffer>;

void* AllocateXmlPage(size_t size) noexcept try {
  constexpr size_t kBlockSize = size_t{2} << 20;
  constexpr size_t kSmallTree = size_t{1} << 18;
  thread_local std::weak_ptr<Buffer> current;
  thread_local size_t used = 0;
  size = (size + 2 * sizeof(Share) - 1) / sizeof(Share) * sizeof(Share);
  Share block = current.lock();
  if (!block || used + size > block->bytes().size()) {
    current = block = std::make_shared<Buffer>(std::max(size, block ? kBlockSize : kSmallTree));
    used = 0;
  }
  uint8_t* piece = block->writable().data() + std::exchange(used, used + size);
  return new (piece) Share(std::move(block)) + 1;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void FreeXmlPage(void* page) {
  Share* share = static_cast<Share*>(page) - 1;
  const Share last = std::move(*share);
  share->~Share();
}

}  // namespace

void UseHugePagesForXml() { pugi::set_memory_management_functions(AllocateXmlPage, FreeXmlPage); }

Buffer::Buffer(size_t size) : size_(size) {
#ifdef __linux__
  // Straight from the system, so that no allocator holds on to it after use.
  constexpr size_t kHugePage = size_t{2} << 20;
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

}  // namespace ftprove
