#include "readers/plib/plib.h"

#include "readers/core/guided_walker.h"

namespace ftprove::plib {
namespace {

constexpr WalkRules kWalkRules{&rules::kLayout, &rules::kStrings};
constexpr std::array kLayoutVersions = {kTemplatesVersion, kGroupsVersion};
constexpr Versions kVersions{"plib", &rules::kVersion, "38 or 9", kLayoutVersions, DecimalVersion};

// Nobody has seen an entry of these lists, so one with entries cannot be stepped over.
template <class W>
void WalkUnseenLists(W& w, std::string_view section,
                     std::initializer_list<std::string_view> counts) {
  w.Section(section, [&] {
    for (const std::string_view name : counts) {
      const uint8_t* at = w.at();
      const auto count = w.template Number<uint32_t>(name);
      w.Require(count == 0, rules::kEmptyLists, at, "a list of unknown layout has %d entries",
                count);
    }
  });
}

template <class W>
void WalkTemplates(W& w, Plib& plib) {
  w.Section("library_header", [&] {
    plib.category = w.String("category");
    plib.hash = w.template Number<uint64_t>("hash");
  });
  w.ListSection("behaviours", plib.behaviours);
  w.ListSection("templates", plib.templates);
  w.ListSection("tailors", plib.tailors);
  w.ListSection("uv_entries", plib.uv_entries);
  WalkUnseenLists(w, "unseen_after_uv", {"length"});
  w.ListSection("scale_entries", plib.scale_entries);
  WalkUnseenLists(w, "unseen_after_scale", {"first_length", "second_length"});
  w.ListSection("density_entries", plib.density_entries);
  w.ListSection("materials", plib.materials);
  w.ListSection("placements", plib.placements);
  WalkUnseenLists(w, "unseen_after_placements", {"length"});
  w.ListSection("names", plib.names);
}

template <class W>
Text WalkGroupLibraryName(W& w, std::string_view field) {
  const Text name = w.String(field);
  w.Judged(rules::kGroupNames);
  if (W::kChecks && name != "GRASSTEMPLATE") {
    w.report(rules::kGroupNames, name.at, "expected \"GRASSTEMPLATE\", found %s",
             std::string_view(Quoted(name)));
  }
  return name;
}

template <class W>
void WalkGroups(W& w, Plib& plib) {
  w.Section("group_header", [&] {
    plib.name = WalkGroupLibraryName(w, "name");
    plib.name_again = WalkGroupLibraryName(w, "name_again");
  });
  w.ListSection("groups", plib.groups);
  w.ListSection("sets", plib.sets);
  w.Section("group_end",
            [&] { plib.group_end_unknown_0x00 = w.template Number<float>("unknown_0x00"); });
}

template <class W>
void Walk(W& w, Plib& plib, const ReadOptions& options) {
  w.Section("header", [&] {
    const uint8_t* at = w.at();
    const auto is_known = [](uint32_t version) {
      return version == kTemplatesVersion || version == kGroupsVersion;
    };
    plib.version =
        ChooseLayout(w, kVersions, is_known, w.template Number<uint32_t>("version"), at, options);
    plib.unknown_0x04 = w.template Number<uint32_t>("unknown_0x04");
  });
  if (w.When(plib.version == kTemplatesVersion)) WalkTemplates(w, plib);
  if (w.When(plib.version == kGroupsVersion)) WalkGroups(w, plib);
  w.ExpectEnd();
}

void Observe(Bytes file, Observer& observer, const ReadOptions& options) {
  Plib plib;
  RunWalk(file, kWalkRules, observer, [&](auto& w) { Walk(w, plib, options); });
}

template <class T>
std::optional<T> Nth(const List<T>& list, size_t index) {
  for (const T& entry : list) {
    if (index-- == 0) return entry;
  }
  return std::nullopt;
}

void WalkGuided(Guide& guide, const ReadOptions& options) {
  Plib plib;
  GuidedWalker walker(guide);
  Walk(walker, plib, options);
}

constexpr GuidedFormat kGuided{WalkGuided, kWalkRules, &kVersions, 0,
                               "header.version groups.item_count"};

}  // namespace

constinit const Format kFormat{
    "plib",
    ".plib",
    rules::kAll,
    kLayoutVersions,
    [](Bytes file, Sink& sink, const ReadOptions& options) { CollectPlib(file, sink, options); },
    Observe,
    nullptr,
    {},
    nullptr,
    kLists,
    &kGuided};

Plib CollectPlib(Bytes file, Sink& sink, const ReadOptions& options) {
  Plib plib;
  plib.complete = RunWalk(file, kWalkRules, sink, [&](auto& w) { Walk(w, plib, options); });
  return plib;
}

absl::StatusOr<Plib> ReadPlib(Bytes file) { return ReadStrictly(kFormat, file, CollectPlib); }

std::vector<Band> SlotBands(const Behaviour& behaviour, const ModelTemplate& model, size_t slot) {
  const std::optional<Slot> chosen = Nth(behaviour.slots, slot);
  if (!chosen) return {};
  std::vector<Band> bands;
  for (const Range range : chosen->ranges)
    bands.push_back({range[Range::kStart], range[Range::kEnd], std::nullopt});
  size_t band = 0;
  for (const Lod& lod :
       Nth(model.lod_sets, model.slot_sets[SlotSets::kSets][slot]).value_or(LodSet{}).lods) {
    if (band < bands.size()) bands[band++].lod = lod.head[LodHead::kLod];
  }
  return bands;
}

}  // namespace ftprove::plib
