#include "changes/file_changes.h"

#include "readers/core/sink.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

// Calls `visit(old or null, new or null)` for each key of either list, in the order of the keys.
template <class T, class Key, class Visit>
void ForEachPair(const std::vector<T>& older, const std::vector<T>& newer, Key key, Visit visit) {
  std::map<std::string, std::pair<const T*, const T*>> pairs;
  for (const T& each : older) pairs[key(each)].first = &each;
  for (const T& each : newer) pairs[key(each)].second = &each;
  for (const auto& [name, pair] : pairs) visit(pair.first, pair.second);
}

template <class T>
SizeChange Sizes(std::string T::* name, const T* older, const T* newer) {
  SizeChange change;
  if (older != nullptr) change = {older->*name, older->size, {}};
  if (newer != nullptr) change = {newer->*name, change.old_size, newer->size};
  return change;
}

class UnreadPlaces {
 public:
  explicit UnreadPlaces(const Inventory& inventory) {
    for (const std::string& path : inventory.unread) keys_.insert(Lower(path));
  }

  bool Cover(std::string_view path) const {
    const std::string key = Lower(path);
    for (size_t end = key.size(); end != std::string::npos && end > 0;
         end = key.rfind('/', end - 1)) {
      if (keys_.contains(std::string_view(key).substr(0, end))) return true;
    }
    return keys_.contains(".");
  }

 private:
  std::set<std::string, std::less<>> keys_;
};

bool HasAllSections(const FileRecord& file) {
  if (file.stopped || file.sections.empty()) return false;
  // A saved record need not say that its reader stopped.
  uint64_t size = 0;
  for (const SectionRecord& section : file.sections) size += section.size;
  return size == file.size && file.sections.back().name != kUndescribedSection;
}

std::vector<SizeChange> CompareSections(const FileRecord& older, const FileRecord& newer) {
  std::multimap<uint64_t, SizeChange> by_offset;
  ForEachPair(
      older.sections, newer.sections, [](const SectionRecord& section) { return section.name; },
      [&](const SectionRecord* a, const SectionRecord* b) {
        if (a != nullptr && b != nullptr && a->size == b->size && a->digest == b->digest) return;
        const bool is_surplus = (a != nullptr ? a : b)->name == kSurplusSection;
        if (!is_surplus &&
            ((a == nullptr && !HasAllSections(older)) || (b == nullptr && !HasAllSections(newer))))
          return;
        by_offset.emplace(b != nullptr ? b->offset : UINT64_MAX, Sizes(&SectionRecord::name, a, b));
      });
  std::vector<SizeChange> changes;
  for (auto& [offset, change] : by_offset) changes.push_back(std::move(change));
  return changes;
}

std::string KeyOfFile(const FileRecord& file) { return Lower(file.path); }

void AddFileChanges(const std::vector<FileRecord>& older, const std::vector<FileRecord>& newer,
                    std::vector<FileChange>& changes) {
  ForEachPair(older, newer, KeyOfFile, [&](const FileRecord* a, const FileRecord* b) {
    const bool both = a != nullptr && b != nullptr;
    const bool hashed = both && a->digest && b->digest;
    if (both && a->size == b->size && (!hashed || a->digest == b->digest)) return;
    FileChange& change = changes.emplace_back(FileChange{Sizes(&FileRecord::path, a, b), {}});
    if (!hashed || (a->sections.empty() && b->sections.empty())) return;
    change.sections = CompareSections(*a, *b);
    change.partly_compared = !HasAllSections(*a) || !HasAllSections(*b);
  });
}

}  // namespace

std::vector<FileChange> CompareFiles(const Inventory& older, const Inventory& newer) {
  const UnreadPlaces old_unread(older);
  const UnreadPlaces new_unread(newer);
  std::vector<FileChange> changes;
  AddFileChanges(older.files, newer.files, changes);
  if (older.archives && newer.archives) AddFileChanges(*older.archives, *newer.archives, changes);
  if (older.deep_archives && newer.deep_archives)
    AddFileChanges(*older.deep_archives, *newer.deep_archives, changes);
  std::erase_if(changes, [&](const FileChange& file) {
    return (!file.old_size && old_unread.Cover(file.name)) ||
           (!file.new_size && new_unread.Cover(file.name));
  });
  return changes;
}

PathSet SameFiles(const Inventory& older, const Inventory& newer) {
  PathSet same;
  ForEachPair(older.files, newer.files, KeyOfFile, [&](const FileRecord* a, const FileRecord* b) {
    if (a != nullptr && b != nullptr && a->digest && a->digest == b->digest) same.insert(b->path);
  });
  return same;
}

}  // namespace ftprove
