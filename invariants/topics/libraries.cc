// The regularities of template libraries, and what is counted in them.
#include <absl/container/flat_hash_map.h>

#include <bitset>
#include <set>

#include "invariants/topics.h"

namespace ftprove {
namespace {

using plib::Plib;

constexpr std::string_view k3dEnding = "_3D";

template <class T>
bool IsOneOf(T value, std::initializer_list<std::type_identity_t<T>> values) {
  return std::ranges::find(values, value) != values.end();
}

void CheckBehaviourValues(const File& file, const Plib& library, Findings& findings) {
  using plib::BehaviourHead;
  for (const plib::Behaviour& behaviour : library.behaviours) {
    const BehaviourHead head = behaviour.head;
    if (!IsOneOf(head[BehaviourHead::kMode], {0, 1, 3})) {
      findings.Add(file, head.at(BehaviourHead::kMode), "expected 0, 1 or 3, found %d",
                   head[BehaviourHead::kMode]);
    }
    const auto [first, second] = head[BehaviourHead::kUnknown08];
    if (const bool valid = IsOneOf(first, {-1, 1}); !valid || second != first) {
      findings.Add(file, head.at(BehaviourHead::kUnknown08, valid ? 1 : 0),
                   "expected -1 twice or 1 twice, found %.9g and %.9g", first, second);
    }
    for (const plib::Slot& slot : behaviour.slots) {
      const float third = slot.tail[plib::SlotTail::kUnknown0C];
      if (!IsOneOf(third, {1.0F, 0.8F, 0.6F}))
        findings.Add(file, slot.tail.at(plib::SlotTail::kUnknown0C),
                     "expected 1, 0.8 or 0.6, found %.9g", third);
    }
  }
}

void CheckOneModel(const File& file, const Plib& library, Findings& findings) {
  for (const plib::ModelTemplate& model : library.templates) {
    if (model.paths.size() != 1)
      findings.Add(file, model.paths.count_at(), "expected 1, found %d", model.paths.size());
  }
}

void CheckLodWord(const File& file, const Plib& library, Findings& findings) {
  for (const plib::ModelTemplate& model : library.templates) {
    for (const plib::LodSet& set : model.lod_sets) {
      for (const plib::Lod& lod : set.lods) {
        const uint32_t word = lod.head[plib::LodHead::kUnknown05];
        if (!IsOneOf(word, {0, 1, 1'000'000, 0x7FFFFFFF})) {
          findings.Add(file, lod.head.at(plib::LodHead::kUnknown05),
                       "expected 0, 1, 1000000 or 2147483647, found %d", word);
        }
      }
    }
  }
}

void CheckSlotsMatch(const File& file, const Plib& library, Findings& findings) {
  // For each behaviour, its slots that have ranges; nothing if the name is repeated.
  absl::flat_hash_map<std::string_view, std::optional<std::bitset<plib::kSlots>>> ranged;
  for (const plib::Behaviour& behaviour : library.behaviours) {
    std::bitset<plib::kSlots> slots;
    size_t index = 0;
    for (const plib::Slot& slot : behaviour.slots) slots[index++] = !slot.ranges.empty();
    if (const auto [entry, is_new] = ranged.try_emplace(behaviour.name, slots); !is_new)
      entry->second.reset();
  }
  for (const plib::ModelTemplate& model : library.templates) {
    const auto entry = ranged.find(model.behaviour);
    if (entry == ranged.end()) continue;
    const std::optional<std::bitset<plib::kSlots>>& slots = entry->second;
    for (size_t slot = 0; slots && slot < plib::kSlots; ++slot) {
      const uint8_t* set = model.slot_sets.at(plib::SlotSets::kSets, slot);
      if (*set < model.lod_sets.size() && (*set != 0) != (*slots)[slot]) {
        findings.Add(file, set, "is set %d, but in %s this slot has %s", *set,
                     Quote{model.behaviour}, *set != 0 ? "no ranges" : "ranges");
      }
    }
  }
}

void CheckMaterialIndex(const File& file, const Plib& library, Findings& findings) {
  constexpr uint32_t kHighest = 20;
  for (const plib::Material& material : library.materials) {
    const uint32_t index = material.words[plib::MaterialWords::kIndex];
    if (index > kHighest)
      findings.Add(file, material.words.at(plib::MaterialWords::kIndex), "is %d, which is above %d",
                   index, kHighest);
  }
}

void CheckDefaultNames(const File& file, const Plib& library, Findings& findings) {
  if (!library.names.whole() || library.category == "CROWDTEMPLATE") return;
  if (library.names.size() != 1) {
    findings.Add(file, library.names.count_at(), "expected 1, found %d", library.names.size());
  } else if (const Text name = library.names.front().name; !name.empty()) {
    findings.Add(file, name.at, "expected an empty name, found %s", Quote{name});
  }
}

void CheckStems(const File& file, const Plib& library, Findings& findings) {
  for (const plib::ModelTemplate& model : library.templates) {
    if (!model.name.ends_with(k3dEnding) || model.paths.empty()) continue;
    const std::string_view path = model.paths.front().path;
    const std::string_view name = path.substr(path.find_last_of("\\/") + 1);
    const std::string_view stem = name.substr(0, name.rfind('.'));
    if (!EqualsIgnoringCase(stem, model.name.substr(0, model.name.size() - k3dEnding.size()))) {
      findings.Add(file, model.name.at, "%s has the file stem %s", Quote{model.name}, Quote{stem});
    }
  }
}

void CompareWithMirror(const File& summer, const File& plain, Findings& findings) {
  if (!summer.content || !plain.content) return;
  const Bytes a = summer.bytes();
  if (std::ranges::equal(a, plain.bytes())) return;
  const auto offset = static_cast<size_t>(std::ranges::mismatch(a, plain.bytes()).in1 - a.begin());
  findings.Add(summer, {std::min(offset, std::max<size_t>(a.size(), 1) - 1), "copies", 0},
               "from here on it differs from %s", plain.entry.path);
}

void CheckMirrored(const Install& install, Findings& findings) {
  constexpr std::string_view kPlain = "/instancetemplates/objects/";
  constexpr std::string_view kSummer = "/instancetemplates/summer/objects/";
  std::map<std::string, std::array<const File*, 2>> pairs;  // By the key of the plain one.
  for (const File& file : install.files) {
    if (file.entry.kind != FileKind::kPlib) continue;
    std::string key = file.entry.key;
    if (const size_t at = key.find(kSummer); at != std::string::npos) {
      pairs[key.replace(at, kSummer.size(), kPlain)][0] = &file;
    } else if (key.find(kPlain) != std::string::npos) {
      pairs[key][1] = &file;
    }
  }
  if (pairs.empty())
    findings.CannotCheck(
        "there is no .plib file in instancetemplates/objects or instancetemplates/summer/objects");
  for (const auto& [key, pair] : pairs) {
    const auto [summer, plain] = pair;
    if (summer != nullptr && plain != nullptr) {
      CompareWithMirror(*summer, *plain, findings);
    } else {
      findings.Add(*(summer != nullptr ? summer : plain), {0, "copies", 0},
                   "%s has no file of this name",
                   summer != nullptr ? "objects/" : "summer/objects/");
    }
  }
}

void MeasureLibraries(const Install& install, Findings& findings) {
  std::map<std::string_view, size_t> totals;
  install.ForEach<Plib>(kTemplates, [&](const File& /*file*/, const Plib& library) {
    totals["files"] += 1;
    totals["behaviours"] += library.behaviours.size();
    totals["model templates"] += library.templates.size();
    totals["placement templates"] += library.placements.size();
  });
  Census(findings).CountAll(totals);
}

void MeasureGroups(const Install& install, Findings& findings) {
  std::map<std::string_view, size_t> totals = {{"items", 0}};
  install.ForEach<Plib>(kGrassGroups, [&](const File& /*file*/, const Plib& library) {
    totals["files"] += 1;
    totals["groups"] += library.groups.size();
    totals["sets"] += library.sets.size();
    for (const plib::Group& group : library.groups) totals["items"] += group.items.size();
  });
  Census(findings).CountAll(totals);
}

void MeasureFolders(const Install& install, Findings& findings) {
  std::set<std::string_view> folders;
  std::set<std::string_view> categories;
  size_t named_3d = 0;
  install.ForEach<Plib>(kTemplates, [&](const File& file, const Plib& library) {
    folders.insert(ParentOf(file.entry.key));
    categories.insert(library.category);
    if ((file.inputs & kSummerTemplates) == 0) return;
    for (const plib::ModelTemplate& model : library.templates)
      named_3d += model.name.ends_with(k3dEnding) ? 1 : 0;
  });
  const Census census(findings);
  census.Count("folders", folders.size());
  census.Count("categories", categories.size());
  census.Count("summer templates named _3D", named_3d);
}

template <class CheckOne>
Claim ObservedRule(Input input, std::string_view id, std::string_view fields,
                   std::string_view statement, CheckOne check) {
  return {{id, Confidence::kObserved, plib::rules::kPage, fields, statement},
          input,
          ClaimKind::kRule,
          EachFile<Plib>(input, check)};
}

}  // namespace

std::vector<Claim> LibraryClaims() {
  using enum ClaimKind;
  using enum Confidence;
  using plib::rules::kPage;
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
          kSummerTemplates, "plib.summer.slots-match", "templates.slot_sets",
          "In summer, a template gives a LOD set to just those slots in which its behaviour has "
          "ranges. Templates whose behaviour name is missing or ambiguous are exempt.",
          CheckSlotsMatch),
      ObservedRule(kTemplates, "plib.material.index", "materials.material_index",
                   "No material has an index above 20.", CheckMaterialIndex),
      ObservedRule(kTemplates, "plib.names.default", "names",
                   "A library ends with a single empty name, unless its category is CROWDTEMPLATE.",
                   CheckDefaultNames),
      ObservedRule(kSummerTemplates, "plib.summer.stems", "templates.name",
                   "In summer, the model file of a template X_3D is called X, in any letter case.",
                   CheckStems),
      {{"plib.summer.mirrored", kObserved, kPage, "",
        "The libraries in objects/ are exact copies of those in summer/objects/."},
       kPlib,
       kInstallRule,
       CheckMirrored},
      {{"plib.census.libraries", kProven, kPage, "behaviours templates placements",
        "How many version 38 libraries there are, and their behaviours, model templates and "
        "placement templates."},
       kTemplates,
       kFigure,
       MeasureLibraries},
      {{"plib.census.groups", kProven, kPage, "groups sets",
        "How many version 9 libraries there are, and their groups, items and sets."},
       kGrassGroups,
       kFigure,
       MeasureGroups},
      {{"plib.census.folders", kObserved, kPage, "library_header.category",
        "How many folders and categories the version 38 libraries have, and how many summer "
        "templates are named _3D."},
       kTemplates,
       kFigure,
       MeasureFolders},
  };
}

}  // namespace ftprove
