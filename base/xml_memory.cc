#include "base/xml_memory.h"

#include <algorithm>
#include <new>
#include <pugixml.hpp>
#include <utility>

#include "base/buffer.h"

namespace ftprove {
namespace {

// pugixml asks for many pages of one size and frees them together. Each piece that it gets is
// preceded by a share in the block that it was cut from.
using Share = std::shared_ptr<Buffer>;

// It throws when memory runs out: on a null, pugixml would leave out a node and write the rest.
void* AllocateXmlPage(size_t size) {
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
}

void FreeXmlPage(void* page) {
  Share* share = static_cast<Share*>(page) - 1;
  const Share last = std::move(*share);
  share->~Share();
}

}  // namespace

void UseHugePagesForXml() { pugi::set_memory_management_functions(AllocateXmlPage, FreeXmlPage); }

}  // namespace ftprove
