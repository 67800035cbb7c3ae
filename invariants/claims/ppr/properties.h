#pragma once

#include <span>
#include <vector>

#include "readers/ppr/ppr.h"

namespace ftprove {

// A .ppr with its groups and leaves decoded once, for the many claims that go through them.
class Properties {
 public:
  struct Group : ppr::Group {
    std::span<const ppr::Leaf> all;  // Its leaves.
  };

  explicit Properties(ppr::Ppr ppr);
  Properties(Properties&&) = default;
  Properties& operator=(Properties&&) = default;

  const ppr::Ppr& file() const { return ppr_; }
  std::span<const Group> groups() const { return groups_; }
  std::span<const ppr::Leaf> leaves() const { return leaves_; }

  bool HasName(uint32_t index) const { return index < ppr_.names.size(); }
  // Empty if the index is out of range.
  std::string_view Name(uint32_t index) const { return ppr_.NameAt(index).value_or(Text{}); }
  // One number for all entries of the name table that have the same text.
  uint32_t Identity(uint32_t index) const { return HasName(index) ? identities_[index] : index; }

  // One number for a pair of a group kind and a property name.
  uint32_t PairOf(const Group& group, const ppr::Leaf& leaf) const {
    return Identity(group.kind()) << 16 | Identity(leaf.name());
  }

  // Whether the names of all its leaves are in range, so that Find() is sure of a null.
  bool NamesAllLeaves(const Group& group) const;
  // The first leaf of the group with this property name, or null.
  const ppr::Leaf* Find(const Group& group, std::string_view name) const;

 private:
  ppr::Ppr ppr_;
  std::vector<uint32_t> identities_;
  std::vector<ppr::Leaf> leaves_;
  std::vector<Group> groups_;
};

}  // namespace ftprove
