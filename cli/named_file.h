#pragma once

#include "invariants/engine/item.h"

namespace ftprove::cli {

// The type of a file that has a walk, by its name. Throws Failure for any other.
const FileType& TypeWithAWalk(const std::string& path);

// One game file, read, with the first finding of each rule named. Throws Failure if it cannot be
// loaded.
class NamedFile {
 public:
  NamedFile(const std::string& path, const Assumptions& assumed, unsigned jobs);
  NamedFile(FoundFile file, const FileType& type, const Assumptions& assumed, unsigned jobs);
  NamedFile(const NamedFile&) = delete;
  NamedFile& operator=(const NamedFile&) = delete;

  const Item& item() const { return item_; }

 private:
  FoundFile file_;
  Item item_;
};

// A file on disk, or an entry of an archive.
FoundFile FileAt(const std::string& path);

}  // namespace ftprove::cli
