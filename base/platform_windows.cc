#include <windows.h>

#include "base/platform.h"

namespace ftprove {
namespace {

constexpr DWORD kLongestPath = 32768;

// The standard library of MinGW knows nothing of links and junctions.
std::wstring FinalPath(const fs::path& path) {
  HANDLE handle =
      CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return {};
  std::wstring name(kLongestPath, L'\0');
  name.resize(GetFinalPathNameByHandleW(handle, name.data(), kLongestPath, VOLUME_NAME_DOS));
  CloseHandle(handle);
  if (name.starts_with(LR"(\\?\UNC\)")) return LR"(\\)" + name.substr(8);
  return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

}  // namespace

fs::path RealPath(const fs::path& path) {
  std::error_code error;
  fs::path absolute = fs::absolute(path, error).lexically_normal();
  if (const std::wstring name = FinalPath(absolute); !name.empty()) return name;
  if (!absolute.has_relative_path()) return absolute;
  return RealPath(absolute.parent_path()) / absolute.filename();
}

bool MayBeLink(const fs::directory_entry& entry) {
  const DWORD attributes = GetFileAttributesW(entry.path().c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

// By its name, since opening a pipe to ask would use up its connection.
bool IsDeviceOrPipe(const fs::path& path) {
  std::wstring name(kLongestPath, L'\0');
  name.resize(GetFullPathNameW(path.c_str(), kLongestPath, name.data(), nullptr));
  constexpr std::wstring_view kDevices = LR"(\\.\)";
  return name.starts_with(LR"(\\.\pipe\)") ||
         (name.starts_with(kDevices) && name.find(L'\\', kDevices.size()) == std::wstring::npos);
}

std::optional<int> DescriptorNamedBy(const fs::path& /*path*/) { return std::nullopt; }

}  // namespace ftprove
