#pragma once

#include <vector>

#include "base/platform.h"

// Looks at folders and changes them. Use these, and not the calls of std::filesystem, which with
// MinGW know no links and fail on paths of over 260 characters.
namespace ftprove {

// What is at a path, once links are followed.
struct DiskEntry {
  enum class Kind : uint8_t { kUnknown, kFile, kFolder, kOther };

  fs::path path;
  Kind kind = Kind::kUnknown;
  std::error_code error = {};  // Why the kind is unknown, such as that nothing is there.
  bool linked = false;         // It may be a link or a junction.

  bool exists() const { return kind != Kind::kUnknown; }
  bool is_folder() const { return kind == Kind::kFolder; }
};

DiskEntry EntryAt(const fs::path& path);

struct FolderContents {
  std::vector<DiskEntry> entries;  // In no order.
  std::error_code error;           // If it is set, there may be more.
};

FolderContents ListFolder(const fs::path& folder);

// Nothing if there is no telling.
std::optional<uint64_t> SizeOfFile(const fs::path& path);

// Whether two paths that exist lead to the same folder.
bool IsSameFolder(const fs::path& a, const fs::path& b);

// Also makes those above it.
std::error_code MakeFolder(const fs::path& folder);

// Puts `draft` in the place of `path` in one step, with the permissions of what was there.
std::error_code MoveOver(const fs::path& draft, const fs::path& path);

// If it is there.
void RemoveFile(const fs::path& path);

}  // namespace ftprove
