#include <windows.h>

#include "files/game.h"

namespace ftprove {
namespace {

constexpr DWORD kLongestValue = 32768;

void AddFromRegistry(HKEY root, const wchar_t* key, const wchar_t* value, SearchPlaces& places) {
  std::vector<wchar_t> text(kLongestValue);
  DWORD size = kLongestValue * sizeof(wchar_t);
  if (RegGetValueW(root, key, value, RRF_RT_REG_SZ, nullptr, text.data(), &size) == ERROR_SUCCESS)
    places.steam_folders.emplace_back(text.data());
}

}  // namespace

SearchPlaces UsualPlaces() {
  SearchPlaces places;
  AddFromRegistry(HKEY_CURRENT_USER, LR"(Software\Valve\Steam)", L"SteamPath", places);
  // An account that never ran Steam, such as that of a CI service, has only these.
  for (const wchar_t* key : {LR"(SOFTWARE\WOW6432Node\Valve\Steam)", LR"(SOFTWARE\Valve\Steam)"})
    AddFromRegistry(HKEY_LOCAL_MACHINE, key, L"InstallPath", places);
  std::vector<wchar_t> text(kLongestValue);
  if (GetEnvironmentVariableW(L"ProgramFiles(x86)", text.data(), kLongestValue) > 0) {
    places.steam_folders.push_back(fs::path(text.data()) / "Steam");
  }
  SetErrorMode(SEM_FAILCRITICALERRORS);  // Or else an empty card reader may ask for a disk.
  for (wchar_t letter = L'A'; letter <= L'Z'; ++letter) {
    const std::wstring drive = letter + std::wstring(LR"(:\)");
    // A network drive that is away would take many seconds to say so.
    const UINT type = GetDriveTypeW(drive.c_str());
    if (type == DRIVE_FIXED || type == DRIVE_REMOVABLE) places.drives.emplace_back(drive);
  }
  return places;
}

}  // namespace ftprove
