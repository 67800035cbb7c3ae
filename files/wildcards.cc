#include "files/wildcards.h"

#include <absl/strings/str_format.h>

#include "base/matching.h"
#include "files/disk.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

bool HasWildcards(const fs::path& path) {
  const std::string text = TextOf(path);
  // Windows has \\?\ as a prefix, and what is left of it as a parent.
  return text.find_first_of("*?", text.starts_with(R"(\\?)") ? 3 : 0) != std::string::npos;
}

absl::Status AddMatches(const fs::path& folder, const fs::path& name,
                        std::vector<fs::path>& matches) {
  const DiskEntry parent = EntryAt(folder.empty() ? "." : folder);
  if (parent.exists() && !parent.is_folder()) return absl::OkStatus();
  const FolderContents contents = ListFolder(parent.path);
  const bool is_absent = !parent.linked && parent.error == std::errc::no_such_file_or_directory;
  if (contents.error && !is_absent) {
    return absl::UnavailableError(absl::StrFormat("%s: the folder cannot be listed: %s",
                                                  TextOf(parent.path), contents.error.message()));
  }
  const std::string glob = Lower(TextOf(name));
  for (const DiskEntry& entry : contents.entries) {
    if (MatchesGlob(glob, Lower(TextOf(entry.path.filename()))))
      matches.push_back(folder / entry.path.filename());
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<fs::path>> MatchesOf(const fs::path& pattern) {
  // A root such as ?:\ is its own parent, and no folder lists it.
  if (!HasWildcards(pattern) || !pattern.has_relative_path()) return std::vector{pattern};
  absl::StatusOr<std::vector<fs::path>> folders = MatchesOf(pattern.parent_path());
  if (!folders.ok()) return folders;
  const fs::path name = pattern.filename();
  std::vector<fs::path> matches;
  for (const fs::path& folder : *folders) {
    if (name.empty() || name == "." || name == "..") {
      if (EntryAt(folder).is_folder()) matches.push_back(folder / name);
    } else if (absl::Status status = AddMatches(folder, name, matches); !status.ok()) {
      return status;
    }
  }
  return matches;
}

}  // namespace

absl::StatusOr<std::vector<fs::path>> ExpandWildcards(const fs::path& pattern) {
  absl::StatusOr<std::vector<fs::path>> matches = MatchesOf(pattern);
  if (!matches.ok()) return matches;
  if (matches->empty()) return absl::NotFoundError(TextOf(pattern) + ": nothing matches it");
  std::ranges::sort(*matches);
  return matches;
}

}  // namespace ftprove
