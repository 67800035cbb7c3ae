#include "files/game.h"

#include <absl/strings/str_format.h>

#include <iomanip>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "base/safe_text.h"
#include "files/install_folder.h"
#include "files/load.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

// Empty if there is no such file, or it cannot be read.
std::string ReadStoreFile(const std::optional<fs::path>& file, StoreFiles& read) {
  constexpr uint64_t kMaxStoreFileSize = uint64_t{16} << 20;  // The real ones have a few kB.
  if (!file) return {};
  read.files.push_back(RealPath(*file));
  const absl::StatusOr<Buffer> loaded = LoadFile(*file, {kMaxStoreFileSize});
  if (loaded.ok()) return std::string(AsText(loaded->bytes()));
  read.notes.push_back(SafeText(absl::StrFormat("%s was not read: %s.", TextOf(file->filename()),
                                                loaded.status().message())));
  return {};
}

// The values of `key` at any depth of one of Steam's text files. They are all quoted strings.
std::vector<std::string> SteamValues(const std::string& file, std::string_view key) {
  std::vector<std::string> values;
  std::istringstream in(file);
  std::optional<std::string> name;
  for (char next = 0; in >> next;) {
    if (next != '"') {
      name.reset();
      continue;
    }
    std::string text;
    in.unget() >> std::quoted(text);
    if (!name) {
      name = std::move(text);
    } else {
      if (EqualsIgnoringCase(*name, key)) values.push_back(std::move(text));
      name.reset();
    }
  }
  return values;
}

std::string SteamBuild(const fs::path& root, StoreFiles& read) {
  if (!EqualsIgnoringCase(TextOf(root.parent_path().filename()), "common")) return {};
  const std::string app =
      ReadStoreFile(FindChild(root.parent_path().parent_path(), "appmanifest_2483190.acf"), read);
  // A copy of an older build that is kept beside the game is not what Steam's record is about.
  const std::vector<std::string> folders = SteamValues(app, "installdir");
  if (!EqualsIgnoringCase(folders.empty() ? "ForzaHorizon6" : folders.front(),
                          TextOf(root.filename())))
    return {};
  const std::vector<std::string> builds = SteamValues(app, "buildid");
  return builds.empty() ? "" : builds.front();
}

std::string ConfigBuild(const fs::path& root, StoreFiles& read) {
  const std::string text = ReadStoreFile(FindChild(root, kGameConfig), read);
  pugi::xml_document config;
  if (!config.load_buffer(text.data(), text.size())) return {};
  return config.document_element().child("Identity").attribute("Version").value();
}

}  // namespace

GameSearch FindGame(const SearchPlaces& places) {
  GameSearch search;
  std::set<fs::path> seen;
  const auto look = [&](const fs::path& folder, std::initializer_list<std::string_view> names) {
    fs::path expected = folder;
    for (const std::string_view name : names) expected /= name;
    if (search.install || !seen.insert(expected.make_preferred()).second) return;
    search.looked_at.push_back(expected);
    const std::optional<fs::path> found = FindBelow(folder, names);
    if (found && FindMedia(*found)) search.install = found;
  };
  for (const fs::path& steam : places.steam_folders) {
    std::vector<fs::path> libraries = {steam};
    for (const std::string_view folder : {"steamapps", "config"}) {
      const std::string file =
          ReadStoreFile(FindBelow(steam, {folder, "libraryfolders.vdf"}), search);
      for (const std::string& library : SteamValues(file, "path"))
        libraries.push_back(PathFromText(library));
    }
    for (const fs::path& library : libraries)
      look(library, {"steamapps", "common", "ForzaHorizon6"});
  }
  for (const fs::path& drive : places.drives)
    look(drive, {"XboxGames", "Forza Horizon 6", "Content"});
  return search;
}

Build FindBuild(const fs::path& root) {
  constexpr size_t kLongestName = 100;
  Build build;
  const fs::path named = AbsolutePath(root);
  const fs::path real = RealPath(named);
  build.name = SteamBuild(named, build);
  if (build.name.empty() && real != named) build.name = SteamBuild(real, build);
  if (build.name.empty()) build.name = ConfigBuild(named, build);
  build.name = SafeText(build.name.substr(0, kLongestName));
  return build;
}

}  // namespace ftprove
