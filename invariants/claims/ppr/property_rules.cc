// The regularities of .ppr files.
#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>

#include "invariants/claims/ppr/ppr_type.h"

namespace ftprove {
namespace {

using ppr::Leaf;
using ppr::LeafHead;
using Group = Properties::Group;

void CheckRootName(const Item& item, const Properties& properties, Judge& judge) {
  const std::string_view name = FileName(item.file->path);
  const std::string_view stem = name.substr(0, name.rfind('.'));
  judge.Once([&] {
    const std::optional<Text> root = properties.file().root_name();
    if (!root) return Outcome::kSkipped;
    if (!EqualsIgnoringCase(*root, stem)) {
      judge.Report(item, root->at, "the root name is %s, and the file's stem is %s", Quote{*root},
                   Quote{stem});
    }
    return Outcome::kJudged;
  });
}

void CheckEmptyName(const Item& item, const Properties& properties, Judge& judge) {
  const auto is_out_of_range = [&](const Leaf& leaf) {
    return leaf.text() && !properties.HasName(*leaf.text());
  };
  bool seen = false;
  uint32_t index = 0;
  judge.Each(properties.file().names, [&](const Text& name) {
    const auto is_value = [own = index++](const Leaf& leaf) { return leaf.text() == own; };
    if (!name.empty()) return Outcome::kJudged;
    if (std::exchange(seen, true)) {
      judge.Report(item, name.at, "an earlier name is empty too");
    } else if (std::ranges::none_of(properties.leaves(), is_value)) {
      if (!item.whole() || std::ranges::any_of(properties.leaves(), is_out_of_range))
        return Outcome::kSkipped;
      judge.Report(item, name.at, "the empty name is not the value of any leaf");
    }
    return Outcome::kJudged;
  });
}

void CheckFlagOwners(const Item& item, const Properties& properties, Judge& judge) {
  for (const Leaf& leaf : properties.leaves()) {
    judge.Each(leaf.curve, [&](const ppr::Component& component) {
      if (component.flag != 1) return Outcome::kJudged;
      if (!properties.HasName(leaf.name())) return Outcome::kSkipped;
      const std::string_view name = properties.Name(leaf.name());
      if (!name.contains("ExposureRange") && !name.contains("Grading.Scales")) {
        judge.Report(item, component.at, "is 1 in the property %s", Quote{name});
      }
      return Outcome::kJudged;
    });
  }
}

void CheckGlobalsFirst(const Item& item, const Properties& properties, Judge& judge) {
  judge.Once([&] {
    if (properties.groups().empty()) {
      if (!item.whole()) return Outcome::kSkipped;
      judge.Report(item, properties.file().groups.count_at(), "there is no group");
      return Outcome::kJudged;
    }
    const Group& first = properties.groups().front();
    if (!properties.HasName(first.kind())) return Outcome::kSkipped;
    if (properties.Name(first.kind()) != "SkyGlobals") {
      judge.Report(item, first.head.at(ppr::GroupHead::kKind), "expected \"SkyGlobals\", found %s",
                   Quote{properties.Name(first.kind())});
    }
    return Outcome::kJudged;
  });
}

bool IsGuid(std::string_view text) {
  if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
  const auto digits = std::ranges::count_if(
      text, [](char c) { return absl::ascii_isxdigit(static_cast<uint8_t>(c)); });
  return digits == 32 && digits + std::ranges::count(text, '-') == std::ssize(text);
}

void CheckGuids(const Item& item, const Properties& properties, Judge& judge) {
  std::vector<bool> is_guid;
  for (const Text& name : properties.file().names) is_guid.push_back(IsGuid(name));
  judge.Each(properties.leaves(), [&](const Leaf& leaf) {
    if (!properties.HasName(leaf.id())) return Outcome::kSkipped;
    if (!is_guid[leaf.id()]) {
      judge.Report(item, leaf.head.at(LeafHead::kId), "%s is not a GUID",
                   Quote{properties.Name(leaf.id())});
    }
    return Outcome::kJudged;
  });
}

void CheckIdPerPair(const Item& item, const Properties& properties, Judge& judge) {
  absl::flat_hash_map<uint32_t, uint32_t> ids;
  for (const Group& group : properties.groups()) {
    judge.Each(group.all, [&](const Leaf& leaf) {
      if (!properties.HasName(std::max({group.kind(), leaf.name(), leaf.id()})))
        return Outcome::kSkipped;
      const uint32_t id = properties.Identity(leaf.id());
      const uint32_t first = ids.try_emplace(properties.PairOf(group, leaf), id).first->second;
      if (id != first) {
        judge.Report(item, leaf.head.at(LeafHead::kId),
                     "is %s, but an earlier %s in this kind of group has %s",
                     Quote{properties.Name(id)}, Quote{properties.Name(leaf.name())},
                     Quote{properties.Name(first)});
      }
      return Outcome::kJudged;
    });
  }
}

void CheckIdFollowsName(const Item& item, const Properties& properties, Judge& judge) {
  std::vector<uint8_t> seen(properties.file().names.size());
  judge.Each(properties.leaves(), [&](const Leaf& leaf) {
    if (!properties.HasName(leaf.name())) return Outcome::kSkipped;
    if (std::exchange(seen[properties.Identity(leaf.name())], 1) != 0) return Outcome::kNotCovered;
    if (!properties.HasName(leaf.id())) return Outcome::kSkipped;
    if (leaf.id() != leaf.name() + 1) {
      judge.Report(item, leaf.head.at(LeafHead::kId),
                   "expected %d at the first use of %s, found %d", leaf.name() + 1,
                   Quote{properties.Name(leaf.name())}, leaf.id());
    }
    return Outcome::kJudged;
  });
}

template <class CheckOne>
void EachComponent(const Properties& properties, Judge& judge, CheckOne check) {
  for (const Leaf& leaf : properties.leaves()) {
    judge.Each(leaf.curve, check);
    judge.Each(leaf.colour_curve, check);
  }
}

void CheckStartsAtZero(const Item& item, const Properties& properties, Judge& judge) {
  const auto check = [&](const ppr::Component& component) {
    if (component.key_count == 0) {
      judge.Report(item, component.at + sizeof component.flag, "the component has no key");
    } else if (component.Time(0) != 0) {
      judge.Report(item, component.key_at(0), "expected 0, found %g", component.Time(0));
    }
  };
  EachComponent(properties, judge, check);
}

void CheckEndsByOne(const Item& item, const Properties& properties, Judge& judge) {
  const auto check = [&](const ppr::Component& component) {
    if (component.key_count == 0) return Outcome::kNotCovered;
    if (const size_t last = component.key_count - 1; component.Time(last) > 1)
      judge.Report(item, component.key_at(last), "the last key is at time %s",
                   FloatText(component.Time(last)));
    return Outcome::kJudged;
  };
  EachComponent(properties, judge, check);
}

// What a rule on the names of a group's leaves has done with the group, once it has looked.
Outcome ByLeafNames(const Properties& properties, const Group& group) {
  return properties.NamesAllLeaves(group) ? Outcome::kJudged : Outcome::kSkipped;
}

void CheckSameLeaves(const Item& item, const Properties& properties, Judge& judge) {
  const auto same = [&](const Leaf& a, const Leaf& b) {
    return !properties.HasName(std::max(a.name(), b.name())) ||
           properties.Identity(a.name()) == properties.Identity(b.name());
  };
  const Group* first = nullptr;
  EachGroupOfKind(properties, "Sky", judge, [&](const Group& sky) {
    if (first == nullptr) first = &sky;
    const auto [own, other] = std::ranges::mismatch(sky.all, first->all, same);
    if (own != sky.all.end() && other != first->all.end()) {
      judge.Report(item, own->head.at(LeafHead::kName), "is %s, where the first sky has %s",
                   Quote{properties.Name(own->name())}, Quote{properties.Name(other->name())});
    } else if (sky.all.size() != first->all.size()) {
      judge.Report(item, sky.leaves.count_at(), "is %d, but the first sky has %d leaves",
                   sky.all.size(), first->all.size());
    }
    return ByLeafNames(properties, sky);
  });
}

void CheckPresetLeaves(const Item& item, const Properties& properties, Judge& judge) {
  EachGroupOfKind(properties, "SkyPreset", judge, [&](const Group& preset) {
    std::vector<std::string_view> wanted = {"SkyName", "ForcedGrade", "ForcedVolumetricFogPreset",
                                            "ForcedVolumetricFogGlobalPreset", "MoveToWholeFrame"};
    const bool too_few = preset.all.size() < wanted.size();
    for (const Leaf& leaf : preset.all) {
      if (properties.HasName(leaf.name()) &&
          std::erase(wanted, properties.Name(leaf.name())) == 0) {
        judge.Report(item, leaf.head.at(LeafHead::kName),
                     "%s is repeated or does not belong in a preset",
                     Quote{properties.Name(leaf.name())});
      }
    }
    if (too_few)
      judge.Report(item, preset.leaves.count_at(), "the preset has no %s", Quote{wanted.front()});
    return ByLeafNames(properties, preset);
  });
}

void CheckExposureShape(const Item& item, const Properties& properties, Judge& judge) {
  constexpr std::array<std::pair<std::string_view, uint32_t>, 2> kShapes = {
      {{"PostProcess.AdaptiveExposure.ExposureBias", 1},
       {"PostProcess.AdaptiveExposure.ExposureRange", 2}}};
  EachGroupOfKind(properties, "Sky", judge, [&](const Group& sky) {
    Outcome outcome = Outcome::kJudged;
    for (const auto& [name, components] : kShapes) {
      const Leaf* leaf = properties.Find(sky, name);
      if (leaf == nullptr) {
        outcome = ByLeafNames(properties, sky);
        if (outcome == Outcome::kJudged)
          judge.Report(item, sky.leaves.count_at(), "the sky has no %s", name);
      } else if (leaf->component_count() != components) {
        judge.Report(item, leaf->head.bytes + LeafHead::kSize, "%s has %d components, not %d", name,
                     leaf->component_count(), components);
      }
    }
    return outcome;
  });
}

}  // namespace

std::vector<Claim> PropertyRules() {
  using enum ClaimKind;
  using enum Confidence;
  return {
      PropertyClaim(kInstallRule, kPpr, "ppr.root-name", kProven, "root.name_index",
                    "A file in an install is called after its root name, in any letter case.",
                    CheckRootName),
      PropertyClaim(kRule, kPpr, "ppr.empty-name", kProven, "names.name groups.leaves.text_index",
                    "If the name table has an empty entry, it has only one, and a type 3 leaf uses "
                    "it as its value.",
                    CheckEmptyName),
      PropertyClaim(
          kRule, kPpr, "ppr.curve.flag-owners", kProven,
          "groups.leaves.components.flag groups.leaves.name_index",
          "A property with a flag 1 component has ExposureRange or Grading.Scales in its name.",
          CheckFlagOwners),
      PropertyClaim(kRule, kTimeOfDay, "ppr.globals-first", kProven, "groups.kind_index",
                    "TimeOfDay and TimeOfDay_Brio begin with a SkyGlobals group.",
                    CheckGlobalsFirst),
      PropertyClaim(
          kRule, kBrio, "ppr.id.guid", kProven, "groups.leaves.id_index",
          "In TimeOfDay_Brio, ids are GUIDs: 32 hex digits, perhaps with dashes and braces.",
          CheckGuids),
      PropertyClaim(kRule, kBrio, "ppr.id.per-pair", kProven,
                    "groups.leaves.id_index groups.leaves.name_index groups.kind_index",
                    "In TimeOfDay_Brio, a property has one id throughout each kind of group.",
                    CheckIdPerPair),
      PropertyClaim(kRule, kBrio, "ppr.id.follows-name", kProven,
                    "groups.leaves.id_index groups.leaves.name_index",
                    "In TimeOfDay_Brio, where a property is first used, its id stands right after "
                    "its name in the name table.",
                    CheckIdFollowsName),
      PropertyClaim(kRule, kBrio, "ppr.curve.starts-at-zero", kProven,
                    "groups.leaves.components.keys.time",
                    "In TimeOfDay_Brio, each curve component begins with a key at time 0.",
                    CheckStartsAtZero),
      PropertyClaim(kRule, kBrio, "ppr.curve.ends-by-one", kProven,
                    "groups.leaves.components.keys.time",
                    "In TimeOfDay_Brio, the last key of a curve component is at time 1 or before.",
                    CheckEndsByOne),
      PropertyClaim(kRule, kBrio, "ppr.sky.same-leaves", kProven,
                    "groups.leaves.name_index groups.kind_index",
                    "In TimeOfDay_Brio, every Sky lists the same properties in the same order.",
                    CheckSameLeaves),
      PropertyClaim(kRule, kBrio, "ppr.preset.leaves", kProven,
                    "groups.leaves.name_index groups.kind_index",
                    "In TimeOfDay_Brio, a SkyPreset consists of SkyName, ForcedGrade, "
                    "ForcedVolumetricFogPreset, ForcedVolumetricFogGlobalPreset and "
                    "MoveToWholeFrame, in any order.",
                    CheckPresetLeaves),
      PropertyClaim(kRule, kBrio, "ppr.sky.exposure-shape", kObserved,
                    "groups.leaves.components.count groups.leaves.name_index groups.kind_index",
                    "In TimeOfDay_Brio, a Sky's adaptive ExposureBias has one component and its "
                    "ExposureRange two.",
                    CheckExposureShape),
  };
}

}  // namespace ftprove
