#include "changes/entry_changes.h"

#include <absl/strings/ascii.h>

#include "base/digest.h"
#include "base/phrases.h"
#include "base/safe_text.h"
#include "changes/records/compare_records.h"
#include "invariants/engine/indexed_archive.h"

namespace ftprove {
namespace {

// One side's archive, if it has one.
class ArchiveSide {
 public:
  ArchiveSide(const Catalogue& catalogue, const BuildFiles& build, const std::string& key) {
    const Listing& listing = build.listing;
    const auto found = std::ranges::find(listing.files, key, &FoundFile::key);
    if (found == listing.files.end()) {
      if (listing.HasOtherFile(key)) problem = kOnlySizeInSnapshot;
      if (listing.MayHide(key)) problem = "its folder could not be read";
      return;
    }
    file = &*found;
    problem = indexed_.emplace(catalogue, listing, *file).problem();
    if (problem.empty()) FindDigests(build.inventory);
  }

  size_t size() const { return indexed_ ? indexed_->archive().names().size() : 0; }
  const Archive& archive() const { return indexed_->archive(); }
  Bytes head() const { return indexed_ && indexed_->item().loaded() ? archive().head() : Bytes(); }

  uint64_t DigestOf(size_t entry) const {
    if (!why_no_digests.empty()) return kUnreadEntry;
    return digests_.empty() ? kUnneededEntry : digests_[entry];
  }

  std::string NameOf(size_t entry) const {
    std::string name;
    archive().SpellName(entry, name);
    return SafeText(name);
  }

  // Calls `visit(key, entry)`. Entries of one name, in any letter case, get keys by their order.
  template <class Visit>
  void ForEachKey(Visit visit) const {
    absl::flat_hash_map<uint64_t, uint32_t> earlier(size());
    std::string name;
    for (size_t entry = 0; entry < size(); ++entry) {
      name = archive().names()[entry];
      absl::AsciiStrToLower(&name);
      const uint64_t digest = Digest(AsBytes(name));
      visit(digest + earlier[digest]++, entry);
    }
  }

  const FoundFile* file = nullptr;
  std::string problem;
  std::string why_no_digests;

 private:
  void FindDigests(const Inventory& inventory) {
    if (inventory.deep_archives) {
      const auto record =
          std::ranges::find(*inventory.deep_archives, file->path, &FileRecord::path);
      if (record != inventory.deep_archives->end() && !record->entry_digests.empty()) {
        digests_ = record->entry_digests;
        if (record->digest != Digest(head())) problem = std::string(ChangedWhileRead().message());
      }
    }
    if (digests_.empty() && file->entry_digests) {
      absl::StatusOr<std::vector<uint64_t>> saved = file->entry_digests();
      why_no_digests = std::string(saved.status().message());
      if (saved.ok()) digests_ = *std::move(saved);
    } else if (digests_.empty() && !archive().CheckReadable().ok()) {
      why_no_digests = "the snapshot was saved without --deep, and has no digests";
    }
    if (!digests_.empty() && digests_.size() != size())
      why_no_digests = "its digests are not of these entries";
  }

  std::optional<IndexedArchive> indexed_;
  std::vector<uint64_t> digests_;
};

class EntryComparer {
 public:
  EntryComparer(const BothSides<const ArchiveSide*>& sides, const std::string& path,
                RecordChanges& records)
      : old_(*sides[kOld]),
        new_(*sides[kNew]),
        sides_(sides),
        records_(records),
        entries_{path, {}, {}} {}

  // Returns whether any entry differs.
  bool Compare() && {
    absl::flat_hash_map<uint64_t, size_t> older(old_.size());
    old_.ForEachKey([&](uint64_t key, size_t entry) { older.emplace(key, entry); });
    new_.ForEachKey([&](uint64_t key, size_t entry) {
      const auto partner = older.find(key);
      if (partner == older.end()) return entries_.added.push_back(new_.NameOf(entry));
      if (Differ({partner->second, entry})) entries_.changed.push_back(new_.NameOf(entry));
      older.erase(partner);
    });
    for (const auto& [key, entry] : older) entries_.removed.push_back(old_.NameOf(entry));
    for (const Side side : kSides) {
      if (unread_[side] == 0) continue;
      const std::string& why = sides_[side]->why_no_digests;
      records_.not_compared.push_back(
          {entries_.archive,
           {},
           absl::StrFormat("the contents of %s of its entries are not compared: %s",
                           Grouped(unread_[side]),
                           WhyOn(side, why.empty() ? "they could not be read" : why))});
    }
    bool differs = false;
    for (std::vector<std::string>* names :
         {&entries_.added, &entries_.removed, &entries_.changed}) {
      std::ranges::sort(*names);
      differs |= !names->empty();
    }
    if (differs) records_.entries.push_back(std::move(entries_));
    return differs;
  }

 private:
  bool Differ(const BothSides<size_t>& entry) {
    const std::optional<EntryFacts> before = old_.archive().FactsOf(entry[kOld]);
    const std::optional<EntryFacts> after = new_.archive().FactsOf(entry[kNew]);
    if (before && after && before->size != after->size) return true;
    const BothSides<uint64_t> digests = {old_.DigestOf(entry[kOld]), new_.DigestOf(entry[kNew])};
    if (std::ranges::contains(digests, kUnneededEntry)) {
      ++records_.entries_by_size_alone;
    } else if (std::ranges::contains(digests, kUnreadEntry)) {
      ++unread_[digests[kOld] == kUnreadEntry ? kOld : kNew];
    } else {
      return digests[kOld] != digests[kNew];
    }
    return false;
  }

  const ArchiveSide& old_;
  const ArchiveSide& new_;
  BothSides<const ArchiveSide*> sides_;
  RecordChanges& records_;
  EntryChanges entries_;
  BothSides<uint64_t> unread_{};
};

void CompareArchive(const ArchiveSide& older, const ArchiveSide& newer, BuildChanges& changes) {
  const BothSides<const ArchiveSide*> sides = {&older, &newer};
  const FoundFile& file = *(newer.file != nullptr ? newer.file : older.file);
  // What no side can look into, as in an older track, is a file like any other.
  if (!older.problem.empty() && older.problem == newer.problem && !older.head().empty() &&
      std::ranges::equal(older.head(), newer.head()))
    return;
  for (const Side side : kSides) {
    if (sides[side]->problem.empty()) continue;
    return changes.records.not_compared.push_back(
        {file.path, {}, WhyOn(side, sides[side]->problem)});
  }
  if (!EntryComparer(sides, file.path, changes.records).Compare() ||
      std::ranges::contains(changes.files, file.path, &FileChange::name))
    return;
  changes.files.insert(changes.files.begin(),
                       FileChange{{file.path, file.Size(), file.Size()}, {}});
}

}  // namespace

void CompareDeepArchives(const Catalogue& catalogue, const BothSides<BuildFiles>& builds,
                         BuildChanges& changes) {
  std::set<std::string> keys;
  for (const BuildFiles& build : builds) {
    for (const FoundFile& file : build.listing.files) {
      if (catalogue.IsIndexedArchive(file.key)) keys.insert(file.key);
    }
  }
  for (const std::string& key : keys)
    CompareArchive(ArchiveSide(catalogue, builds[kOld], key),
                   ArchiveSide(catalogue, builds[kNew], key), changes);
}

}  // namespace ftprove
