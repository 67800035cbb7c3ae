#include "invariants/engine/plan.h"

#include <absl/container/flat_hash_map.h>

namespace ftprove {
namespace {

using enum Item::Tie;

class Planner {
 public:
  using NeedOfItem = absl::FunctionRef<Need(const Item& item, bool only_on_tracks)>;

  Planner(const Catalogue& catalogue, const Listing& listing, NeedOfItem need)
      : catalogue_(catalogue),
        listing_(listing),
        need_(need),
        files_(listing.files),
        staying_(files_.size()) {}

  Plan Make(const Assumptions& assumed) && {
    FoundTracks tracks = catalogue_.find_tracks(listing_, assumed);
    plan_.notes = std::move(tracks.notes);
    for (const FoundFile& file : files_)
      types_.push_back(tracks.exempt.contains(&file) ? nullptr : catalogue_.TypeOfFile(file.key));
    for (TrackFolder& folder : tracks.folders) {
      PlannedTrack& track = plan_.tracks.emplace_back(PlannedTrack{std::move(folder)});
      by_place_[track.folder.place].track = &track;
    }
    for (const FoundFile& file : files_) {
      if (const auto found = by_place_.find(ParentOf(file.place)); found != by_place_.end())
        found->second.names.push_back(FileName(file.place));
    }
    for (PlannedTrack& track : plan_.tracks) AddStaying(track);
    for (size_t index = 0; index < files_.size(); ++index) {
      if (types_[index] != nullptr && !staying_[index]) AddStreamed(files_[index], *types_[index]);
    }
    std::ranges::stable_sort(plan_.others, std::greater(), &PlannedItem::size);
    for (PlannedTrack& track : plan_.tracks)
      std::ranges::stable_sort(track.below, std::greater(), &PlannedItem::size);
    return std::move(plan_);
  }

 private:
  struct Folder {
    PlannedTrack* track = nullptr;
    std::vector<std::string_view> names;
  };

  // Adds the item if it is needed.
  void Add(PlannedItem planned, std::vector<PlannedItem>& items) {
    const Need need = NeedOf(planned);
    if (need == Need::kNone) return;
    planned.is_read = need == Need::kContent;
    if (planned.type->open == nullptr && planned.entry.empty())
      planned.size = planned.file->Size().value_or(0);
    items.push_back(planned);
  }

  Need NeedOf(const PlannedItem& planned, bool only_on_tracks = false) const {
    Item item{planned.file, planned.type};
    item.tie = planned.tie;
    item.entry = planned.entry;
    return need_(item, only_on_tracks);
  }

  size_t IndexOf(const FoundFile& file) const { return static_cast<size_t>(&file - files_.data()); }

  void AddStaying(PlannedTrack& track) {
    for (const FoundFile* file : track.folder.files) {
      staying_[IndexOf(*file)] = true;
      Add({file, types_[IndexOf(*file)], kStaysWithTrack}, track.staying);
    }
    for (const FoundFile& file : track.folder.missing)
      Add({&file, catalogue_.TypeOfFile(file.key), kStaysWithTrack}, track.staying);
    if (!track.folder.problem.empty()) return;
    for (const FileType* type : catalogue_.types()) {
      if (type->companion == nullptr) continue;
      for (const std::string& name :
           type->companion->file_names(by_place_.at(track.folder.place).names)) {
        AddCompanion(*type, name, track);
      }
    }
  }

  void AddCompanion(const FileType& type, const std::string& name, PlannedTrack& track) {
    const std::string_view entry = type.companion->entry;
    const FoundFile* listed = listing_.Find(JoinPath(track.folder.place, Lower(name)));
    // An archive is also an item in its own right.
    if (listed != nullptr && entry.empty()) staying_[IndexOf(*listed)] = true;
    const FoundFile* file =
        listed != nullptr ? listed
                          : &plan_.missing.emplace_back(MissingFile(listing_, track.folder, name));
    Add({file, &type, kStaysWithTrack, entry}, track.staying);
  }

  void AddStreamed(const FoundFile& file, const FileType& type) {
    if (type.companion != nullptr) {
      if (!by_place_.contains(ParentOf(file.place))) plan_.stray_companions.push_back(&file);
      return;
    }
    const PlannedItem below{&file, &type, kBelowTrack};
    PlannedTrack* track = NeedOf(below, true) != Need::kNone ? NearestTrack(file) : nullptr;
    if (track != nullptr) return Add(below, track->below);
    Add({&file, &type}, plan_.others);
  }

  PlannedTrack* NearestTrack(const FoundFile& file) const {
    for (std::string_view outer = ParentOf(file.place); !outer.empty(); outer = ParentOf(outer)) {
      if (const auto found = by_place_.find(outer); found != by_place_.end())
        return found->second.track;
    }
    return nullptr;
  }

  const Catalogue& catalogue_;
  const Listing& listing_;
  NeedOfItem need_;
  std::span<const FoundFile> files_;
  std::vector<const FileType*> types_;  // Of each file. Null if no claim gets it.
  std::vector<bool> staying_;
  absl::flat_hash_map<std::string_view, Folder> by_place_;
  Plan plan_;
};

Need NeedOfOwnClaims(const Item& item, const RunState& run, bool only_on_tracks) {
  Need need = Need::kNone;
  for (const ClaimRun* claim : run.claims_by_type.at(item.type)) {
    const Role* role = only_on_tracks && !claim->on_tracks ? nullptr : claim->RoleFor(item);
    if (role != nullptr)
      need = std::max(need, role->needs_content ? Need::kContent : Need::kPresence);
  }
  return need;
}

}  // namespace

Need NeedFor(const Item& item, const RunState& run, bool only_on_tracks) {
  const Companion* companion = item.type->companion;
  if (companion != nullptr && companion->partner != nullptr &&
      !run.claims_by_type.at(companion->partner).empty())
    return Need::kContent;
  const auto has_it_as_index = [&](const auto& of_type) {
    const ArchiveIndex* index = of_type.first->index;
    return index != nullptr && std::ranges::contains(index->types, item.type) &&
           run.WantsIndexOf(*of_type.first);
  };
  if (companion != nullptr && std::ranges::any_of(run.claims_by_type, has_it_as_index))
    return Need::kContent;
  if (item.type->open != nullptr && run.WantsEntriesOf(*item.type, item.file))
    return Need::kContent;
  return NeedOfOwnClaims(item, run, only_on_tracks);
}

size_t Plan::item_count() const {
  size_t count = others.size();
  for (const PlannedTrack& track : tracks) count += track.staying.size() + track.below.size();
  return count;
}

Plan MakePlan(const Catalogue& catalogue, const RunState& run, const Assumptions& assumed) {
  const auto need = [&run](const Item& item, bool only_on_tracks) {
    return NeedFor(item, run, only_on_tracks);
  };
  return Planner(catalogue, run.listing, need).Make(assumed);
}

Plan PlanEveryFile(const Catalogue& catalogue, const Listing& listing, const Assumptions& assumed) {
  const auto need = [](const Item& item, bool /*only_on_tracks*/) {
    if (item.type->open == nullptr) return Need::kContent;
    return item.type->index != nullptr || item.file->named ? Need::kPresence : Need::kNone;
  };
  return Planner(catalogue, listing, need).Make(assumed);
}

}  // namespace ftprove
