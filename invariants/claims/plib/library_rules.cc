// The regularities of template libraries.
#include <absl/container/flat_hash_map.h>

#include <bitset>

#include "invariants/claims/plib/plib_type.h"

namespace ftprove {
namespace {

using plib::Plib;

template <class T>
bool IsOneOf(T value, std::initializer_list<std::type_identity_t<T>> values) {
  return std::ranges::find(values, value) != values.end();
}

void CheckBehaviourValues(const Item& item, const Plib& library, Judge& judge) {
  using plib::BehaviourHead;
  judge.Each(library.behaviours, [&](const plib::Behaviour& behaviour) {
    const BehaviourHead head = behaviour.head;
    if (!IsOneOf(head[BehaviourHead::kMode], {0, 1, 3})) {
      judge.Report(item, head.at(BehaviourHead::kMode), "expected 0, 1 or 3, found %d",
                   head[BehaviourHead::kMode]);
    }
    const auto [first, second] = head[BehaviourHead::kUnknown08];
    if (const bool valid = IsOneOf(first, {-1, 1}); !valid || second != first) {
      judge.Report(item, head.at(BehaviourHead::kUnknown08, valid ? 1 : 0),
                   "expected -1 twice or 1 twice, found %.9g and %.9g", first, second);
    }
    for (const plib::Slot& slot : behaviour.slots) {
      const float third = slot.tail[plib::SlotTail::kUnknown0C];
      if (!IsOneOf(third, {1.0F, 0.8F, 0.6F}))
        judge.Report(item, slot.tail.at(plib::SlotTail::kUnknown0C),
                     "expected 1, 0.8 or 0.6, found %.9g", third);
    }
  });
}

void CheckOneModel(const Item& item, const Plib& library, Judge& judge) {
  judge.Each(library.templates, [&](const plib::ModelTemplate& model) {
    if (model.paths.size() != 1)
      judge.Report(item, model.paths.count_at(), "expected 1, found %d", model.paths.size());
  });
}

void CheckLodWord(const Item& item, const Plib& library, Judge& judge) {
  for (const plib::ModelTemplate& model : library.templates) {
    for (const plib::LodSet& set : model.lod_sets) {
      judge.Each(set.lods, [&](const plib::Lod& lod) {
        const uint32_t word = lod.head[plib::LodHead::kUnknown05];
        if (!IsOneOf(word, {0, 1, 1'000'000, 0x7FFFFFFF})) {
          judge.Report(item, lod.head.at(plib::LodHead::kUnknown05),
                       "expected 0, 1, 1000000 or 2147483647, found %d", word);
        }
      });
    }
  }
}

void CheckSlotsMatch(const Item& item, const Plib& library, Judge& judge) {
  // For each behaviour, its slots that have ranges; nothing if the name is repeated.
  absl::flat_hash_map<std::string_view, std::optional<std::bitset<plib::kSlots>>> ranged;
  for (const plib::Behaviour& behaviour : library.behaviours) {
    std::bitset<plib::kSlots> slots;
    size_t index = 0;
    for (const plib::Slot& slot : behaviour.slots) slots[index++] = !slot.ranges.empty();
    if (const auto [entry, is_new] = ranged.try_emplace(behaviour.name, slots); !is_new)
      entry->second.reset();
  }
  judge.Each(library.templates, [&](const plib::ModelTemplate& model) {
    const auto entry = ranged.find(model.behaviour);
    if (entry == ranged.end() || !entry->second) return Outcome::kNotCovered;
    Outcome outcome = Outcome::kJudged;
    for (size_t slot = 0; slot < plib::kSlots; ++slot) {
      const uint8_t* set = model.slot_sets.at(plib::SlotSets::kSets, slot);
      if (*set >= model.lod_sets.size()) {
        outcome = Outcome::kSkipped;
      } else if ((*set != 0) != (*entry->second)[slot]) {
        judge.Report(item, set, "is set %d, but in %s this slot has %s", *set,
                     Quote{model.behaviour}, *set != 0 ? "no ranges" : "ranges");
      }
    }
    return outcome;
  });
}

void CheckMaterialIndex(const Item& item, const Plib& library, Judge& judge) {
  constexpr uint32_t kHighest = 20;
  judge.Each(library.materials, [&](const plib::Material& material) {
    const uint32_t index = material.words[plib::MaterialWords::kIndex];
    if (index > kHighest)
      judge.Report(item, material.words.at(plib::MaterialWords::kIndex), "is %d, which is above %d",
                   index, kHighest);
  });
}

void CheckDefaultNames(const Item& item, const Plib& library, Judge& judge) {
  if (!library.names.whole() || library.category == "CROWDTEMPLATE") return;
  judge.Once([&] {
    if (library.names.size() != 1) {
      judge.Report(item, library.names.count_at(), "expected 1, found %d", library.names.size());
    } else if (const Text name = library.names.front().name; !name.empty()) {
      judge.Report(item, name.at, "expected an empty name, found %s", Quote{name});
    }
  });
}

void CheckStems(const Item& item, const Plib& library, Judge& judge) {
  judge.Each(library.templates, [&](const plib::ModelTemplate& model) {
    if (!model.name.ends_with(k3dEnding)) return Outcome::kNotCovered;
    if (model.paths.empty()) return Outcome::kSkipped;
    const std::string_view path = model.paths.front().path;
    const std::string_view name = path.substr(path.find_last_of("\\/") + 1);
    const std::string_view stem = name.substr(0, name.rfind('.'));
    if (!EqualsIgnoringCase(stem, model.name.substr(0, model.name.size() - k3dEnding.size())))
      judge.Report(item, model.name.at, "%s has the file stem %s", Quote{model.name}, Quote{stem});
    return Outcome::kJudged;
  });
}

Claim ObservedRule(const Role& role, std::string_view id, std::string_view fields,
                   std::string_view statement, void (*check)(const Item&, const Plib&, Judge&)) {
  return {{id, Confidence::kObserved, plib::rules::kPage, fields, statement},
          ClaimKind::kRule,
          {&role},
          OnEachItem(check)};
}

}  // namespace

std::vector<Claim> LibraryRules() {
  return {
      ObservedRule(kTemplates, "plib.behaviour.values",
                   "behaviours.mode behaviours.unknown_0x08 behaviours.slots.unknown_0x0C",
                   "A behaviour has mode 0, 1 or 3, followed by -1 twice or 1 twice, and the third "
                   "float of each slot is 1, 0.8 or 0.6.",
                   CheckBehaviourValues),
      ObservedRule(kTemplates, "plib.template.one-model", "templates.paths.count",
                   "A model template lists a single path.", CheckOneModel),
      ObservedRule(kTemplates, "plib.template.lod-word", "templates.lod_sets.lods.unknown_0x05",
                   "The word after a LOD's number is 0, 1, 1,000,000 or 0x7FFFFFFF.", CheckLodWord),
      ObservedRule(
          kSummerTemplates, "plib.summer.slots-match",
          "templates.slot_sets templates.behaviour behaviours.name",
          "In summer, a template gives a LOD set to just those slots in which its behaviour has "
          "ranges. Templates whose behaviour name is missing or ambiguous are exempt.",
          CheckSlotsMatch),
      ObservedRule(kTemplates, "plib.material.index", "materials.material_index",
                   "No material has an index above 20.", CheckMaterialIndex),
      ObservedRule(kTemplates, "plib.names.default", "names library_header.category",
                   "A library ends with a single empty name, unless its category is CROWDTEMPLATE.",
                   CheckDefaultNames),
      ObservedRule(kSummerTemplates, "plib.summer.stems", "templates.name templates.paths.path",
                   "In summer, the model file of a template X_3D is called X, in any letter case.",
                   CheckStems),
  };
}

}  // namespace ftprove
