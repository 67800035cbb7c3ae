#include "invariants/engine/file_cache.h"

#include "invariants/engine/companions.h"

namespace ftprove {

OpenFile::OpenFile(std::vector<Item> items) : items_(std::move(items)) {}

uint64_t OpenFile::size() const {
  uint64_t size = 0;
  for (const Item& each : items_) size += each.loaded() ? each.size.value_or(0) : 0;
  return size;
}

const std::shared_ptr<const OpenFile>* RecentFiles::Use(const OfferedFile& file) {
  const auto place = places_.find(&file);
  if (place == places_.end()) return nullptr;
  order_.splice(order_.end(), order_, place->second);
  return &place->second->second;
}

void RecentFiles::Add(const OfferedFile& file, std::shared_ptr<const OpenFile> open) {
  bytes_ += open->size();
  places_[&file] = order_.emplace(order_.end(), &file, std::move(open));
  while (bytes_ > most_bytes_ && order_.size() > 1) {
    bytes_ -= order_.front().second->size();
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
  for (const FileType* type : catalogue.types()) files_[type];
  for (const PlannedTrack& track : plan_.tracks) {
    Offer(track.staying, &track.folder);
    Offer(track.below, &track.folder);
  }
  Offer(plan_.others, nullptr);
  for (auto& [type, files] : files_) {
    std::ranges::sort(files, {}, [](const OfferedFile& file) {
      return std::tie(file.planned.file->place, file.name);
    });
    for (size_t number = 0; OfferedFile & file : files) {
      file.number = number++;
      by_name_.emplace(file.name, &file);
      slots_[&file];
    }
  }
}

void FileCache::Offer(std::span<const PlannedItem> items, const TrackFolder* track) {
  std::map<const FileType*, std::vector<PlannedItem>> by_type;
  for (const PlannedItem& planned : items) by_type[planned.type].push_back(planned);
  for (const auto& [type, own] : by_type) {
    const FileType* partner = type->companion != nullptr ? type->companion->partner : nullptr;
    for (size_t index = 0; index < own.size(); ++index) {
      OfferedFile& file = files_.at(type).emplace_back(
          OfferedFile{own[index], NameWithEntry(own[index].file->path, own[index].entry), track});
      if (partner != nullptr) file.partner = by_type.at(partner).at(index);
    }
  }
}

const OfferedFile* FileCache::Find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : nullptr;
}

std::vector<std::string> FileCache::PlacesHiding(const FileType& type) const {
  std::vector<std::string> places;
  for (const HiddenPlace& hidden : listing_.hidden)
    places.push_back(hidden.path + ": " + hidden.why);
  for (const PlannedTrack& track : plan_.tracks) {
    // There is no telling what these would be called.
    for (const FoundFile& missing : track.folder.missing) {
      if (catalogue_.TypeOfFile(missing.key) == &type)
        places.push_back(missing.path + ": " + missing.problem);
    }
    if (type.companion != nullptr && !track.folder.problem.empty())
      places.push_back(std::string(track.folder.shown_path()) + ": " + track.folder.problem);
  }
  return places;
}

std::shared_ptr<const OpenFile> FileCache::Open(const OfferedFile& file) {
  Slot& slot = slots_.at(&file);
  const std::lock_guard lock(slot.mutex);
  std::shared_ptr<const OpenFile> open = slot.open.lock();
  if (!open) {
    std::vector<Item> items;
    items.push_back(Read(file.planned));
    if (file.partner) items.push_back(Read(*file.partner));
    PairCompanions(items);
    if (options_.on_read) std::ranges::for_each(items, options_.on_read);
    slot.open = open = std::make_shared<const OpenFile>(std::move(items));
  }
  const std::lock_guard recent_lock(recent_mutex_);
  if (recent_.Use(file) == nullptr) recent_.Add(file, open);
  return open;
}

Item FileCache::Read(const PlannedItem& planned) const {
  Item item{planned.file, planned.type, {}, FindingLog(1), planned.tie, std::string(planned.entry)};
  item.Assume(options_.assumed);
  if (item.entry.empty()) {
    ReadItem(item, {options_.workers, options_.digests});
  } else {
    ReadCompanionEntry(catalogue_, item);
  }
  if (!item.whole() && item.loaded() && item.type->format != nullptr) item.NamePlaces();
  item.log.rules();  // Its first call sorts, which threads cannot do side by side.
  return item;
}

}  // namespace ftprove
