#include "changes/compare_builds.h"

#include "base/digest.h"
#include "base/safe_text.h"
#include "changes/records/compare_records.h"

namespace ftprove {
namespace {

// One side of the comparison.
class ComparedBuild {
 public:
  ComparedBuild(const Catalogue& catalogue, const BuildFiles& build, Side side)
      : catalogue_(catalogue), build_(build), side_(side) {
    for (const FoundFile& file : build.listing.files) {
      if (catalogue.TypeOfFile(file.key) != nullptr) by_key_.emplace(file.key, &file);
    }
  }

  const Listing& listing() const { return build_.listing; }

  // Every file with its digest, which for an archive is that of its entries' names.
  Inventory TakeAll(Workers& workers, std::vector<NotCompared>& not_compared) {
    absl::flat_hash_map<std::string_view, const FileRecord*> known;
    for (const FileRecord& file : build_.inventory.files) known[file.path] = &file;
    if (build_.inventory.archives) {
      for (const FileRecord& file : *build_.inventory.archives) known[file.path] = &file;
    }
    const std::span<const FoundFile> files = listing().files;
    std::vector<absl::StatusOr<FileRecord>> records(files.size());
    workers.ForEach(files.size(), [&](size_t index) {
      const auto record = known.find(files[index].path);
      records[index] = Complete(files[index], record != known.end() ? record->second : nullptr);
    });
    Inventory all;
    const auto add_unread = [&](const std::string& path, std::string_view why) {
      all.unread.push_back(path);
      not_compared.push_back({path, {}, WhyOn(side_, why)});
    };
    for (const HiddenPlace& hidden : listing().hidden) {
      add_unread(hidden.path, hidden.why);
      // What was not there during an earlier update has been added since, whichever build it is of.
      if (side_ == kOld && hidden.why == kBeingUpdated) all.unread.pop_back();
    }
    for (size_t index = 0; index < files.size(); ++index) {
      if (records[index].ok()) {
        all.files.push_back(*std::move(records[index]));
        digests_[&files[index]] = all.files.back().digest;
      } else {
        add_unread(files[index].path, std::string(records[index].status().message()));
      }
    }
    for (const OtherFile& file : listing().other_files) all.files.push_back({file.path, file.size});
    return all;
  }

  // Nothing if there is no such file of a type that is checked. If it is not as TakeAll() found it,
  // it is not loaded.
  std::optional<Item> Read(const std::string& path, Workers& workers) const {
    const auto file = by_key_.find(Lower(path));
    if (file == by_key_.end()) return std::nullopt;
    if (build_.kept != nullptr && *build_.kept) return std::exchange(*build_.kept, std::nullopt);
    std::optional<Item> item = MakeItem(*file->second);
    if (item->type->companion != nullptr) return item;  // It has no records to compare.
    ReadItem(*item, {&workers});
    if (item->loaded() && DigestOf(*item) != digests_.at(file->second)) {
      item->content.reset();
      item->problem = std::string(ChangedWhileRead().message());
    }
    return item;
  }

 private:
  static uint64_t DigestOf(const Item& item) {
    return item.type->open != nullptr ? DigestOfNames(item.as<Archive>()) : Digest(item.bytes());
  }

  Item MakeItem(const FoundFile& file) const {
    Item item{&file, catalogue_.TypeOfFile(file.key), {}, FindingLog(0)};
    item.Assume(build_.assumed);
    return item;
  }

  absl::StatusOr<FileRecord> Complete(const FoundFile& file, const FileRecord* known) const {
    if (known != nullptr && known->digest) return *known;
    const FileType* type = catalogue_.TypeOfFile(file.key);
    // The entries of an archive with an index are compared apart, and only with --deep.
    if (type == nullptr || type->index != nullptr || (file.digest && file.problem.empty()))
      return FileRecord{file.path, file.Size().value_or(0), file.digest};
    Item item = MakeItem(file);
    ReadItem(item, {.digest = true});
    if (!item.digest && !item.loaded()) return absl::UnavailableError(item.problem);
    return FileRecord{file.path, item.size.value_or(0), item.digest ? item.digest : DigestOf(item)};
  }

  const Catalogue& catalogue_;
  const BuildFiles& build_;
  Side side_;
  absl::flat_hash_map<std::string_view, const FoundFile*> by_key_;
  absl::flat_hash_map<const FoundFile*, std::optional<uint64_t>> digests_;
};

// Folders are no entries, and letter case does not matter.
EntryChanges CompareEntries(const std::string& path, const BothSides<std::optional<Item>>& zips) {
  BothSides<std::map<std::string, std::string_view>> names;
  for (const Side side : kSides) {
    if (!zips[side]) continue;
    for (const std::string_view name : zips[side]->as<Archive>().names()) {
      if (!name.ends_with('/')) names[side].emplace(Lower(name), name);
    }
  }
  const auto only_in = [&](Side side, Side other) {
    std::vector<std::string> list;
    for (const auto& [key, name] : names[side]) {
      if (!names[other].contains(key)) list.push_back(SafeText(name));
    }
    return list;
  };
  return {path, only_in(kNew, kOld), only_in(kOld, kNew)};
}

class BuildComparer {
 public:
  BuildComparer(const Catalogue& catalogue, const BothSides<BuildFiles>& builds, size_t max_listed,
                Workers& workers)
      : builds_{ComparedBuild(catalogue, builds[kOld], kOld),
                ComparedBuild(catalogue, builds[kNew], kNew)},
        max_listed_(max_listed),
        workers_(workers) {}

  BuildChanges Compare() && {
    const Inventory older = builds_[kOld].TakeAll(workers_, changes_.records.not_compared);
    const Inventory newer = builds_[kNew].TakeAll(workers_, changes_.records.not_compared);
    std::vector<FileChange> files = CompareFiles(older, newer);
    // A report may have room for only the first, and a folder of many should not take it all.
    std::map<std::string, size_t, std::less<>> by_folder;
    for (const FileChange& file : files) ++by_folder[std::string(ParentOf(file.name))];
    std::ranges::stable_sort(files, {}, [&](const FileChange& file) {
      constexpr size_t kMany = 10;
      return std::pair(!file.old_size || !file.new_size,
                       std::max(kMany, by_folder.find(ParentOf(file.name))->second));
    });
    for (FileChange& file : files) {
      if (LookInto(file)) changes_.files.push_back(std::move(file));
    }
    return std::move(changes_);
  }

 private:
  // Returns false if the file has not changed after all.
  bool LookInto(FileChange& file) {
    RecordChanges& records = changes_.records;
    const BothSides<bool> exists = {file.old_size.has_value(), file.new_size.has_value()};
    BothSides<std::optional<Item>> items;
    workers_.ForEach(2, [&](size_t side) {
      if (exists[side]) items[side] = builds_[side].Read(file.name, workers_);
    });
    const std::optional<Item>& some = items[exists[kNew] ? kNew : kOld];
    const bool on_both = exists[kOld] && exists[kNew];
    // An earlier release may have saved only the size of a file that is read now.
    if (!some || some->type->companion != nullptr || (on_both && !items[kOld])) {
      ++records.other_files;
      return true;
    }
    for (const Side side : kSides) {
      if (!items[side] || items[side]->loaded()) continue;
      records.not_compared.push_back({file.name, {}, WhyOn(side, items[side]->problem)});
      return true;
    }
    if (some->type->open != nullptr) {
      EntryChanges entries = CompareEntries(file.name, items);
      const bool same_names = entries.added.empty() && entries.removed.empty();
      if (same_names && file.old_size == file.new_size) return false;
      if (!same_names) records.entries.push_back(std::move(entries));
      ++records.other_files;
      return true;
    }
    const auto compared = [&](Side side) {
      return items[side] ? ComparedFile{&*items[side], &builds_[side].listing()} : ComparedFile{};
    };
    const size_t told = records.files.size() + records.not_compared.size();
    try {
      CompareRecords({compared(kOld), compared(kNew)}, max_listed_, workers_, records);
    } catch (const std::bad_alloc&) {
      records.not_compared.push_back(
          {file.name, {}, "there is not enough memory to compare its records"});
    }
    file.same_records = on_both && told == records.files.size() + records.not_compared.size();
    if (!on_both) ++records.other_files;
    return true;
  }

  BothSides<ComparedBuild> builds_;
  size_t max_listed_;
  Workers& workers_;
  BuildChanges changes_;
};

}  // namespace

BuildChanges CompareBuilds(const Catalogue& catalogue, const BothSides<BuildFiles>& builds,
                           size_t max_listed, Workers& workers) {
  return BuildComparer(catalogue, builds, max_listed, workers).Compare();
}

}  // namespace ftprove
