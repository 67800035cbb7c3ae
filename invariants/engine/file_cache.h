#pragma once

#include <list>

#include "invariants/engine/indexed_archive.h"
#include "invariants/engine/plan.h"

// Reads files when they are asked for. That is for SQL, which chooses its files as it runs.
namespace ftprove {

// A file in memory. Any number of threads may use it.
class OpenFile {
 public:
  explicit OpenFile(std::vector<Item> items);

  const Item& item() const { return items_.front(); }
  std::span<const Item> items() const { return items_; }  // It, and then its partner if it has one.
  uint64_t size() const;                                  // Of them all.
  // What it counts for among the files that stay open.
  uint64_t weight() const;

  // What `make` gives, which runs once for each `key`. It lasts as long as the file is open.
  template <class T>
  const T& Derived(const void* key, absl::FunctionRef<std::unique_ptr<T>()> make) const {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const void>& kept = derived_[key];
    if (!kept) kept = make();
    return *static_cast<const T*>(kept.get());
  }

 private:
  std::vector<Item> items_;
  mutable std::mutex mutex_;
  mutable std::map<const void*, std::shared_ptr<const void>> derived_;
};

// A file that can be asked for.
struct OfferedFile {
  PlannedItem planned;
  std::string name;  // As Item::name().
  const TrackFolder* track = nullptr;
  std::optional<PlannedItem> partner = {};
  size_t number = 0;                 // Among the files of its type.
  const Archive* archive = nullptr;  // If it is one of the many entries of that.
  size_t entry_index = 0;
};

// Keeps the files that were used last open, up to a total size.
class RecentFiles {
 public:
  explicit RecentFiles(uint64_t most_bytes) : most_bytes_(most_bytes) {}

  // Null if it is not among them.
  const std::shared_ptr<const OpenFile>* Use(const OfferedFile& file);
  void Add(const OfferedFile& file, std::shared_ptr<const OpenFile> open);

 private:
  using Order = std::list<std::pair<const OfferedFile*, std::shared_ptr<const OpenFile>>>;

  uint64_t most_bytes_;
  uint64_t bytes_ = 0;
  Order order_;  // The oldest first.
  absl::flat_hash_map<const OfferedFile*, Order::iterator> places_;
};

// The files of a listing, shared by the queries of a run. Any number of threads may use it.
class FileCache {
 public:
  struct Options {
    Assumptions assumed = {};
    Workers* workers = nullptr;  // To load large files with. Only if one thread uses the cache.
    std::function<void(const Item&)> on_read = {};
    bool digests = false;                       // As in ItemReading.
    uint64_t most_bytes = uint64_t{256} << 20;  // Of the files that stay open while not in use.
    bool entries = true;                        // Whether to offer those of archives.
  };

  FileCache(const Catalogue& catalogue, const Listing& listing, Options options);

  const Listing& listing() const { return listing_; }
  bool offers_entries() const { return options_.entries; }
  uint64_t most_bytes() const { return options_.most_bytes; }

  // In the order of their places. For a type that archives hold, the first call opens those.
  std::span<const OfferedFile> FilesOf(const FileType& type) const { return Ready(type).files; }
  // Null if there is none.
  const OfferedFile* Find(std::string_view name, const FileType& type) const;
  const OfferedFile* Find(std::string_view name) const;
  // Where there may be more files of the type: each place, with why it could not be looked into.
  std::vector<std::string> PlacesHiding(const FileType& type) const;

  std::shared_ptr<const OpenFile> Open(const OfferedFile& file);

 private:
  struct Slot {
    std::mutex mutex;
    std::weak_ptr<const OpenFile> open;
  };

  struct OfType {
    std::once_flag readied;
    std::vector<OfferedFile> files;
    absl::flat_hash_map<std::string_view, const OfferedFile*> by_name;
    std::vector<Slot> slots;  // Of each file.
    std::deque<IndexedArchive> archives;
    std::vector<std::string> unread_archives;
  };

  void Offer(std::span<const PlannedItem> items, const TrackFolder* track);
  void OfferEntries(const FileType& type, const EntryOf& entry_of, OfType& own) const;
  OfType& Ready(const FileType& type) const;
  Item Read(const PlannedItem& planned, const OfferedFile& file) const;

  const Catalogue& catalogue_;
  const Listing& listing_;
  Options options_;
  Plan plan_;
  mutable std::map<const FileType*, OfType> by_type_;  // Has every type.
  std::mutex recent_mutex_;
  RecentFiles recent_;
};

}  // namespace ftprove
