#include <windows.h>

#include "base/platform.h"

namespace ftprove {
namespace {

// Windows takes a path with one of these in front at any length.
constexpr std::wstring_view kLongPrefix = LR"(\\?\)";
constexpr std::wstring_view kLongSharePrefix = LR"(\\?\UNC\)";
constexpr std::wstring_view kSharePrefix = LR"(\\)";
constexpr std::wstring_view kDevicePrefix = LR"(\\.\)";

// The text of `fill(buffer, size)`, which returns the size that it needs. Empty if it fails.
template <class Fill>
std::wstring FilledBy(Fill fill) {
  std::wstring text(MAX_PATH, L'\0');
  for (;;) {
    const DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
    const bool fits = size < text.size();
    text.resize(fits ? size : size + 1);
    if (fits) return text;
  }
}

std::wstring WithoutLongPrefix(const std::wstring& name) {
  if (name.starts_with(kLongSharePrefix))
    return std::wstring(kSharePrefix) + name.substr(kLongSharePrefix.size());
  const bool has_drive = name.starts_with(kLongPrefix) && name.find(L':') == kLongPrefix.size() + 1;
  return has_drive ? name.substr(kLongPrefix.size()) : name;
}

// The library's lexically_normal() would turn \\server\share into \server\share.
std::wstring FullPath(const fs::path& path) {
  const std::wstring name = WithoutLongPrefix(path.native());
  return FilledBy([&](wchar_t* buffer, DWORD size) {
    return GetFullPathNameW(name.c_str(), size, buffer, nullptr);
  });
}

std::wstring FinalPath(HANDLE handle) {
  return WithoutLongPrefix(FilledBy([handle](wchar_t* buffer, DWORD size) {
    return GetFinalPathNameByHandleW(handle, buffer, size, VOLUME_NAME_DOS);
  }));
}

std::wstring FinalPath(const fs::path& path) {
  HANDLE handle = CreateFileW(SystemPath(path).c_str(), 0,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return {};
  std::wstring name = FinalPath(handle);
  CloseHandle(handle);
  return name;
}

}  // namespace

fs::path RealPath(const fs::path& path) {
  fs::path absolute = AbsolutePath(path);
  if (IsDeviceOrPipe(absolute)) return absolute;
  if (std::wstring name = FinalPath(absolute); !name.empty()) return name;
  if (!absolute.has_relative_path()) return absolute;
  return RealPath(absolute.parent_path()) / absolute.filename();
}

fs::path AbsolutePath(const fs::path& path) {
  const fs::path absolute = FullPath(path.empty() ? "." : path);
  return absolute.has_filename() ? absolute : absolute.parent_path();
}

fs::path SystemPath(const fs::path& path) {
  std::wstring name = FullPath(path);
  if (name.empty() || name.starts_with(kDevicePrefix) || name.starts_with(kLongPrefix)) return name;
  return name.starts_with(kSharePrefix)
             ? std::wstring(kLongSharePrefix) + name.substr(kSharePrefix.size())
             : std::wstring(kLongPrefix) + name;
}

// By its name, since opening a pipe to ask would use up its connection.
bool IsDeviceOrPipe(const fs::path& path) {
  const std::wstring name = FullPath(path);
  return IsPipe(path) || (name.starts_with(kDevicePrefix) &&
                          name.find(L'\\', kDevicePrefix.size()) == std::wstring::npos);
}

bool IsPipe(const fs::path& path) { return FullPath(path).starts_with(LR"(\\.\pipe\)"); }

std::optional<int> DescriptorNamedBy(const fs::path& /*path*/) { return std::nullopt; }

fs::path RealPathOfStandardInput() {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  return GetFileType(input) == FILE_TYPE_DISK ? FinalPath(input) : L"";
}

std::error_code LastSystemError() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace ftprove
