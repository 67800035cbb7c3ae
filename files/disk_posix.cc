#include "files/disk.h"

namespace ftprove {
namespace {

// Asks in a way that costs no system call if the folder's listing gave the type.
DiskEntry FromEntry(const fs::directory_entry& listed) {
  using enum DiskEntry::Kind;
  DiskEntry entry{listed.path()};
  entry.linked = listed.is_symlink(entry.error);
  if (listed.is_regular_file(entry.error)) {
    entry.kind = kFile;
  } else if (listed.is_directory(entry.error)) {
    entry.kind = kFolder;
  } else if (!entry.error) {
    entry.kind = kOther;
  }
  return entry;
}

}  // namespace

DiskEntry EntryAt(const fs::path& path) {
  std::error_code error;
  const fs::directory_entry entry(path, error);
  return error ? DiskEntry{.path = path, .error = error} : FromEntry(entry);
}

FolderContents ListFolder(const fs::path& folder) {
  FolderContents contents;
  for (fs::directory_iterator next(folder, contents.error); !contents.error && next != end(next);
       next.increment(contents.error)) {
    contents.entries.push_back(FromEntry(*next));
  }
  return contents;
}

std::optional<uint64_t> SizeOfFile(const fs::path& path) {
  std::error_code error;
  const uint64_t size = fs::file_size(path, error);
  return error ? std::nullopt : std::optional(size);
}

bool IsSameFolder(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

std::error_code MakeFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return error;
}

std::error_code MoveOver(const fs::path& draft, const fs::path& path) {
  std::error_code error;
  if (const fs::file_status old = fs::status(path, error); fs::exists(old))
    fs::permissions(draft, old.permissions(), error);
  fs::rename(draft, path, error);
  return error;
}

void RemoveFile(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace ftprove
