#include "layouts/common_changes.h"

#include <algorithm>
#include <map>

namespace ftprove {
namespace {

bool IsAddition(const LayoutChange& change) {
  return change.kind == LayoutChange::Kind::kInsert || change.adds_section();
}

// New sections with one anchor are told apart by their order, so that has to agree too.
void KeepSharedAdditions(const std::array<std::span<const LayoutChange>, 2>& layouts,
                         CommonChanges& common) {
  std::map<std::pair<std::string, bool>, std::span<const LayoutChange>::iterator> last_at_anchor;
  for (const LayoutChange& change : layouts[0]) {
    const auto other = std::ranges::find(layouts[1], change);
    if (!IsAddition(change) || other == layouts[1].end()) continue;
    if (change.adds_section()) {
      auto& last = last_at_anchor.try_emplace({change.anchor.name, change.anchor.is_after}, other)
                       .first->second;
      if (other < last) continue;
      last = other;
    }
    common.changes.push_back(change);
  }
}

}  // namespace

CommonChanges ChangesInCommon(const std::array<std::span<const LayoutChange>, 2>& layouts) {
  using enum LayoutChange::Kind;
  CommonChanges common;
  KeepSharedAdditions(layouts, common);
  for (size_t side = 0; side < layouts.size(); ++side) {
    for (const LayoutChange& change : layouts[side]) {
      const auto known = std::ranges::find(common.changes, change.path(), &LayoutChange::path);
      if (IsAddition(change)) {
        if (known == common.changes.end()) common.only_in[side].push_back(change.path());
        continue;
      }
      if (change.kind == kRemove && !std::ranges::contains(layouts[1 - side], change))
        common.only_in[1 - side].push_back(change.path());
      if (known == common.changes.end()) {
        common.changes.push_back(change);
      } else if (known->kind == kWiden &&
                 (change.kind == kRemove || change.field.size() > known->field.size())) {
        *known = change;
      }
    }
  }
  return common;
}

}  // namespace ftprove
