#pragma once

#include "files/folder_walk.h"

namespace ftprove {

// Lists one install, or loose files and folders. Of the files it opens only the store's.
absl::StatusOr<Listing> FindFiles(std::span<const fs::path> paths, const FileFilter& filter);

}  // namespace ftprove
