#include <windows.h>

#include <array>

#include "corpus_manifest/platform.h"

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

bool MayBeLink(const fs::directory_entry& folder) {
  return (GetFileAttributesW(folder.path().c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

SearchPlaces UsualPlaces() {
  SearchPlaces places;
  std::vector<wchar_t> text(kLongestPath);
  DWORD size = kLongestPath * sizeof(wchar_t);
  if (RegGetValueW(HKEY_CURRENT_USER, LR"(Software\Valve\Steam)", L"SteamPath", RRF_RT_REG_SZ,
                   nullptr, text.data(), &size) == ERROR_SUCCESS) {
    places.steam_folders.emplace_back(text.data());
  }
  if (GetEnvironmentVariableW(L"ProgramFiles(x86)", text.data(), kLongestPath) > 0) {
    places.steam_folders.push_back(fs::path(text.data()) / "Steam");
  }
  for (wchar_t letter = L'A'; letter <= L'Z'; ++letter) {
    const std::wstring drive = letter + std::wstring(LR"(:\)");
    // A network drive that is away would take many seconds to say so.
    const UINT type = GetDriveTypeW(drive.c_str());
    if (type == DRIVE_FIXED || type == DRIVE_REMOVABLE) places.drives.emplace_back(drive);
  }
  return places;
}

}  // namespace ftprove
