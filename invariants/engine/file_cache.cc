#include "invariants/engine/file_cache.h"

#include "base/safe_text.h"
#include "invariants/engine/companions.h"

namespace ftprove {

OpenFile::OpenFile(std::vector<Item> items) : items_(std::move(items)) {}

uint64_t OpenFile::size() const {
  uint64_t size = 0;
  for (const Item& each : items_) size += each.loaded() ? each.size.value_or(0) : 0;
  return size;
}

uint64_t OpenFile::weight() const {
  // An entry is quick to read again, and what is derived from it outweighs its few bytes.
  constexpr uint64_t kOverhead = 16 << 10;
  return item().tie == Item::Tie::kInTrackArchive ? 8 * (size() + kOverhead) : size();
}

const std::shared_ptr<const OpenFile>* RecentFiles::Use(const OfferedFile& file) {
  const auto place = places_.find(&file);
  if (place == places_.end()) return nullptr;
  order_.splice(order_.end(), order_, place->second);
  return &place->second->second;
}

void RecentFiles::Add(const OfferedFile& file, std::shared_ptr<const OpenFile> open) {
  bytes_ += open->weight();
  places_[&file] = order_.emplace(order_.end(), &file, std::move(open));
  while (bytes_ > most_bytes_ && order_.size() > 1) {
    bytes_ -= order_.front().second->weight();
    places_.erase(order_.front().first);
    order_.pop_front();
  }
}

FileCache::FileCache(const Catalogue& catalogue, const Listing& listing, Options options)
    : catalogue_(catalogue),
      listing_(listing),
      options_(std::move(options)),
      plan_(PlanEveryFile(catalogue, listing, options_.assumed)),
      recent_(options_.most_bytes) {
  for (const FileType* type : catalogue.types()) by_type_[type];
  for (const PlannedTrack& track : plan_.tracks) {
    Offer(track.staying, &track.folder);
    Offer(track.below, &track.folder);
  }
  Offer(plan_.others, nullptr);
}

void FileCache::Offer(std::span<const PlannedItem> items, const TrackFolder* track) {
  std::map<const FileType*, std::vector<PlannedItem>> by_type;
  for (const PlannedItem& planned : items) by_type[planned.type].push_back(planned);
  for (const auto& [type, own] : by_type) {
    const FileType* partner = type->companion != nullptr ? type->companion->partner : nullptr;
    for (size_t index = 0; index < own.size(); ++index) {
      OfferedFile& file = by_type_.at(type).files.emplace_back(
          OfferedFile{own[index], NameWithEntry(own[index].file->path, own[index].entry), track});
      if (partner != nullptr) file.partner = by_type.at(partner).at(index);
    }
  }
}

void FileCache::OfferEntries(const FileType& type, const EntryOf& entry_of, OfType& own) const {
  std::string name;
  for (const OfferedFile& file : FilesOf(*entry_of.archive)) {
    if (!entry_of.IsOpened(*file.planned.file)) continue;
    const Item::Tie tie = file.track != nullptr ? Item::Tie::kInTrackArchive : Item::Tie::kNone;
    const IndexedArchive& indexed =
        own.archives.emplace_back(catalogue_, listing_, *file.planned.file);
    const std::string why = indexed.item().WhyEntriesUnreadable();
    if (!why.empty()) own.unread_archives.push_back(file.name + ": " + why);
    const size_t before = own.files.size();
    for (size_t entry = 0; why.empty() && entry < indexed.archive().names().size(); ++entry) {
      if (!entry_of.is_one(indexed.archive(), entry)) continue;
      indexed.archive().SpellName(entry, name);
      own.files.push_back({.planned = {file.planned.file, &type, tie},
                           .name = NameWithEntry(file.name, SafeText(name)),
                           .track = file.track,
                           .archive = &indexed.archive(),
                           .entry_index = entry});
    }
    if (own.files.size() == before) own.archives.pop_back();
  }
}

FileCache::OfType& FileCache::Ready(const FileType& type) const {
  OfType& own = by_type_.at(&type);
  std::call_once(own.readied, [&] {
    std::ranges::sort(own.files, {}, [](const OfferedFile& file) {
      return std::tie(file.planned.file->place, file.name);
    });
    for (const EntryOf& entry_of : type.entry_of) {
      if (options_.entries && entry_of.is_one != nullptr) OfferEntries(type, entry_of, own);
    }
    own.slots = std::vector<Slot>(own.files.size());
    for (size_t number = 0; OfferedFile& file : own.files) {
      file.number = number++;
      own.by_name.emplace(file.name, &file);
    }
  });
  return own;
}

const OfferedFile* FileCache::Find(std::string_view name, const FileType& type) const {
  const OfType& own = Ready(type);
  const auto found = own.by_name.find(name);
  return found != own.by_name.end() ? found->second : nullptr;
}

const OfferedFile* FileCache::Find(std::string_view name) const {
  // The types that archives hold come last, so that none is opened for nothing.
  for (const bool is_held : {false, true}) {
    for (const FileType* type : catalogue_.types()) {
      if (type->entry_of.empty() == is_held) continue;
      if (const OfferedFile* file = Find(name, *type)) return file;
    }
  }
  return nullptr;
}

std::vector<std::string> FileCache::PlacesHiding(const FileType& type) const {
  std::vector<std::string> places = Ready(type).unread_archives;
  for (const HiddenPlace& hidden : listing_.hidden)
    places.push_back(hidden.path + ": " + hidden.why);
  for (const PlannedTrack& track : plan_.tracks) {
    // There is no telling what these would be called.
    for (const FoundFile& missing : track.folder.missing) {
      if (catalogue_.TypeOfFile(missing.key) == &type)
        places.push_back(missing.path + ": " + missing.problem);
    }
    const bool is_of_track =
        type.companion != nullptr || (options_.entries && !type.entry_of.empty());
    if (is_of_track && !track.folder.problem.empty())
      places.push_back(std::string(track.folder.shown_path()) + ": " + track.folder.problem);
  }
  return places;
}

std::shared_ptr<const OpenFile> FileCache::Open(const OfferedFile& file) {
  Slot& slot = by_type_.at(file.planned.type).slots[file.number];
  const std::lock_guard lock(slot.mutex);
  std::shared_ptr<const OpenFile> open = slot.open.lock();
  if (!open) {
    std::vector<Item> items;
    items.push_back(Read(file.planned, file));
    if (file.partner) items.push_back(Read(*file.partner, file));
    PairCompanions(items);
    if (options_.on_read) std::ranges::for_each(items, options_.on_read);
    slot.open = open = std::make_shared<const OpenFile>(std::move(items));
  }
  const std::lock_guard recent_lock(recent_mutex_);
  if (recent_.Use(file) == nullptr) recent_.Add(file, open);
  return open;
}

Item FileCache::Read(const PlannedItem& planned, const OfferedFile& file) const {
  Item item{planned.file, planned.type, {}, FindingLog(1), planned.tie, std::string(planned.entry)};
  item.Assume(options_.assumed);
  if (file.archive != nullptr) {
    item.entry_index = file.entry_index;
    file.archive->SpellName(file.entry_index, item.entry);
    ReadEntry(item, *file.archive);
  } else if (item.entry.empty()) {
    ReadItem(item, {options_.workers, options_.digests});
  } else {
    ReadCompanionEntry(catalogue_, item);
  }
  if (!item.whole() && item.loaded() && item.type->format != nullptr) item.NamePlaces();
  item.log.rules();  // Its first call sorts, which threads cannot do side by side.
  return item;
}

}  // namespace ftprove
