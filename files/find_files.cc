#include "files/find_files.h"

#include <absl/strings/str_format.h>

#include "base/safe_text.h"
#include "files/game.h"
#include "files/install_folder.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

// Steam may yet add, change or remove any file there, so nothing can be said to hold.
void MarkAsBeingUpdated(std::string_view path, std::string_view place, Listing& listing) {
  listing.hidden.push_back({SafeText(path), Lower(SafeText(place)), std::string(kBeingUpdated)});
  if (std::exchange(listing.update_unfinished, true)) return;
  listing.notes.emplace_back(
      "Steam is part way through an update, so these files are of no known build. Let it finish, "
      "and check again.");
}

Listing FindInstallFiles(const fs::path& media, const FileFilter& filter) {
  const fs::path root = AbsolutePath(media).parent_path();
  Build build = FindBuild(root);
  Listing listing;
  listing.is_install = true;
  listing.build = std::move(build.name);
  listing.notes = std::move(build.notes);
  listing.input_files = std::move(build.files);
  if (build.update_unfinished) MarkAsBeingUpdated("media", "media", listing);
  if (FindChild(root, "mediapc"))
    listing.notes.emplace_back(
        "There is a mediapc folder of mods beside media. It was not checked.");
  for (const fs::path& twin : FindChildren(root, "media")) {
    if (!IsSameFolder(twin, media)) {
      listing.hidden.push_back({SafeText(TextOf(twin.filename())), "media",
                                "it has the name of the media folder apart from letter case"});
    }
  }
  FolderWalk walk(filter, listing);
  walk.Enter({media, RealPath(media), "media", "media"});
  walk.FollowLinks();
  listing.install_places = walk.link_targets();
  listing.install_places.push_back(RealPath(media));
  listing.Finish();
  return listing;
}

// The folder above those that a file's path shows.
fs::path OuterFolder(const FoundFile& file) {
  fs::path outer = AbsolutePath(file.location).parent_path();
  for (auto depth = std::ranges::count(file.path, '/'); depth > 0; --depth)
    outer = outer.parent_path();
  return outer;
}

// Files from different places that would share a name get as many of their folders as it takes, and
// no more: a report should not give away where the user keeps them.
void TellApart(std::vector<FoundFile>& files) {
  for (bool grew = true; grew;) {
    grew = false;
    std::map<std::string, std::vector<FoundFile*>> by_key;
    for (FoundFile& file : files) by_key[file.key].push_back(&file);
    for (const auto& [key, namesakes] : by_key) {
      if (namesakes.size() == 1) continue;
      std::set<std::string> outer_folders;
      for (const FoundFile* file : namesakes)
        outer_folders.insert(Lower(TextOf(OuterFolder(*file))));
      if (outer_folders.size() == 1) continue;
      for (FoundFile* file : namesakes) {
        const fs::path name = OuterFolder(*file).filename();
        if (name.empty()) continue;
        file->path = JoinPath(SafeText(TextOf(name)), file->path);
        file->key = Lower(file->path);
        grew = true;
      }
    }
  }
}

absl::Status CheckLoosePath(const DiskEntry& entry, const FileFilter& filter) {
  const std::string shown = TextOf(entry.path);
  if (shown.empty()) return absl::InvalidArgumentError("a path is empty; is a variable not set?");
  if (!entry.exists() && !entry.linked)
    return absl::NotFoundError(shown + ": " + entry.error.message());
  if (FindMedia(entry.path))
    return absl::InvalidArgumentError(shown + " is an install: check it on its own");
  if (entry.is_folder() || filter.matches(TextOf(entry.path.filename()))) return absl::OkStatus();
  return absl::InvalidArgumentError(entry.exists() ? shown + " is not " + filter.description
                                                   : shown + ": " + entry.error.message());
}

void WalkLooseFolders(std::vector<FolderWalk::Folder> folders, const FileFilter& filter,
                      Listing& listing) {
  // A folder before those inside it, so that its tracks stay in one piece.
  std::ranges::stable_sort(folders, {}, &FolderWalk::Folder::real);
  FolderWalk walk(filter, listing);
  for (const FolderWalk::Folder& folder : folders) walk.Enter(folder);
  walk.FollowLinks();
  const auto in_an_install = [](const FolderWalk::Folder& folder) {
    return EnclosingInstall(folder.location).has_value();
  };
  if (!walk.link_targets().empty() && std::ranges::any_of(folders, in_an_install))
    listing.install_places = walk.link_targets();

  std::set<std::string_view> with_files;  // The numbers of the arguments.
  for (const FoundFile& file : listing.files)
    with_files.insert(std::string_view(file.place).substr(0, file.place.find('/')));
  for (const FolderWalk::Folder& folder : folders) {
    if (with_files.contains(ParentOf(folder.place)) ||
        listing.aliases.contains(Lower(SafeText(folder.place))))
      continue;
    listing.notes.push_back(absl::StrFormat("The folder %s has no file that was checked.",
                                            SafeText(FileName(folder.place))));
  }
}

// A file that was also found in a folder, or was named twice, is listed once.
void AddNamedFiles(std::vector<FoundFile> named, Listing& listing) {
  if (named.empty()) return;
  std::map<fs::path, size_t> indexes;
  for (size_t index = 0; index < listing.files.size(); ++index)
    indexes.emplace(RealPath(listing.files[index].location), index);
  for (FoundFile& file : named) {
    const auto [known, is_new] = indexes.emplace(RealPath(file.location), listing.files.size());
    if (is_new) listing.files.push_back(std::move(file));
    listing.files[known->second].named = true;
    listing.input_files.push_back(known->first);
  }
}

}  // namespace

absl::StatusOr<Listing> FindFiles(std::span<const fs::path> paths, const FileFilter& filter) {
  if (paths.size() == 1) {
    if (const std::optional<fs::path> media = FindMedia(paths[0]))
      return FindInstallFiles(*media, filter);
  }
  Listing listing;
  StoreFiles store;
  std::vector<FolderWalk::Folder> folders;
  std::vector<FoundFile> named;
  for (size_t number = 0; const fs::path& path : paths) {
    const DiskEntry entry = EntryAt(path);
    if (absl::Status status = CheckLoosePath(entry, filter); !status.ok()) return status;
    const std::string name = TextOf(AbsolutePath(path).filename());
    const std::string place = absl::StrFormat("%d/%s", number++, name);
    if (IsBeingUpdated(path, store)) MarkAsBeingUpdated(name, place, listing);
    if (entry.is_folder()) {
      folders.push_back({path, RealPath(path), "", place});
    } else {
      FoundFile& file = named.emplace_back(MakeFoundFile(name, place));
      file.location = path;
      file.problem = FileProblem(entry);
    }
  }
  std::ranges::move(store.notes, std::back_inserter(listing.notes));
  listing.input_files = std::move(store.files);
  WalkLooseFolders(std::move(folders), filter, listing);
  AddNamedFiles(std::move(named), listing);
  if (paths.size() > 1) TellApart(listing.files);
  listing.Finish();
  return listing;
}

}  // namespace ftprove
