#pragma once

#include <set>

#include "invariants/engine/file_cache.h"

namespace ftprove {

// What one query or claim has read through a FileCache. Nothing in it depends on what others read.
class FileReading {
 public:
  explicit FileReading(FileCache& files) : cache(files), recent_(files.most_bytes()) {}

  std::shared_ptr<const OpenFile> Open(const OfferedFile& file);
  // The same for the records that a file has in a role. Null if it has not that role, or if there
  // is no telling. `is_whole` says whether that is all that the file can have had for the role.
  std::shared_ptr<const OpenFile> OpenAs(const Role& role, const OfferedFile& file, bool& is_whole);

  // "FILE: why", for something that was needed and could not be read.
  void AddUnread(std::string_view reason);

  // Whether some file has the role, or may have.
  bool HasMet(const Role& role) const;
  const std::set<std::string>& unread() const { return unread_; }
  // Those that had a role that was asked for.
  const std::vector<const OfferedFile*>& examined() const { return examined_; }
  // Of the files that were opened again, after they had made way for others.
  uint64_t bytes_read_again() const { return bytes_read_again_; }

  FileCache& cache;

 private:
  RecentFiles recent_;
  absl::flat_hash_map<const OfferedFile*, bool> opened_;  // And whether it is in `examined_`.
  absl::flat_hash_map<std::pair<const Role*, const OfferedFile*>, Answer> answers_;
  std::vector<const OfferedFile*> examined_;
  std::set<std::string> unread_;
  uint64_t bytes_read_again_ = 0;
};

}  // namespace ftprove
