#include "invariants/engine/claim_run.h"

namespace ftprove {

ClaimRun::ClaimRun(const Claim& selected, size_t max_listed)
    : claim(&selected),
      on_tracks(selected.is_on_tracks()),
      check(selected.make_check ? selected.make_check() : nullptr),
      tally(max_listed) {
  assert(!selected.roles.empty());
  assert((check != nullptr) + (selected.reader_rule != nullptr) + selected.chooses_files() == 1);
}

const Role* ClaimRun::RoleFor(const Item& item) const {
  if (on_tracks && item.tie == Item::Tie::kNone) return nullptr;
  const auto role =
      std::ranges::find_if(claim->roles, [&](const Role* each) { return each->MayHave(item); });
  return role != claim->roles.end() ? *role : nullptr;
}

bool ClaimRun::MayBeAboutEntriesOf(const Item& archive) const {
  if (claim->chooses_files() || (on_tracks && archive.tie == Item::Tie::kNone)) return false;
  return std::ranges::any_of(claim->roles, [&](const Role* role) {
    return role->type->AsEntryOf(*archive.type, archive.file) != nullptr;
  });
}

void ClaimRun::StartTrack(const TrackFolder& track, const Listing& listing) {
  assert(on_tracks);
  if (check) check = claim->make_check();
  // A summary that lacks hidden files could make a rule break.
  track_is_whole = listing.hidden.empty() || std::ranges::all_of(claim->roles, &Role::is_of_track);
  if (!track.problem.empty()) AddHidden(track.shown_path(), track.problem);
}

void ClaimRun::AddHidden(std::string_view name, std::string_view why) {
  tally.AddUnread(name, why);
  tally.roles_met.insert(claim->roles.begin(), claim->roles.end());
  if (on_tracks) track_is_whole = false;
}

void ClaimRun::AddFindings(const Item& item, NamedFindings& named) {
  for (const RuleFindings& found : item.log.rules()) {
    if (found.rule != &claim->logged_rule()) continue;
    named.count += found.count;
    tally.AddFindings(item, found, named.runs, named.names);
  }
}

bool RunState::WantsEntriesOf(const FileType& archive, const FoundFile* file) const {
  if (deep && entry_digests == EntryDigests::kAll && archive.index != nullptr) return true;
  return std::ranges::any_of(claims_by_type, [&](const auto& of_type) {
    const auto& [type, its_claims] = of_type;
    return type->AsEntryOf(archive, file) != nullptr && !its_claims.empty() &&
           (deep || !type->is_deep);
  });
}

bool RunState::WantsIndexOf(const FileType& archive) const {
  return WantsEntriesOf(archive) ||
         std::ranges::any_of(claims_by_type.at(&archive), [](const ClaimRun* each) {
           return std::ranges::any_of(each->claim->roles, &Role::needs_index);
         });
}

void RunState::AddLayoutNotes(const Item& item, std::span<const WrongRun> runs) {
  for (const WrongRun& run : runs) {
    LayoutNote note{item.name(), run.offset, run.message};
    if (item.entry.empty()) {
      layout_notes.push_back(std::move(note));
    } else {
      notes_on_entries.Add(std::move(note));
    }
  }
  if (item.entry.empty()) return;
  if (item.layout != nullptr) ++entries_by_layout[item.layout];
  if (item.MayHaveNewLayout() && item.bytes().size() >= largest_stopped_entry.first)
    largest_stopped_entry = std::max(largest_stopped_entry, {item.bytes().size(), item.name()});
}

}  // namespace ftprove
