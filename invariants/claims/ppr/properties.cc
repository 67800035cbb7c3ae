#include "invariants/claims/ppr/properties.h"

#include <absl/container/flat_hash_map.h>

namespace ftprove {

Properties::Properties(ppr::Ppr ppr) : ppr_(std::move(ppr)) {
  absl::flat_hash_map<std::string_view, uint32_t> first_use;
  for (const Text& name : ppr_.names) {
    identities_.push_back(first_use.try_emplace(name, identities_.size()).first->second);
  }
  size_t leaf_count = 0;
  for (const ppr::Group& group : ppr_.groups) {
    groups_.push_back({group, {}});
    leaf_count += group.leaves.size();
  }
  leaves_.reserve(leaf_count);
  for (Group& group : groups_) {
    for (const ppr::Leaf& leaf : group.leaves) leaves_.push_back(leaf);
    group.all = std::span(leaves_).last(group.leaves.size());
  }
}

bool Properties::NamesAllLeaves(const Group& group) const {
  return std::ranges::all_of(group.all,
                             [&](const ppr::Leaf& leaf) { return HasName(leaf.name()); });
}

const ppr::Leaf* Properties::Find(const Group& group, std::string_view name) const {
  const auto leaf =
      std::ranges::find(group.all, name, [&](const ppr::Leaf& each) { return Name(each.name()); });
  return leaf == group.all.end() ? nullptr : &*leaf;
}

}  // namespace ftprove
