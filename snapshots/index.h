#pragma once

#include "files/listing.h"

// The entry of a snapshot that says what is in it.
namespace ftprove {

inline constexpr std::string_view kIndexName = "ftprove-snapshot.json";
// The names of the entries of all zips, each followed by a zero byte.
inline constexpr std::string_view kEntryNamesName = "zip-entry-names";

inline constexpr uint64_t kMaxIndexSize = uint64_t{64} << 20;
inline constexpr uint64_t kMaxEntryNamesSize = uint64_t{512} << 20;
inline constexpr uint64_t kMaxDigestsSize = uint64_t{128} << 20;  // Of one archive.

struct SavedFile {
  std::string path;  // Or for an entry of a zip, its name.
  std::optional<uint64_t> size = {};
  uint64_t digest = 0;
  std::string problem = {};  // Why it is not in the snapshot.
};

// Its digest means nothing, and its problem is why it could not be listed.
struct SavedArchive : SavedFile {
  uint64_t names_size = 0;              // Its share of kEntryNamesName.
  std::vector<SavedFile> entries = {};  // Those that `check` reads.

  // In the snapshot.
  std::string NameOf(const SavedFile& entry) const { return "entries/" + path + "/" + entry.path; }
};

// An archive of which the start is saved. Its digest is of that start.
struct SavedDirectory : SavedFile {
  uint64_t head_size = 0;
  std::optional<uint64_t> digest_of_digests = {};  // If those of its entries are saved.

  // In the snapshot.
  std::string head_name() const { return "directories/" + path; }
  std::string digests_name() const { return "digests/" + path; }
};

struct SnapshotIndex {
  Listing install;  // Without `files`.
  std::vector<SavedFile> files;
  std::vector<SavedArchive> archives;
  uint64_t entry_names_digest = 0;
  std::vector<SavedDirectory> directories = {};
};

std::string IndexToJson(const SnapshotIndex& index);
absl::StatusOr<SnapshotIndex> IndexFromJson(std::string_view text);

}  // namespace ftprove
