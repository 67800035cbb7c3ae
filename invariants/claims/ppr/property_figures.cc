// What is counted in the structure of .ppr files.
#include <set>

#include "base/word_set.h"
#include "invariants/claims/ppr/ppr_type.h"

namespace ftprove {
namespace {

using ppr::Leaf;
using ppr::LeafType;

Totals MeasurePropertyFile(const Item& item, Judge& judge) {
  const auto& properties = item.as<Properties>();
  const ppr::Ppr& ppr = properties.file();
  size_t flagged = 0;
  judge.Each(properties.leaves(), [&](const Leaf& leaf) {
    for (const ppr::Component& component : leaf.curve) flagged += component.flag;
  });
  const Census census(judge, item);
  census.Count("version", Load<uint32_t>(item.bytes().data()));
  census.Count("names", ppr.names.size());
  census.Count("groups", ppr.groups.size());
  census.Count("leaves of the first group",
               ppr.groups.empty() ? 0 : properties.groups().front().all.size());
  census.Count("flag 1 components", flagged);
  return {{"files", 1},
          {"files in " + std::string(ParentOf(item.key())), 1},
          {"files with an empty name", std::ranges::any_of(ppr.names, &Text::empty) ? 1 : 0}};
}

void MeasureLeaves(const Item& item, const Properties& properties, Judge& judge) {
  WordSet pairs;
  WordSet names;
  WordSet pair_names;
  for (const Properties::Group& group : properties.groups()) {
    judge.Each(group.all, [&](const Leaf& leaf) {
      if (!properties.HasName(std::max({group.kind(), leaf.name(), leaf.id()})))
        return Outcome::kSkipped;
      pairs.Insert(properties.PairOf(group, leaf));
      names.Insert(properties.Identity(leaf.name()));
      if (leaf.type() == LeafType::kPair) pair_names.Insert(properties.Identity(leaf.name()));
      return Outcome::kJudged;
    });
  }
  const std::span<const Leaf> leaves = properties.leaves();
  const Census census(judge, item);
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
    // The notes give only the ending of its name.
    constexpr std::string_view kEnding = "GroundPlaneColour";
    const std::string_view name = properties.Name(quad->name());
    census.Set("name of the first type 7 leaf",
               std::string(name.ends_with(kEnding) ? kEnding : name));
  }
}

std::string_view NameFamily(std::string_view name) {
  if (name.contains("ExposureRange")) return "contain ExposureRange";
  if (name.ends_with("SunShadowChannelSelection")) return "end SunShadowChannelSelection";
  return name.ends_with("Grading.Scales") ? "end Grading.Scales" : "are of no known family";
}

Totals CountCurveShapes(const Properties& properties) {
  std::map<std::pair<LeafType, uint32_t>, size_t> shapes;
  std::set<std::pair<uint32_t, std::string_view>> wide_names;
  for (const Leaf& leaf : properties.leaves()) {
    if (leaf.type() != LeafType::kCurve && leaf.type() != LeafType::kColourCurve) continue;
    ++shapes[{leaf.type(), leaf.component_count()}];
    if (leaf.curve.size() > 1) wide_names.emplace(leaf.curve.size(), properties.Name(leaf.name()));
  }
  Totals counts;
  for (const auto& [shape, leaves] : shapes) {
    counts[absl::StrFormat("type %d leaves with %d component%s", static_cast<int>(shape.first),
                           shape.second, shape.second == 1 ? "" : "s")] = leaves;
  }
  for (const auto& [components, name] : wide_names)
    ++counts[absl::StrFormat("names with %d components that %s", components, NameFamily(name))];
  return counts;
}

void MeasureCurves(const Item& item, const Properties& properties, Judge& judge) {
  size_t components = 0;
  size_t ending_at_one = 0;
  size_t going_back = 0;
  std::optional<float> earliest_end;
  judge.Each(properties.leaves(), [&](const Leaf& leaf) {
    if (leaf.curve.size() > 1 && !properties.HasName(leaf.name())) return Outcome::kSkipped;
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
    return Outcome::kJudged;
  });
  const Census census(judge, item);
  census.CountAll(CountCurveShapes(properties));
  census.Count("components", components);
  census.Count("components that end at time 1", ending_at_one);
  census.Count("components with a key before its predecessor", going_back);
  if (earliest_end) census.Set("earliest end", ValueOfFloat(*earliest_end));
}

void MeasureKinds(const Item& item, const Properties& properties, Judge& judge) {
  Totals kinds;
  judge.Each(properties.groups(), [&](const Properties::Group& group) {
    if (!properties.HasName(group.kind())) return Outcome::kSkipped;
    ++kinds["groups of kind " + std::string(properties.Name(group.kind()))];
    return Outcome::kJudged;
  });
  const Census census(judge, item);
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
       kFigure,
       {&kPpr},
       SumUp(MeasurePropertyFile)},
      PropertyClaim(
          kFigure, kBrio, "ppr.census.leaves", kProven,
          "groups.leaves.type groups.leaves.name_index groups.kind_index groups.leaves.id_index",
          "How many leaves and property names TimeOfDay_Brio has, and how many of the rarer types.",
          MeasureLeaves),
      PropertyClaim(
          kFigure, kBrio, "ppr.census.curves", kProven,
          "groups.leaves.components.count groups.leaves.components.keys.time "
          "groups.leaves.name_index",
          "How many components the curves of TimeOfDay_Brio have, and at what times they end.",
          MeasureCurves),
      PropertyClaim(kFigure, kBrio, "ppr.census.kinds", kProven, "groups.kind_index",
                    "How many groups of each kind TimeOfDay_Brio has.", MeasureKinds),
  };
}

}  // namespace ftprove
