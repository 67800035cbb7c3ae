#include "corpus_manifest/game.h"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <pugixml.hpp>

#include "corpus_manifest/corpus.h"
#include "corpus_manifest/safe_text.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

constexpr std::string_view kGameConfig = "MicrosoftGame.Config";

std::optional<fs::path> FindBelow(const fs::path& folder,
                                  std::initializer_list<std::string_view> names) {
  std::optional<fs::path> found = folder;
  for (const std::string_view name : names) {
    if (found) found = FindChild(*found, name);
  }
  return found;
}

// The values of `key` at any depth of one of Steam's text files. They are all quoted strings.
std::vector<std::string> SteamValues(const std::optional<fs::path>& file, std::string_view key) {
  std::vector<std::string> values;
  std::ifstream in(file.value_or(fs::path()));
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

std::string SteamBuild(const fs::path& root) {
  if (!EqualsIgnoringCase(TextOf(root.parent_path().filename()), "common")) return {};
  const std::optional<fs::path> app =
      FindChild(root.parent_path().parent_path(), "appmanifest_2483190.acf");
  // A copy of an older build that is kept beside the game is not what Steam's record is about.
  const std::vector<std::string> folders = SteamValues(app, "installdir");
  if (!EqualsIgnoringCase(folders.empty() ? "ForzaHorizon6" : folders.front(),
                          TextOf(root.filename())))
    return {};
  const std::vector<std::string> builds = SteamValues(app, "buildid");
  return builds.empty() ? "" : builds.front();
}

std::string ConfigBuild(const fs::path& root) {
  pugi::xml_document config;
  const std::optional<fs::path> file = FindChild(root, kGameConfig);
  if (!file || !config.load_file(file->c_str())) return {};
  return config.document_element().child("Identity").attribute("Version").value();
}

}  // namespace

GameSearch FindGame(const SearchPlaces& places) {
  GameSearch search;
  const auto look = [&](const fs::path& folder, std::initializer_list<std::string_view> names) {
    fs::path expected = folder;
    for (const std::string_view name : names) expected /= name;
    if (search.install || std::ranges::count(search.looked_at, expected.make_preferred()) > 0)
      return;
    search.looked_at.push_back(expected);
    const std::optional<fs::path> found = FindBelow(folder, names);
    if (found && FindMedia(*found)) search.install = found;
  };
  for (const fs::path& steam : places.steam_folders) {
    std::vector<fs::path> libraries = {steam};
    for (const std::string_view folder : {"steamapps", "config"}) {
      for (const std::string& library :
           SteamValues(FindBelow(steam, {folder, "libraryfolders.vdf"}), "path")) {
        libraries.push_back(PathFromText(library));
      }
    }
    for (const fs::path& library : libraries)
      look(library, {"steamapps", "common", "ForzaHorizon6"});
  }
  for (const fs::path& drive : places.drives)
    look(drive, {"XboxGames", "Forza Horizon 6", "Content"});
  return search;
}

std::string FindBuild(const fs::path& root) {
  std::error_code error;
  fs::path named = fs::absolute(root / ".", error).lexically_normal();
  if (!named.has_filename()) named = named.parent_path();
  std::string build = SteamBuild(named);
  if (build.empty()) build = SteamBuild(RealPath(named));
  if (build.empty()) build = ConfigBuild(named);
  return SafeText(build);
}

std::optional<fs::path> EnclosingInstall(const fs::path& path) {
  std::error_code error;
  // As named too, since a folder of the install may be a link to another disk.
  for (fs::path folder : {RealPath(path), fs::absolute(path, error).lexically_normal()}) {
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
      if (FindBelow(folder, {"media", "Tracks"}) || FindChild(folder, kGameConfig) ||
          FindBelow(folder, {"Content", kGameConfig}))
        return folder;
    }
  }
  return std::nullopt;
}

}  // namespace ftprove
