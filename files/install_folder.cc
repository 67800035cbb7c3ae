#include "files/install_folder.h"

#include "files/disk.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

template <class Test>
std::vector<fs::path> ChildrenThat(const fs::path& folder, Test test) {
  std::vector<fs::path> found;
  for (const DiskEntry& entry : ListFolder(folder).entries) {
    if (test(entry.path)) found.push_back(entry.path);
  }
  std::ranges::sort(found);
  return found;
}

bool HasGameData(const fs::path& folder) {
  if (FindChild(folder, kGameConfig) || FindChild(folder, "forzahorizon6.exe")) return true;
  const std::optional<fs::path> media = FindChild(folder, "media");
  if (!media) return false;
  if (FindBelow(*media, {"TimeOfDay", "TimeOfDay.ppr"}) || FindBelow(*media, {"Stripped", "gs"}))
    return true;
  const std::optional<fs::path> tracks = FindChild(*media, "Tracks");
  const auto is_track = [](const fs::path& each) {
    return FindChild(each, "Ribbon_00").has_value();
  };
  return tracks && !ChildrenThat(*tracks, is_track).empty();
}

}  // namespace

std::vector<fs::path> FindChildren(const fs::path& folder, std::string_view name) {
  return ChildrenThat(folder, [name](const fs::path& child) {
    return EqualsIgnoringCase(TextOf(child.filename()), name);
  });
}

std::optional<fs::path> FindChild(const fs::path& folder, std::string_view name) {
  if (fs::path exact = folder / PathFromText(name); EntryAt(exact).exists()) return exact;
  std::vector<fs::path> found = FindChildren(folder, name);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::optional<fs::path> FindBelow(const fs::path& folder,
                                  std::initializer_list<std::string_view> names) {
  std::optional<fs::path> found = folder;
  for (const std::string_view name : names) {
    if (found) found = FindChild(*found, name);
  }
  return found;
}

std::optional<fs::path> FindMedia(const fs::path& folder) {
  if (!EntryAt(folder).is_folder()) return std::nullopt;
  const std::optional<fs::path> content = FindChild(folder, "Content");
  for (const fs::path& parent : {folder, content.value_or(folder)}) {
    std::optional<fs::path> media = FindChild(parent, "media");
    if (media && EntryAt(*media).is_folder()) return media;
  }
  for (const fs::path& itself : {AbsolutePath(folder), RealPath(folder)}) {
    if (EqualsIgnoringCase(TextOf(itself.filename()), "media")) return itself;
  }
  return std::nullopt;
}

std::optional<fs::path> EnclosingInstall(const fs::path& path) {
  // As named too, since a folder of the install may be a link to another disk.
  for (fs::path folder : {RealPath(path), AbsolutePath(path)}) {
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
      const std::optional<fs::path> content = FindChild(folder, "Content");
      if (HasGameData(folder) || (content && FindChild(*content, kGameConfig))) return folder;
    }
  }
  return std::nullopt;
}

}  // namespace ftprove
