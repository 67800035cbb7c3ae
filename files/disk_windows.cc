#include <windows.h>

#include "files/disk.h"

namespace ftprove {
namespace {

// Of what the path leads to.
std::error_code Inquire(const fs::path& path, BY_HANDLE_FILE_INFORMATION& file) {
  HANDLE handle = CreateFileW(SystemPath(path).c_str(), FILE_READ_ATTRIBUTES,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return LastSystemError();
  const std::error_code error =
      GetFileInformationByHandle(handle, &file) != 0 ? std::error_code() : LastSystemError();
  CloseHandle(handle);
  return error;
}

DiskEntry FromAttributes(fs::path path, DWORD attributes) {
  DiskEntry entry{std::move(path)};
  entry.linked = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
  if (entry.linked) {
    BY_HANDLE_FILE_INFORMATION target{};
    entry.error = Inquire(entry.path, target);
    if (entry.error) return entry;
    attributes = target.dwFileAttributes;
  }
  entry.kind = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? DiskEntry::Kind::kFolder
                                                            : DiskEntry::Kind::kFile;
  return entry;
}

}  // namespace

DiskEntry EntryAt(const fs::path& path) {
  if (IsDeviceOrPipe(path)) return {path, DiskEntry::Kind::kOther};
  const DWORD attributes = GetFileAttributesW(SystemPath(path).c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES) return FromAttributes(path, attributes);
  const std::error_code error = LastSystemError();
  return {.path = path, .error = error};
}

FolderContents ListFolder(const fs::path& folder) {
  FolderContents contents;
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileExW(SystemPath(folder / "*").c_str(), FindExInfoBasic, &found,
                                   FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
  if (search == INVALID_HANDLE_VALUE) {
    // The top of an empty drive does not even have the entry ".".
    const std::error_code error = LastSystemError();
    if (error.value() != ERROR_FILE_NOT_FOUND || !EntryAt(folder).is_folder())
      contents.error = error;
    return contents;
  }
  do {
    const std::wstring_view name = found.cFileName;
    if (name != L"." && name != L"..")
      contents.entries.push_back(FromAttributes(folder / name, found.dwFileAttributes));
  } while (FindNextFileW(search, &found) != 0);
  if (GetLastError() != ERROR_NO_MORE_FILES) contents.error = LastSystemError();
  FindClose(search);
  return contents;
}

std::optional<uint64_t> SizeOfFile(const fs::path& path) {
  BY_HANDLE_FILE_INFORMATION file{};
  if (Inquire(path, file) || (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return std::nullopt;
  return uint64_t{file.nFileSizeHigh} << 32 | file.nFileSizeLow;
}

bool IsSameFolder(const fs::path& a, const fs::path& b) { return RealPath(a) == RealPath(b); }

std::error_code MakeFolder(const fs::path& folder) {
  if (EntryAt(folder).is_folder()) return {};
  if (folder.has_relative_path() && folder.has_parent_path()) {
    if (const std::error_code error = MakeFolder(folder.parent_path())) return error;
  }
  return CreateDirectoryW(SystemPath(folder).c_str(), nullptr) != 0 ? std::error_code()
                                                                    : LastSystemError();
}

// Permissions come from the folder here.
std::error_code MoveOver(const fs::path& draft, const fs::path& path) {
  const BOOL moved =
      MoveFileExW(SystemPath(draft).c_str(), SystemPath(path).c_str(), MOVEFILE_REPLACE_EXISTING);
  return moved != 0 ? std::error_code() : LastSystemError();
}

void RemoveFile(const fs::path& path) { DeleteFileW(SystemPath(path).c_str()); }

}  // namespace ftprove
