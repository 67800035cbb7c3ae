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
    return !role->stays_with_track && archive.type->Holds(*role->type);
  });
}

void ClaimRun::StartTrack(const TrackFolder& track, const Listing& listing) {
  assert(on_tracks);
  if (check) check = claim->make_check();
  // A summary that lacks hidden files could make a rule break.
  track_is_whole =
      listing.hidden.empty() || std::ranges::all_of(claim->roles, &Role::stays_with_track);
  if (!track.problem.empty()) AddHidden(track.shown_path(), track.problem);
}

void ClaimRun::AddHidden(std::string_view name, std::string_view why) {
  tally.AddUnread(name, why);
  tally.roles_met.insert(claim->roles.begin(), claim->roles.end());
  if (on_tracks) track_is_whole = false;
}

}  // namespace ftprove
