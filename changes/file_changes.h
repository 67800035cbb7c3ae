#pragma once

#include <set>

#include "corpus_manifest/corpus_manifest.h"

// Which files and sections differ between two builds. What could not be read on one side is never
// taken for added or removed.
namespace ftprove {

// Something that is in one inventory and not the other, or differs between them.
struct SizeChange {
  std::string name;
  std::optional<uint64_t> old_size;
  std::optional<uint64_t> new_size;
};

struct FileChange : SizeChange {
  std::vector<SizeChange> sections;  // Those whose size or digest differs. Moving is no change.
  bool partly_compared = false;      // Some sections were not read on one side.
  bool same_records = false;         // It is known that only their order or encoding differs.
};

std::vector<FileChange> CompareFiles(const Inventory& older, const Inventory& newer);

using PathSet = std::set<std::string, std::less<>>;

// The files that have one digest on both sides, by their newer paths.
PathSet SameFiles(const Inventory& older, const Inventory& newer);

}  // namespace ftprove
