// What is counted in the skies and presets of TimeOfDay_Brio.
#include <set>

#include "invariants/claims/ppr/ppr_type.h"

namespace ftprove {
namespace {

using ppr::GroupHead;
using ppr::Leaf;
using Group = Properties::Group;

constexpr std::string_view kForte = "Forte_Summer_01";  // The sky that the notes follow.

// Each has what SoundGroups() reads.
constexpr std::string_view kSkyFields =
    "groups.kind_index groups.label_index groups.leaves.name_index groups.leaves.text_index";
constexpr std::string_view kPresetFields =
    "groups.kind_index groups.label_index groups.leaves.name_index groups.leaves.text_index "
    "groups.unknown_0x02 groups.unknown_0x06";
constexpr std::string_view kValueFields =
    "groups.kind_index groups.label_index groups.leaves.name_index groups.leaves.text_index "
    "groups.leaves.number groups.leaves.boolean groups.leaves.integer "
    "groups.leaves.components.keys.value groups.leaves.components.keys.unknown_0x04";

// The groups of a kind, each a record of the figure. One that has a name out of range is skipped.
std::vector<Group> SoundGroups(const Properties& properties, std::string_view kind, Judge& judge) {
  const auto is_sound = [&](const Leaf& leaf) {
    return properties.HasName(std::max(leaf.name(), leaf.text().value_or(0)));
  };
  std::vector<Group> groups;
  EachGroupOfKind(properties, kind, judge, [&](const Group& group) {
    if (!properties.HasName(group.label()) || !std::ranges::all_of(group.all, is_sound))
      return Outcome::kSkipped;
    groups.push_back(group);
    return Outcome::kJudged;
  });
  return groups;
}

std::optional<std::string_view> TextProperty(const Properties& properties, const Group& group,
                                             std::string_view property) {
  const Leaf* leaf = properties.Find(group, property);
  const std::optional<uint16_t> text = leaf != nullptr ? leaf->text() : std::nullopt;
  if (!text) return std::nullopt;
  return properties.file().NameAt(*text);
}

// Every value that a property takes: one for a plain number, one a key for a curve.
std::vector<float> ValuesOf(const Properties& properties, const Group& group,
                            std::string_view property) {
  const Leaf* leaf = properties.Find(group, property);
  if (leaf == nullptr) return {};
  if (const auto number = leaf->number()) return {*number};
  if (const auto boolean = leaf->boolean()) return {static_cast<float>(*boolean)};
  if (const auto integer = leaf->integer()) return {static_cast<float>(*integer)};
  std::vector<float> values;
  for (const ppr::Component& component : leaf->curve) {
    for (size_t key = 0; key < component.key_count; ++key) values.push_back(component.Value(key));
  }
  return values;
}

void MeasureSkies(const Item& item, const Properties& properties, Judge& judge) {
  const std::vector<Group> skies = SoundGroups(properties, "Sky", judge);
  std::map<std::string_view, size_t> labels;
  std::set<size_t> sizes;
  std::vector<std::string_view> borrowers;
  size_t with_own_files = 0;
  for (const Group& sky : skies) {
    const std::string_view label = properties.Name(sky.label());
    const std::optional<std::string_view> files =
        TextProperty(properties, sky, "Files.NameOverride");
    ++labels[label];
    sizes.insert(sky.all.size());
    if (label == kForte && files == "") ++with_own_files;
    if (files == kForte) borrowers.push_back(label);
  }
  const auto is_house = [](std::string_view label) {
    return label.starts_with("House_") && label.substr(6).ends_with("_Forte_Summer_01");
  };
  const Census census(judge, item);
  census.Count("skies", skies.size());
  census.Count("fewest leaves", sizes.empty() ? 0 : *sizes.begin());
  census.Count("most leaves", sizes.empty() ? 0 : *sizes.rbegin());
  census.Count("labels", labels.size());
  census.Count("labels used twice",
               std::ranges::count_if(labels, [](const auto& label) { return label.second == 2; }));
  census.Count("skies labelled Forte_Summer_01", labels[kForte]);
  census.Count("of those, with an empty name override", with_own_files);
  census.Count("skies that override with Forte_Summer_01", borrowers.size());
  census.Count("of those, labelled House_*_Forte_Summer_01",
               std::ranges::count_if(borrowers, is_house));
  census.Count("of those, labelled InitialExperience_FreeRoam",
               std::ranges::count(borrowers, "InitialExperience_FreeRoam"));
}

void MeasurePresets(const Item& item, const Properties& properties, Judge& judge) {
  std::set<std::string_view> labels;
  for (const Group& sky : SoundGroups(properties, "Sky", judge))
    labels.insert(properties.Name(sky.label()));
  size_t resolved = 0;
  std::vector<float> floats;
  std::optional<GroupHead> namesake;
  for (const Group& preset : SoundGroups(properties, "SkyPreset", judge)) {
    const std::optional<std::string_view> sky = TextProperty(properties, preset, "SkyName");
    resolved += sky && labels.contains(*sky) ? 1 : 0;
    if (sky != kForte) continue;
    floats.insert(floats.end(),
                  {preset.head[GroupHead::kUnknown02], preset.head[GroupHead::kUnknown06]});
    if (!namesake && properties.Name(preset.label()) == kForte) namesake = preset.head;
  }
  const Census census(judge, item);
  census.Count("presets that name a sky's label", resolved);
  census.Count("presets that name Forte_Summer_01", floats.size() / 2);
  if (!floats.empty()) {
    census.Set("their lowest group float", ValueOfFloat(std::ranges::min(floats)));
    census.Set("their highest group float", ValueOfFloat(std::ranges::max(floats)));
  }
  if (namesake) {
    census.Set("first float of the preset Forte_Summer_01",
               ValueOfFloat((*namesake)[GroupHead::kUnknown02]));
    census.Set("second float of the preset Forte_Summer_01",
               ValueOfFloat((*namesake)[GroupHead::kUnknown06]));
  }
}

// Counts the skies in which each of these properties is constant, by its value.
void MeasureConstants(const Item& item, const Properties& properties, Judge& judge,
                      std::initializer_list<std::string_view> names) {
  const std::vector<Group> skies = SoundGroups(properties, "Sky", judge);
  std::map<std::string, size_t> counts;
  for (const std::string_view name : names) {
    for (const Group& sky : skies) {
      const std::vector<float> values = ValuesOf(properties, sky, name);
      if (values.empty() || std::ranges::adjacent_find(values, std::not_equal_to()) != values.end())
        continue;
      ++counts[absl::StrFormat("skies with %s = %s", name.substr(name.rfind('.') + 1),
                               ValueText(ValueOfFloat(values.front())))];
    }
  }
  if (counts.empty()) counts["skies with none of them constant"] = skies.size();
  Census(judge, item).CountAll(counts);
}

void MeasureLightUnits(const Item& item, const Properties& properties, Judge& judge) {
  MeasureConstants(
      item, properties, judge,
      {"PhysicalLightUnits.Enabled", "PhysicalLightUnits.LuminanceToLightBufferInvScale",
       "PhysicalLightUnits.SkyToLuminanceScale"});
}

void MeasureEmissive(const Item& item, const Properties& properties, Judge& judge) {
  MeasureConstants(
      item, properties, judge,
      {"EmissiveScales.TrackEmissiveEV", "EmissiveScales.CarEmissiveEV",
       "EmissiveScales.ForwardPlusEV", "EmissiveScales.LightGlowEV", "EmissiveScales.VFXEmissiveEV",
       "EmissiveScales.Cubemap", "GlobalIllumination.GIEmissiveScale"});
}

void MeasureSun(const Item& item, const Properties& properties, Judge& judge) {
  std::vector<float> peaks;
  std::optional<float> forte_peak;
  for (const Group& sky : SoundGroups(properties, "Sky", judge)) {
    const std::vector<float> lux = ValuesOf(properties, sky, "Sun.LightingIlluminanceLux");
    if (lux.empty()) continue;
    peaks.push_back(std::ranges::max(lux));
    if (!forte_peak && properties.Name(sky.label()) == kForte) forte_peak = peaks.back();
  }
  const Census census(judge, item);
  census.Count("skies that peak at 0", std::erase(peaks, 0.0F));
  census.Count("skies that peak below 0.5",
               std::erase_if(peaks, [](float peak) { return peak < 0.5F; }));
  census.Count("skies that peak below 500",
               std::erase_if(peaks, [](float peak) { return peak < 500; }));
  census.Count("skies that peak higher",
               std::ranges::count_if(peaks, [](float peak) { return peak >= 500; }));
  if (forte_peak) census.Set("peak of Forte_Summer_01", ValueOfFloat(*forte_peak));
}

}  // namespace

std::vector<Claim> SkyFigures() {
  using enum ClaimKind;
  using enum Confidence;
  return {
      PropertyClaim(kFigure, kBrio, "ppr.census.skies", kProven, kSkyFields,
                    "How many skies and sky labels TimeOfDay_Brio has, and which skies borrow the "
                    "files of Forte_Summer_01.",
                    MeasureSkies),
      PropertyClaim(kFigure, kBrio, "ppr.census.presets", kProven, kPresetFields,
                    "How many presets of TimeOfDay_Brio name a sky that exists, and the group "
                    "floats of those that name Forte_Summer_01.",
                    MeasurePresets),
      WithReading(
          PropertyClaim(
              kFigure, kBrio, "ppr.census.light-units", kObserved, kValueFields,
              "How many skies of TimeOfDay_Brio have each value of the three physical light "
              "unit settings.",
              MeasureLightUnits),
          "A setting has a value if it is that number, or a curve with it in every key."),
      PropertyClaim(kFigure, kBrio, "ppr.census.sun", kObserved, kValueFields,
                    "How many skies of TimeOfDay_Brio fall in each band of peak sunlight, and the "
                    "peak of Forte_Summer_01.",
                    MeasureSun),
      WithReading(
          PropertyClaim(
              kFigure, kBrio, "ppr.census.emissive", kObserved, kValueFields,
              "How many skies of TimeOfDay_Brio keep each emissive scale constant, by its value.",
              MeasureEmissive),
          "A scale is constant if all keys of its curve have exactly one value."),
  };
}

}  // namespace ftprove
