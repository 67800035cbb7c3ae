// The regularities of .ppr files.
#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>

#include "invariants/topics.h"

namespace ftprove {
namespace {

using ppr::Leaf;
using ppr::LeafHead;
using Group = Properties::Group;

void CheckRootName(const File& file, const Properties& properties, Findings& findings) {
  const std::string_view name = FileName(file.entry.path);
  const std::string_view stem = name.substr(0, name.rfind('.'));
  const std::optional<Text> root = properties.file().root_name();
  if (root && !EqualsIgnoringCase(*root, stem))
    findings.Add(file, root->at, "the root name is %s, and the file's stem is %s", Quote{*root},
                 Quote{stem});
}

void CheckEmptyName(const File& file, const Properties& properties, Findings& findings) {
  bool seen = false;
  for (uint32_t index = 0; const Text& name : properties.file().names) {
    const auto is_value = [own = index++](const Leaf& leaf) { return leaf.text() == own; };
    if (!name.empty()) continue;
    if (std::exchange(seen, true)) {
      findings.Add(file, name.at, "an earlier name is empty too");
    } else if (file.whole() && std::ranges::none_of(properties.leaves(), is_value)) {
      findings.Add(file, name.at, "the empty name is not the value of any leaf");
    }
  }
}

void CheckFlagOwners(const File& file, const Properties& properties, Findings& findings) {
  for (const Leaf& leaf : properties.leaves()) {
    for (const ppr::Component& component : leaf.curve) {
      if (component.flag != 1 || !properties.HasName(leaf.name())) continue;
      const std::string_view name = properties.Name(leaf.name());
      if (name.find("ExposureRange") == std::string_view::npos &&
          name.find("Grading.Scales") == std::string_view::npos) {
        findings.Add(file, component.at, "is 1 in the property %s", Quote{name});
      }
    }
  }
}

void CheckGlobalsFirst(const File& file, const Properties& properties, Findings& findings) {
  if (properties.groups().empty()) {
    if (file.whole()) findings.Add(file, properties.file().groups.count_at(), "there is no group");
    return;
  }
  const Group& first = properties.groups().front();
  if (properties.HasName(first.kind()) && properties.Name(first.kind()) != "SkyGlobals") {
    findings.Add(file, first.head.at(ppr::GroupHead::kKind), "expected \"SkyGlobals\", found %s",
                 Quote{properties.Name(first.kind())});
  }
}

bool IsGuid(std::string_view text) {
  if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
  const auto digits = std::ranges::count_if(
      text, [](char c) { return absl::ascii_isxdigit(static_cast<uint8_t>(c)); });
  return digits == 32 && digits + std::ranges::count(text, '-') == std::ssize(text);
}

void CheckGuids(const File& file, const Properties& properties, Findings& findings) {
  std::vector<bool> is_guid;
  for (const Text& name : properties.file().names) is_guid.push_back(IsGuid(name));
  for (const Leaf& leaf : properties.leaves()) {
    if (properties.HasName(leaf.id()) && !is_guid[leaf.id()]) {
      findings.Add(file, leaf.head.at(LeafHead::kId), "%s is not a GUID",
                   Quote{properties.Name(leaf.id())});
    }
  }
}

void CheckIdPerPair(const File& file, const Properties& properties, Findings& findings) {
  absl::flat_hash_map<uint32_t, uint32_t> ids;
  for (const Group& group : properties.groups()) {
    for (const Leaf& leaf : group.all) {
      if (!properties.HasName(std::max({group.kind(), leaf.name(), leaf.id()}))) continue;
      const uint32_t id = properties.Identity(leaf.id());
      const uint32_t first = ids.try_emplace(properties.PairOf(group, leaf), id).first->second;
      if (id != first) {
        findings.Add(file, leaf.head.at(LeafHead::kId),
                     "is %s, but an earlier %s in this kind of group has %s",
                     Quote{properties.Name(id)}, Quote{properties.Name(leaf.name())},
                     Quote{properties.Name(first)});
      }
    }
  }
}

void CheckIdFollowsName(const File& file, const Properties& properties, Findings& findings) {
  std::vector<uint8_t> seen(properties.file().names.size());
  for (const Leaf& leaf : properties.leaves()) {
    if (!properties.HasName(leaf.name()) ||
        std::exchange(seen[properties.Identity(leaf.name())], 1) != 0)
      continue;
    if (properties.HasName(leaf.id()) && leaf.id() != leaf.name() + 1) {
      findings.Add(file, leaf.head.at(LeafHead::kId),
                   "expected %d at the first use of %s, found %d", leaf.name() + 1,
                   Quote{properties.Name(leaf.name())}, leaf.id());
    }
  }
}

void CheckStartsAtZero(const File& file, const Properties& properties, Findings& findings) {
  for (const Leaf& leaf : properties.leaves()) {
    leaf.ForEachComponent([&](const ppr::Component& component) {
      if (component.key_count == 0) {
        findings.Add(file, component.at + sizeof component.flag, "the component has no key");
      } else if (component.Time(0) != 0) {
        findings.Add(file, component.key_at(0), "expected 0, found %g", component.Time(0));
      }
    });
  }
}

void CheckSameLeaves(const File& file, const Properties& properties, Findings& findings) {
  const std::vector<Group> skies = properties.GroupsOfKind("Sky");
  const auto same = [&](const Leaf& a, const Leaf& b) {
    return !properties.HasName(std::max(a.name(), b.name())) ||
           properties.Identity(a.name()) == properties.Identity(b.name());
  };
  for (const Group& sky : skies) {
    const std::span<const Leaf> usual = skies.front().all;
    const auto [own, other] = std::ranges::mismatch(sky.all, usual, same);
    if (own != sky.all.end() && other != usual.end()) {
      findings.Add(file, own->head.at(LeafHead::kName), "is %s, where the first sky has %s",
                   Quote{properties.Name(own->name())}, Quote{properties.Name(other->name())});
    } else if (sky.all.size() != usual.size()) {
      findings.Add(file, sky.leaves.count_at(), "is %d, but the first sky has %d leaves",
                   sky.all.size(), usual.size());
    }
  }
}

void CheckPresetLeaves(const File& file, const Properties& properties, Findings& findings) {
  for (const Group& preset : properties.GroupsOfKind("SkyPreset")) {
    std::vector<std::string_view> wanted = {"SkyName", "ForcedGrade", "ForcedVolumetricFogPreset",
                                            "ForcedVolumetricFogGlobalPreset", "MoveToWholeFrame"};
    const bool too_few = preset.all.size() < wanted.size();
    for (const Leaf& leaf : preset.all) {
      if (properties.HasName(leaf.name()) &&
          std::erase(wanted, properties.Name(leaf.name())) == 0) {
        findings.Add(file, leaf.head.at(LeafHead::kName),
                     "%s is repeated or does not belong in a preset",
                     Quote{properties.Name(leaf.name())});
      }
    }
    if (too_few)
      findings.Add(file, preset.leaves.count_at(), "the preset has no %s", Quote{wanted.front()});
  }
}

void CheckExposureShape(const File& file, const Properties& properties, Findings& findings) {
  constexpr std::array<std::pair<std::string_view, uint32_t>, 2> kShapes = {
      {{"PostProcess.AdaptiveExposure.ExposureBias", 1},
       {"PostProcess.AdaptiveExposure.ExposureRange", 2}}};
  for (const Group& sky : properties.GroupsOfKind("Sky")) {
    const bool all_named = std::ranges::all_of(
        sky.all, [&](const Leaf& leaf) { return properties.HasName(leaf.name()); });
    for (const auto& [name, components] : kShapes) {
      const Leaf* leaf = properties.Find(sky, name);
      if (leaf == nullptr) {
        if (all_named) findings.Add(file, sky.leaves.count_at(), "the sky has no %s", name);
      } else if (leaf->component_count() != components) {
        findings.Add(file, leaf->head.bytes + LeafHead::kSize, "%s has %d components, not %d", name,
                     leaf->component_count(), components);
      }
    }
  }
}

}  // namespace

std::vector<Claim> PropertyRules() {
  using enum ClaimKind;
  using enum Confidence;
  return {
      PropertyClaim(kInstallRule, kPpr, "ppr.root-name", kProven, "root.name_index",
                    "A file in an install is called after its root name, in any letter case.",
                    CheckRootName),
      PropertyClaim(kRule, kPpr, "ppr.empty-name", kProven, "names.name",
                    "If the name table has an empty entry, it has only one, and a type 3 leaf uses "
                    "it as its value.",
                    CheckEmptyName),
      PropertyClaim(
          kRule, kPpr, "ppr.curve.flag-owners", kProven, "groups.leaves.components.flag",
          "A property with a flag 1 component has ExposureRange or Grading.Scales in its name.",
          CheckFlagOwners),
      PropertyClaim(kRule, kTimeOfDay, "ppr.globals-first", kProven, "groups.kind_index",
                    "TimeOfDay and TimeOfDay_Brio begin with a SkyGlobals group.",
                    CheckGlobalsFirst),
      PropertyClaim(
          kRule, kBrio, "ppr.id.guid", kProven, "groups.leaves.id_index",
          "In TimeOfDay_Brio, ids are GUIDs: 32 hex digits, perhaps with dashes and braces.",
          CheckGuids),
      PropertyClaim(kRule, kBrio, "ppr.id.per-pair", kProven, "groups.leaves.id_index",
                    "In TimeOfDay_Brio, a property has one id throughout each kind of group.",
                    CheckIdPerPair),
      PropertyClaim(kRule, kBrio, "ppr.id.follows-name", kProven, "groups.leaves.id_index",
                    "In TimeOfDay_Brio, where a property is first used, its id stands right after "
                    "its name in the name table.",
                    CheckIdFollowsName),
      PropertyClaim(kRule, kBrio, "ppr.curve.starts-at-zero", kProven,
                    "groups.leaves.components.keys.time",
                    "In TimeOfDay_Brio, each curve component begins with a key at time 0.",
                    CheckStartsAtZero),
      PropertyClaim(kRule, kBrio, "ppr.sky.same-leaves", kProven, "groups.leaves.name_index",
                    "In TimeOfDay_Brio, every Sky lists the same properties in the same order.",
                    CheckSameLeaves),
      PropertyClaim(kRule, kBrio, "ppr.preset.leaves", kProven, "groups.leaves.name_index",
                    "In TimeOfDay_Brio, a SkyPreset consists of SkyName, ForcedGrade, "
                    "ForcedVolumetricFogPreset, ForcedVolumetricFogGlobalPreset and "
                    "MoveToWholeFrame, in any order.",
                    CheckPresetLeaves),
      PropertyClaim(kRule, kBrio, "ppr.sky.exposure-shape", kObserved,
                    "groups.leaves.components.count",
                    "In TimeOfDay_Brio, a Sky's adaptive ExposureBias has one component and its "
                    "ExposureRange two.",
                    CheckExposureShape),
  };
}

}  // namespace ftprove
