#include "sql/budget.h"

#include <sqlite3.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

namespace ftprove::sql {
namespace {

thread_local Budget* budget_in_use = nullptr;

// Stands before each block. SQLite's own heap limit is of the whole process, so that under it a
// claim's status would depend on those that run beside it.
struct BlockHeader {
  Budget* owner;
  uint64_t size;
};

BlockHeader* HeaderOf(void* block) { return static_cast<BlockHeader*>(block) - 1; }
int SizeOfBlock(void* block) { return static_cast<int>(HeaderOf(block)->size); }

void* AllocateBlock(int size) {
  const BlockHeader wanted{budget_in_use, static_cast<uint64_t>(size)};
  if (wanted.owner != nullptr && !wanted.owner->TakeMemory(wanted.size)) return nullptr;
  auto* header = static_cast<BlockHeader*>(std::malloc(sizeof wanted + wanted.size));
  if (header == nullptr) return nullptr;
  *header = wanted;
  return header + 1;
}

void FreeBlock(void* block) {
  BlockHeader* header = HeaderOf(block);
  if (header->owner != nullptr) header->owner->GiveBackMemory(header->size);
  std::free(header);
}

void* ResizeBlock(void* block, int size) {
  void* resized = AllocateBlock(size);
  if (resized == nullptr) return nullptr;
  std::memcpy(resized, block, static_cast<size_t>(std::min(size, SizeOfBlock(block))));
  FreeBlock(block);
  return resized;
}

}  // namespace

Budget::InUse::InUse(Budget& budget)
    : outer_(std::exchange(budget_in_use, budget.is_limited ? &budget : nullptr)) {}
Budget::InUse::~InUse() { budget_in_use = outer_; }

bool Budget::TakeMemory(uint64_t bytes) {
  if (is_limited && memory_ + bytes > kMostMemory) {
    is_out_of_memory_ = true;
    return false;
  }
  memory_ += bytes;
  steps_ += bytes / kBytesPerStep;
  return true;
}

void StartSqlite() {
  static const bool kStarted = [] {
    const sqlite3_mem_methods methods{AllocateBlock,
                                      FreeBlock,
                                      ResizeBlock,
                                      SizeOfBlock,
                                      [](int size) { return (size + 7) & ~7; },
                                      [](void* /*data*/) { return SQLITE_OK; },
                                      [](void* /*data*/) {},
                                      nullptr};
    return sqlite3_config(SQLITE_CONFIG_MALLOC, &methods) == SQLITE_OK &&
           sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0) == SQLITE_OK &&
           sqlite3_config(SQLITE_CONFIG_URI, 0) == SQLITE_OK && sqlite3_initialize() == SQLITE_OK;
  }();
  if (!kStarted) throw std::runtime_error("SQLite could not be started");
}

}  // namespace ftprove::sql
