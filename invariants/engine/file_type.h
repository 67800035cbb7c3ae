#pragma once

#include <vector>

#include "files/listing.h"
#include "readers/core/format.h"

namespace ftprove {

struct Claim;
struct FileType;
class FindingLog;
struct Item;
class RecordLabels;
struct Role;

// How a kind of file belongs to a track. It has no meaning elsewhere, and stays in memory for as
// long as its track is checked.
struct Companion {
  // The files that a track must have of it, given the names of those in the track's folder.
  std::vector<std::string> (*file_names)(std::span<const std::string_view> present);
  std::string_view entry = {};  // If it is not those files, but this entry in each of them.
  // Its reader overwrites the bytes, keeps nothing of them, and takes much memory for a while. So
  // it is read before the rest of its track.
  bool parsed_in_place = false;
  // A companion with as many files, without which this one is not whole. `pair` gets the items of
  // the two in step, and gives them a problem if they do not fit. One of the two types sets it.
  const FileType* partner = nullptr;
  void (*pair)(Item& own, Item& other) = nullptr;
};

// For an archive that holds no names: the companions that have them.
struct ArchiveIndex {
  std::span<const FileType* const> types;
  // Of the file of each of those types, which lies beside the archive.
  std::vector<std::string> (*file_names)(std::string_view archive_name);
  // Gives the archive content with names, or else its `index_problem`. All of them are loaded.
  void (*apply)(Item& archive, std::span<Item* const> index);
};

// Which entries of a type of archive are items of some other type.
struct EntryOf {
  const FileType* archive;
  // Null for the archive's common type, of which every entry is an item as well. That item's
  // content is the Archive. It is loaded if the entry was opened, and whole if it unpacked. Its
  // bytes may be only the first kCommonStartSize.
  bool (*is_one)(const Archive& archive, size_t entry) = nullptr;
  bool only_if_named = false;  // An archive that is only found in a folder stays shut.

  bool IsOpened(const FoundFile& file) const { return file.named || !only_if_named; }
};

inline constexpr size_t kCommonStartSize = 4;

// All that the engine knows about a kind of file. Names compare without regard to letter case.
struct FileType {
  std::string_view name;  // For messages. Unless `matches` is set, the extension of its files.
  bool (*matches)(std::string_view file_name) = nullptr;
  std::vector<Claim> (*claims)() = nullptr;

  // Runs the reader on the item's bytes, and keeps the content. It may give the item a problem that
  // the reader's log does not show. Null for an archive and its common type.
  void (*read)(Item& item) = nullptr;
  uint64_t max_size = kMaxFileSize;

  // Its walk, if it has one, and the role of the files that have one of that walk's sections.
  const Format* format = nullptr;
  const Role& (*role_with_section)(std::string_view section) = nullptr;
  // For a loaded item whose records have more to go by than the keys of their lists.
  std::unique_ptr<RecordLabels> (*labels)(const Item& item, const Listing& listing) = nullptr;

  // For an archive, whose content is the Archive. It is one row of the inventory.
  OpenedArchive (*open)(std::unique_ptr<ByteSource> source, FindingLog& log) = nullptr;
  const ArchiveIndex* index = nullptr;
  std::span<const EntryOf> entry_of = {};

  const Companion* companion = nullptr;
  // In an install, no claim is about it without --deep. For a companion, that goes for any folder.
  bool is_deep = false;

  bool is_parsed_in_place() const { return companion != nullptr && companion->parsed_in_place; }

  // Null if no entry of such an archive is of this type. With a file, also if that stays shut.
  const EntryOf* AsEntryOf(const FileType& archive, const FoundFile* file = nullptr) const {
    const auto found = std::ranges::find(entry_of, &archive, &EntryOf::archive);
    return found != entry_of.end() && (file == nullptr || found->IsOpened(*file)) ? &*found
                                                                                  : nullptr;
  }

  std::vector<std::string> IndexNames(std::string_view path) const {
    return index != nullptr ? index->file_names(FileName(path)) : std::vector<std::string>();
  }
};

}  // namespace ftprove
