#pragma once

#include "files/folder_walk.h"

namespace ftprove {

// The files that a run is after.
struct FileFilter {
  NameFilter matches;
  std::string description;  // "a .pvs or .zip file", for the refusal of another.
};

// Lists one install, or loose files and folders. Of the files it opens only the store's.
absl::StatusOr<Listing> FindFiles(std::span<const fs::path> paths, const FileFilter& filter);

}  // namespace ftprove
