#include "invariants/engine/role.h"

#include "invariants/engine/item.h"

namespace ftprove {

bool Role::MayHave(const Item& item) const {
  return item.type == type && (!stays_with_track || item.tie == Item::Tie::kStaysWithTrack) &&
         (!in_track_archive || item.tie == Item::Tie::kInTrackArchive) &&
         (by_key == nullptr || by_key(item.key()));
}

Answer Role::Has(const Item& item) const {
  if (!MayHave(item)) return Answer::kNo;
  if (!needs_content) return item.size ? Answer::kYes : Answer::kCannotTell;
  if (!item.loaded() || (needs_index && !item.index_problem.empty())) return Answer::kCannotTell;
  return by_content != nullptr ? by_content(item) : Answer::kYes;
}

std::string Role::WhyUnread(const Item& item) const {
  if (needs_index && !item.WhyNoEntries().empty()) return item.WhyNoEntries();
  return item.whole() ? "there is no telling whether it is a " + std::string(name) : item.problem;
}

}  // namespace ftprove
