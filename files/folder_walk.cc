#include "files/folder_walk.h"

#include <absl/strings/str_format.h>

#include "base/safe_text.h"
#include "readers/core/text.h"

namespace ftprove {

void FolderWalk::Enter(const Folder& folder) {
  const std::string place = Lower(SafeText(folder.place));
  if (const auto known = places_.find(folder.real.native()); known != places_.end()) {
    if (known->second != place) listing_.aliases.emplace(place, known->second);
    return;
  }
  // Windows cannot always tell where a link leads, so this is also what ends a loop there.
  if (folder.depth > kDeepest)
    return Hide(folder, absl::StrFormat("it lies past the limit of %d folders deep", kDeepest));
  places_.emplace(folder.real.native(), place);
  if (folder.depth == 0) start_ = folder.real;
  const FolderContents contents = ListFolder(folder.location);
  for (const DiskEntry& entry : contents.entries) AddEntry(folder, entry);
  if (contents.error) Hide(folder, "the folder cannot be listed: " + contents.error.message());
}

void FolderWalk::FollowLinks() {
  while (!links_.empty()) Enter(links_.extract(links_.begin()).value());
}

void FolderWalk::AddEntry(const Folder& parent, const DiskEntry& entry) {
  const fs::path own_name = entry.path.filename();
  const std::string name = TextOf(own_name);
  const bool wanted = filter_.matches(name);
  const bool linked = entry.linked;
  if (linked) link_targets_.push_back(RealPath(entry.path));
  if (wanted) {
    FoundFile& file = listing_.files.emplace_back(
        MakeFoundFile(JoinPath(parent.path, name), JoinPath(parent.place, name)));
    file.location = entry.path;
    file.problem = FileProblem(entry);
    if (linked) listing_.input_files.push_back(link_targets_.back());
  } else if (filter_.lists_others && entry.exists() && !entry.is_folder()) {
    listing_.other_files.push_back(
        {SafeText(JoinPath(parent.path, name)), SizeOfFile(entry.path).value_or(0)});
  }
  if (!entry.is_folder() && (wanted || entry.exists())) return;

  Folder folder{entry.path, linked ? link_targets_.back() : parent.real / own_name,
                JoinPath(parent.path, name), JoinPath(parent.place, name), parent.depth + 1};
  if (!entry.is_folder()) {
    Hide(folder, (linked ? "the link cannot be followed: " : "it cannot be opened: ") +
                     entry.error.message());
  } else if (!linked) {
    Enter(folder);
  } else if (LeadsAbove(parent, folder.real)) {
    // It is a loop, and what else lies up there is not part of what was asked for.
    listing_.notes.push_back(SafeText(folder.path) +
                             " is a link to a folder above it. It was not followed.");
  } else {
    links_.insert(std::move(folder));
  }
}

bool FolderWalk::LeadsAbove(const Folder& parent, const fs::path& target) const {
  return !places_.contains(target.native()) &&
         (IsInside(parent.real, target) || IsInside(start_, target));
}

void FolderWalk::Hide(const Folder& folder, std::string why) {
  listing_.hidden.push_back({folder.path.empty() ? "." : SafeText(folder.path),
                             Lower(SafeText(folder.place)), std::move(why)});
}

std::string FileProblem(const DiskEntry& entry) {
  if (entry.kind == DiskEntry::Kind::kFile) return {};
  const absl::Status why =
      entry.exists() ? NotARegularFile(entry.is_folder()) : CannotRead(entry.error);
  return std::string(why.message());
}

}  // namespace ftprove
