#pragma once

#include "files/zip_writer.h"
#include "invariants/engine/catalogue.h"
#include "snapshots/index.h"

// A snapshot is a zip that stands in for an install: the files that `check` reads, and the names of
// all the others and of the entries of its zips, and the directories of its GeoChunk archives.
// docs/project-folder.md has the format.
namespace ftprove {

struct Snapshot {
  // It keeps the zip open. A file is unpacked when it is read.
  Listing listing;
  // A digest of all that it holds, as 16 hexadecimal digits.
  std::string id;
  std::vector<std::string> left_out;  // What could not be saved, each as "PATH: why".
};

// Makes a snapshot of an install whose listing has its other files. A file that cannot be read is
// saved as that, with the cause. The same files give the same bytes.
class SnapshotWriter {
 public:
  SnapshotWriter(const Catalogue& catalogue, const Listing& install, Workers& workers);

  // Takes those of a run on the same archives. It fails if one has changed since it was saved.
  absl::Status AddEntryDigests(const Inventory& inventory);

  std::vector<uint8_t> Finish() &&;

 private:
  SnapshotIndex index_;
  std::vector<PackedEntry> entries_;                      // Without the index and the digests.
  std::map<std::string, std::vector<uint64_t>> digests_;  // By the paths of the archives.
};

// Whether a zip is meant to be a snapshot, even if it is cut short.
bool IsSnapshot(const fs::path& path);

// An error gives the cause, and leaves naming the file to the caller.
absl::StatusOr<Snapshot> OpenSnapshot(std::unique_ptr<ByteSource> source);

}  // namespace ftprove
