#include <windows.h>

#include "files/game.h"

namespace ftprove {

SearchPlaces UsualPlaces() {
  constexpr DWORD kLongestPath = 32768;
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
