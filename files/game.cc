#include "files/game.h"

#include <absl/strings/str_format.h>

#include <pugixml.hpp>
#include <set>

#include "base/safe_text.h"
#include "files/install_folder.h"
#include "files/load.h"
#include "files/store_formats.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

constexpr std::string_view kSteamAppFile = "appmanifest_2483190.acf";
constexpr std::string_view kUsualSteamFolder = "ForzaHorizon6";

void NoteUnread(const fs::path& file, std::string_view why, StoreFiles& read) {
  std::string note =
      SafeText(absl::StrFormat("%s was not read: %s.", TextOf(file.filename()), why));
  if (read.notes.empty() || read.notes.back() != note) read.notes.push_back(std::move(note));
}

// Nothing if there is no such file, or it cannot be read.
std::optional<std::string> ReadStoreFile(const std::optional<fs::path>& file, StoreFiles& read) {
  constexpr uint64_t kMaxStoreFileSize = uint64_t{16} << 20;  // The real ones have a few kB.
  if (!file) return std::nullopt;
  read.files.push_back(RealPath(*file));
  const absl::StatusOr<Buffer> loaded = LoadFile(*file, {kMaxStoreFileSize});
  if (loaded.ok()) return std::string(AsText(loaded->bytes()));
  NoteUnread(*file, std::string(loaded.status().message()), read);
  return std::nullopt;
}

// What Steam has on record about the game in one library.
struct SteamApp {
  std::string folder;  // Its name in steamapps/common.
  std::string build;
  bool update_unfinished = false;
};

std::optional<SteamApp> ReadSteamApp(const fs::path& steamapps, StoreFiles& read) {
  // An update is running, paused or started. Bit 2 alone means that one has yet to start.
  constexpr uint32_t kUpdating = 256 | 512 | 1024;
  const std::optional<std::string> text = ReadStoreFile(FindChild(steamapps, kSteamAppFile), read);
  if (!text) return std::nullopt;
  const auto value = [&](std::string_view key) {
    const std::vector<std::string> values = SteamValues(*text, key);
    return values.empty() ? "" : values.front();
  };
  const std::string folder = value("installdir");
  return SteamApp{folder.empty() ? std::string(kUsualSteamFolder) : folder, value("buildid"),
                  (ParseDecimal(value("StateFlags")).value_or(0) & kUpdating) != 0};
}

std::optional<SteamApp> SteamAppAt(const fs::path& root, StoreFiles& read) {
  if (!EqualsIgnoringCase(TextOf(root.parent_path().filename()), "common")) return std::nullopt;
  const std::optional<SteamApp> app = ReadSteamApp(root.parent_path().parent_path(), read);
  // A copy of an older build that is kept beside the game is not what Steam's record is about.
  return app && EqualsIgnoringCase(app->folder, TextOf(root.filename())) ? app : std::nullopt;
}

std::string ConfigBuild(const fs::path& root, StoreFiles& read) {
  const std::string text = ReadStoreFile(FindChild(root, kGameConfig), read).value_or("");
  pugi::xml_document config;
  if (!config.load_buffer(text.data(), text.size())) return {};
  return config.document_element().child("Identity").attribute("Version").value();
}

class GameFinder {
 public:
  void LookInSteam(const fs::path& steam) {
    if (!IsNewFolder(steam, steams_)) return;
    LookInSteamLibrary(steam);
    for (const std::string_view folder : {"steamapps", "config"}) {
      const std::optional<std::string> list =
          ReadStoreFile(FindBelow(steam, {folder, "libraryfolders.vdf"}), search);
      for (const std::string& library : SteamValues(list.value_or(""), "path"))
        LookInSteamLibrary(PathFromText(library));
    }
  }

  void LookInDrive(const fs::path& drive) {
    const std::optional<fs::path> file = FindChild(drive, ".GamingRoot");
    if (const std::optional<std::string> list = ReadStoreFile(file, search); file && list) {
      const std::optional<std::vector<std::string>> libraries = XboxLibraries(AsBytes(*list));
      if (!libraries) NoteUnread(*file, "it is not a list of folders", search);
      for (const std::string& library : libraries.value_or(std::vector<std::string>()))
        LookInXboxLibrary(drive / PathFromText(library).relative_path());
    }
    LookInXboxLibrary(drive / "XboxGames");
  }

  GameSearch search;

 private:
  static bool IsNewFolder(const fs::path& folder, std::set<fs::path>& seen) {
    return seen.insert(RealPath(folder)).second;
  }

  void LookInSteamLibrary(fs::path library) {
    if (!IsNewFolder(library, steam_libraries_)) return;
    search.looked_in.push_back(library.make_preferred());
    const std::optional<fs::path> steamapps = FindChild(library, "steamapps");
    if (!steamapps) return;
    if (const std::optional<SteamApp> app = ReadSteamApp(*steamapps, search)) {
      // Anywhere else, FindBuild() would not find this record again.
      if (app->folder.find_first_of("/\\") == std::string::npos)
        Consider(FindBelow(*steamapps, {"common", app->folder}));
    } else if (const auto left = FindBelow(*steamapps, {"common", kUsualSteamFolder})) {
      search.notes.push_back(SafeText(absl::StrFormat(
          "Passed over %s: Steam has no record of the game there.", TextOf(*left))));
    }
  }

  void LookInXboxLibrary(fs::path library) {
    if (!IsNewFolder(library, xbox_libraries_)) return;
    search.looked_in.push_back(library.make_preferred());
    Consider(FindBelow(library, {"Forza Horizon 6", "Content"}));
  }

  void Consider(const std::optional<fs::path>& folder) {
    if (folder && FindMedia(*folder) && IsNewFolder(*folder, installs_))
      search.installs.push_back(*folder);
  }

  // Real places, since links and lists give one folder several names.
  std::set<fs::path> steams_;
  std::set<fs::path> steam_libraries_;
  std::set<fs::path> xbox_libraries_;
  std::set<fs::path> installs_;
};

}  // namespace

GameSearch FindGame(const SearchPlaces& places) {
  GameFinder finder;
  for (const fs::path& steam : places.steam_folders) finder.LookInSteam(steam);
  for (const fs::path& drive : places.drives) finder.LookInDrive(drive);
  return std::move(finder.search);
}

Build FindBuild(const fs::path& root) {
  constexpr size_t kLongestName = 100;
  Build build;
  const fs::path named = AbsolutePath(root);
  const fs::path real = RealPath(named);
  std::optional<SteamApp> app = SteamAppAt(named, build);
  if (!app && real != named) app = SteamAppAt(real, build);
  build.update_unfinished = app && app->update_unfinished;
  if (build.update_unfinished) return build;
  build.name = app && !app->build.empty() ? app->build : ConfigBuild(named, build);
  build.name = SafeText(build.name.substr(0, kLongestName));
  return build;
}

bool IsBeingUpdated(const fs::path& path, StoreFiles& read) {
  for (fs::path folder : {AbsolutePath(path), RealPath(path)}) {
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
      if (const std::optional<SteamApp> app = SteamAppAt(folder, read))
        return app->update_unfinished;
    }
  }
  return false;
}

}  // namespace ftprove
