#pragma once

#include <absl/container/flat_hash_map.h>

#include <set>

#include "files/disk.h"
#include "files/listing.h"

namespace ftprove {

// The files that a run is after.
struct FileFilter {
  std::function<bool(std::string_view name)> matches;
  std::string description;    // "a .pvs or .zip file", for the refusal of another.
  bool lists_others = false;  // Whether the rest go into Listing::other_files.
};

// Adds folders to a listing. Each real folder is entered once, and links wait until every folder
// that can be reached without them has its name. Whatever cannot be entered goes into
// Listing::hidden.
class FolderWalk {
 public:
  static constexpr size_t kDeepest = 100;

  struct Folder {
    fs::path location;
    fs::path real;
    std::string path;  // What the paths and places of its files start with.
    std::string place;
    size_t depth = 0;
  };

  // Both must outlive it.
  FolderWalk(const FileFilter& filter, Listing& listing) : filter_(filter), listing_(listing) {}

  void Enter(const Folder& folder);
  // Call it once, after the last Enter().
  void FollowLinks();

  // The real place of every link that was met, be it to a folder, a file or nothing.
  const std::vector<fs::path>& link_targets() const { return link_targets_; }

 private:
  // A folder comes before those inside it, so that they are named through it.
  struct OuterFirst {
    bool operator()(const Folder& a, const Folder& b) const {
      return std::tie(a.real, a.place, a.path) < std::tie(b.real, b.place, b.path);
    }
  };

  void AddEntry(const Folder& parent, const DiskEntry& entry);
  bool LeadsAbove(const Folder& parent, const fs::path& target) const;
  void Hide(const Folder& folder, std::string why);

  const FileFilter& filter_;
  Listing& listing_;
  absl::flat_hash_map<fs::path::string_type, std::string>
      places_;      // Of real folders, once entered.
  fs::path start_;  // The real place of the last folder that the caller gave.
  std::set<Folder, OuterFirst> links_;
  std::vector<fs::path> link_targets_;
};

// Why an entry of a folder cannot be read as a file. Empty if it can.
std::string FileProblem(const DiskEntry& entry);

}  // namespace ftprove
