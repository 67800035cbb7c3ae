#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "files/archive.h"

namespace ftprove {

// A file that some claim may need.
struct FoundFile {
  std::string path;  // As reports show it.
  std::string key;   // The same in lower case.
  // Where it lies among the others, in lower case. In an install that is its key. Otherwise it
  // starts with the number of the user's argument, and then the name that the argument ends with.
  std::string place;
  fs::path location = {};
  std::function<OpenedSource()> open = {};  // For a file that is not on disk.
  std::string problem = {};                 // Why it cannot be read, if that is known already.
  bool named = false;                       // The user named this very file.
  // In a snapshot: what stands in for an archive, and the digest of any other file.
  std::function<OpenedArchive()> open_archive = {};
  std::optional<uint64_t> digest = {};
  // Null unless the snapshot has them. See FileRecord.
  std::function<absl::StatusOr<std::vector<uint64_t>>()> entry_digests = {};
  // For an entry of an archive that the user named: `path` ends with a colon and this.
  std::string entry = {};

  OpenedSource Open() const;
  // Nothing if there is no telling.
  std::optional<uint64_t> Size() const;
};

// A file that no claim needs.
struct OtherFile {
  std::string path;
  uint64_t size = 0;
};

// Something that could not be entered, and so could hold any file.
struct HiddenPlace {
  std::string path;
  std::string place;
  std::string why;
};

// Of a file that an earlier release did not read.
inline constexpr std::string_view kOnlySizeInSnapshot = "the snapshot has only its size";

// HiddenPlace::why during an update.
inline constexpr std::string_view kBeingUpdated = "Steam has not finished updating it";

// The files of one run: of an install, or loose ones.
struct Listing {
  bool is_install = false;
  std::string build;
  bool update_unfinished = false;      // Then what Steam is updating is among the hidden places.
  std::vector<FoundFile> files;        // Sorted by place.
  std::vector<OtherFile> other_files;  // Only if the filter asks for them. Sorted by path.
  std::vector<HiddenPlace> hidden;
  // A link to a folder that is listed under another name: from its place to that one.
  std::map<std::string, std::string, std::less<>> aliases;
  std::vector<std::string> notes;

  // The real places that nothing may be written over or into: an install with all that its links
  // lead to, and the files outside those that were or will be read.
  std::vector<fs::path> install_places;
  std::vector<fs::path> input_files;

  // The file at `place`, or null. With null, MayHide() tells whether it is known not to be there.
  const FoundFile* Find(std::string_view place) const;
  bool MayHide(std::string_view place) const;
  bool HasOtherFile(std::string_view path) const;

  // Puts it in order, and gives files whose names differ only in letter case their problem. Which
  // of them the game would read is anyone's guess, so none is read.
  void Finish();
};

FoundFile MakeFoundFile(std::string_view path, std::string_view place);

// Parts of a path or place, in which / is the separator.
std::string_view FileName(std::string_view path);
std::string_view ParentOf(std::string_view path);
std::string JoinPath(std::string_view folder, std::string_view name);

struct MemoryFile {
  std::string path;
  Bytes contents;
};

// A listing of files in memory, which must outlive it.
Listing ListingOf(std::span<const MemoryFile> files, bool is_install);

}  // namespace ftprove
