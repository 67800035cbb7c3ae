#pragma once

#include <atomic>

#include "invariants/engine/entry_stream.h"
#include "invariants/engine/file_cache.h"

namespace ftprove {

// What became of one file of the listing.
struct FileOutcome {
  std::optional<FileRecord> record;    // Nothing unless it was opened.
  bool was_read = false;               // Its bytes were loaded.
  bool concerned = false;              // Whether some claim was about it, or may have been.
  bool undescribed = false;            // It has a version whose layout nobody knows.
  const LayoutFile* layout = nullptr;  // That it was read under.
  bool may_have_new_layout = false;    // As Item::MayHaveNewLayout().
  uint64_t shut_entries = 0;           // Of a loose archive: those that a claim could be about.
};

// Takes the items of a plan through memory and through the claims. One track or large file is in
// memory at a time, and beside it one small file for each worker. The claims that choose their
// own files come last.
class Stream {
 public:
  struct Options {
    const Assumptions& assumed;
    bool digests;
    const Progress& progress;  // In files.
    const Progress& entry_progress;
    std::optional<Item>* keep;
  };

  Stream(const Catalogue& catalogue, RunState& run, Options options)
      : catalogue_(catalogue), run_(run), options_(options), outcomes_(run.listing.files.size()) {}

  // Returns an outcome for each file of the listing.
  std::vector<FileOutcome> Run(const Plan& plan) &&;

 private:
  // Runs `first` and then the large items, one after another, beside the small items.
  void StreamBeside(absl::FunctionRef<void()> first, std::span<const PlannedItem> items);
  void StreamItem(const PlannedItem& planned);
  // Of those items that are archives with entries to read.
  std::vector<std::pair<const Item*, EntriesOutcome>> TakeEntries(std::span<const Item> items);
  void RecordEntries(std::vector<std::pair<const Item*, EntriesOutcome>> outcomes);
  void CountShutEntries(const Item& archive);
  void PrepareForEntries(const Track& track);
  void CheckTrack(const PlannedTrack& track);
  void Read(const PlannedItem& planned, Item& item);
  void CheckItems(std::span<Item> items, const TrackFolder* track, bool spread);
  void RunClaimsThatChooseFiles();
  void CheckChosenFiles(ClaimRun& claim, FileCache& cache);
  Item MakeItem(const FoundFile& file, const FileType& type, Item::Tie tie) const;
  FileOutcome* OutcomeOf(const Item& item);

  Buffer TakeBuffer();
  void GiveBack(Item& item);

  const Catalogue& catalogue_;
  RunState& run_;
  Options options_;
  std::vector<FileOutcome> outcomes_;
  size_t total_ = 0;
  std::atomic<size_t> done_ = 0;
  std::mutex buffers_mutex_;
  std::vector<Buffer> buffers_;  // Of small items that are done: one for each worker at most.
};

}  // namespace ftprove
