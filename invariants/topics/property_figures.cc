// What is counted in the structure of .ppr files.
#include <set>

#include "invariants/topics.h"
#include "invariants/word_set.h"

namespace ftprove {
namespace {

using ppr::Leaf;
using ppr::LeafType;
using Counts = std::map<std::string, size_t>;

void MeasurePropertyFiles(const Install& install, Findings& findings) {
  Counts totals;
  install.ForEach<Properties>(kPpr, [&](const File& file, const Properties& properties) {
    const ppr::Ppr& ppr = properties.file();
    totals["files"] += 1;
    totals["files in " + std::string(ParentOf(file.entry.key))] += 1;
    totals["files with an empty name"] += std::ranges::any_of(ppr.names, &Text::empty) ? 1 : 0;
    size_t flagged = 0;
    for (const Leaf& leaf : properties.leaves()) {
      for (const ppr::Component& component : leaf.curve) flagged += component.flag;
    }
    const Census census(findings, file);
    census.Count("version", Load<uint32_t>(file.bytes().data()));
    census.Count("names", ppr.names.size());
    census.Count("groups", ppr.groups.size());
    census.Count("leaves of the first group",
                 ppr.groups.empty() ? 0 : properties.groups().front().all.size());
    census.Count("flag 1 components", flagged);
  });
  Census(findings).CountAll(totals);
}

void MeasureLeaves(const File& file, const Properties& properties, Findings& findings) {
  WordSet pairs;
  WordSet names;
  WordSet pair_names;
  for (const Properties::Group& group : properties.groups()) {
    for (const Leaf& leaf : group.all) {
      pairs.Insert(properties.PairOf(group, leaf));
      names.Insert(properties.Identity(leaf.name()));
      if (leaf.type() == LeafType::kPair) pair_names.Insert(properties.Identity(leaf.name()));
    }
  }
  const std::span<const Leaf> leaves = properties.leaves();
  const Census census(findings, file);
  census.Count("leaves", leaves.size());
  census.Count("pairs of kind and property", pairs.size());
  census.Count("property names", names.size());
  census.Count("ids right after their name", std::ranges::count_if(leaves, [](const Leaf& leaf) {
                 return leaf.id() == leaf.name() + 1;
               }));
  census.Count("type 0 leaves", std::ranges::count(leaves, LeafType::kBoolean, &Leaf::type));
  census.Count("type 4 leaves", std::ranges::count(leaves, LeafType::kPair, &Leaf::type));
  census.Count("names of type 4 leaves", pair_names.size());
  census.Count("type 7 leaves", std::ranges::count(leaves, LeafType::kQuad, &Leaf::type));
  if (const auto quad = std::ranges::find(leaves, LeafType::kQuad, &Leaf::type);
      quad != leaves.end()) {
    census.Set("name of the first type 7 leaf", std::string(properties.Name(quad->name())));
  }
}

std::string_view NameFamily(std::string_view name) {
  if (name.find("ExposureRange") != std::string_view::npos) return "contain ExposureRange";
  if (name.ends_with("SunShadowChannelSelection")) return "end SunShadowChannelSelection";
  return name.ends_with("Grading.Scales") ? "end Grading.Scales" : "are of no known family";
}

Counts CountCurveShapes(const Properties& properties) {
  std::map<std::pair<LeafType, uint32_t>, size_t> shapes;
  std::set<std::pair<uint32_t, std::string_view>> wide_names;
  for (const Leaf& leaf : properties.leaves()) {
    if (leaf.type() != LeafType::kCurve && leaf.type() != LeafType::kColourCurve) continue;
    ++shapes[{leaf.type(), leaf.component_count()}];
    if (leaf.curve.size() > 1) wide_names.emplace(leaf.curve.size(), properties.Name(leaf.name()));
  }
  Counts counts;
  for (const auto& [shape, leaves] : shapes) {
    counts[absl::StrFormat("type %d leaves with %d component%s", static_cast<int>(shape.first),
                           shape.second, shape.second == 1 ? "" : "s")] = leaves;
  }
  for (const auto& [components, name] : wide_names)
    ++counts[absl::StrFormat("names with %d components that %s", components, NameFamily(name))];
  return counts;
}

void MeasureCurves(const File& file, const Properties& properties, Findings& findings) {
  size_t components = 0;
  size_t ending_at_one = 0;
  size_t going_back = 0;
  std::optional<float> earliest_end;
  for (const Leaf& leaf : properties.leaves()) {
    leaf.ForEachComponent([&](const ppr::Component& component) {
      ++components;
      if (component.key_count == 0) return;
      const float end = component.Time(component.key_count - 1);
      ending_at_one += end == 1 ? 1 : 0;
      earliest_end = std::min(earliest_end.value_or(end), end);
      bool goes_back = false;
      for (size_t key = 1; key < component.key_count; ++key)
        goes_back |= component.Time(key) < component.Time(key - 1);
      going_back += goes_back ? 1 : 0;
    });
  }
  const Census census(findings, file);
  census.CountAll(CountCurveShapes(properties));
  census.Count("components", components);
  census.Count("components that end at time 1", ending_at_one);
  census.Count("components with a key before its predecessor", going_back);
  if (earliest_end) census.Set("earliest end", ValueOfFloat(*earliest_end));
}

void MeasureKinds(const File& file, const Properties& properties, Findings& findings) {
  Counts kinds;
  for (const Properties::Group& group : properties.groups())
    ++kinds["groups of kind " + std::string(properties.Name(group.kind()))];
  const Census census(findings, file);
  census.Count("kinds", kinds.size());
  census.CountAll(kinds);
}

}  // namespace

std::vector<Claim> PropertyFigures() {
  using enum ClaimKind;
  using enum Confidence;
  return {
      {{"ppr.census.files", kProven, ppr::rules::kPage, "header",
        "Which property files there are, with the version and the numbers of names, groups and "
        "flag 1 components of each."},
       kPpr,
       kFigure,
       MeasurePropertyFiles},
      PropertyClaim(
          kFigure, kBrio, "ppr.census.leaves", kProven, "groups.leaves.type",
          "How many leaves and property names TimeOfDay_Brio has, and how many of the rarer types.",
          MeasureLeaves),
      PropertyClaim(
          kFigure, kBrio, "ppr.census.curves", kProven, "groups.leaves.components",
          "How many components the curves of TimeOfDay_Brio have, and at what times they end.",
          MeasureCurves),
      PropertyClaim(kFigure, kBrio, "ppr.census.kinds", kProven, "groups.kind_index",
                    "How many groups of each kind TimeOfDay_Brio has.", MeasureKinds),
  };
}

}  // namespace ftprove
