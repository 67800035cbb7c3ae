#include "sample/properties.h"

#include <absl/container/flat_hash_map.h>

#include "readers/core/path.h"
#include "sample/world.h"

namespace ftprove::sample {
namespace {

using enum ppr::LeafType;

// Labels repeat beyond this, so that the name table stays within its 16-bit indexes.
constexpr uint32_t kMostLabels = 10'000;

class NameTable {
 public:
  uint16_t Index(const std::string& name) {
    const auto [entry, is_new] = indexes_.try_emplace(name, static_cast<uint16_t>(indexes_.size()));
    if (is_new) out.Put(static_cast<uint8_t>(name.size())).Raw(AsBytes(name));
    return entry->second;
  }

  uint16_t IdOf(const std::string& kind, const std::string& property) {
    return Index(absl::StrFormat("{%08x-0000-4000-8000-%012x}", NameDigest(kind) >> 32,
                                 NameDigest(property) >> 16));
  }

  size_t size() const { return indexes_.size(); }

  Writer out;

 private:
  absl::flat_hash_map<std::string, uint16_t> indexes_;
};

void WriteCurves(Writer& out, const Property& property, uint32_t version) {
  out.Count(property.curves.size());
  for (const Curve& curve : property.curves) {
    const uint32_t wide = curve.flag == 1 ? version + 1 : 0;
    const uint32_t zeros = property.type == kColourCurve ? 3 : wide;
    out.Put(curve.flag).Count(curve.keys.size());
    for (const auto& [time, value] : curve.keys)
      out.Put(time).Put(value).Raw(Bytes(kZeroBytes).first(sizeof(float) * zeros));
  }
}

void WriteValue(Writer& out, const Property& property, NameTable& names, uint32_t version) {
  switch (property.type) {
    case kBoolean:
    case kInteger:
      out.Put(static_cast<int32_t>(property.number));
      break;
    case kText:
      out.Put(names.Index(property.text));
      break;
    case kCurve:
    case kColourCurve:
      WriteCurves(out, property, version);
      break;
    case kQuad:
      out.Put(property.number).Put(property.number).Put(property.number).Put(property.number);
      break;
    case kPair:
      out.Put(-property.number);
      [[fallthrough]];
    case kNumber:
      out.Put(property.number);
      break;
  }
}

Curve Level(float value) { return {{{0, value}, {1, value}}}; }
Curve Peak(float value) { return {{{0, 0}, {0.5F, value}, {1, 0}}}; }

void AddSettings(std::vector<Property>& properties, uint32_t count, Random& random) {
  for (uint32_t i = 0; i < count; ++i) {
    const float value = random.Between(1, 10);
    Property& setting = properties.emplace_back(Property{
        absl::StrFormat("Synthetic.Setting%d", i), kCurve, static_cast<float>(random.Below(2))});
    if (i % 10 >= 7) setting.type = std::array{kBoolean, kNumber, kColourCurve}[i % 10 - 7];
    if (setting.type == kCurve || setting.type == kColourCurve)
      setting.curves = {random.OneIn(3) ? Peak(value) : Level(value)};
  }
}

// Sky 0 is Forte_Summer_01, and sky 1 borrows its files.
PropertyGroup Sky(uint32_t index, uint32_t settings, Random& random) {
  const std::string label = index == 0   ? "Forte_Summer_01"
                            : index == 1 ? "House_1_Forte_Summer_01"
                                         : absl::StrFormat("Synthetic_Sky_%d", index);
  PropertyGroup sky{
      "Sky",
      label,
      {{"Files.NameOverride", kText, 0, index == 1 ? "Forte_Summer_01" : ""},
       {"PhysicalLightUnits.Enabled", kBoolean, 1},
       {"PhysicalLightUnits.LuminanceToLightBufferInvScale", kNumber, 6000},
       {"PhysicalLightUnits.SkyToLuminanceScale", kNumber, index % 2 == 0 ? 6000.0F : 12000.0F},
       {"Sun.LightingIlluminanceLux",
        kCurve,
        0,
        {},
        {Peak(std::array{60000.0F, 0.0F, 0.25F, 100.0F}[index % 4])}},
       {"EmissiveScales.TrackEmissiveEV", kCurve, 0, {}, {index == 0 ? Peak(40) : Level(2)}},
       {"PostProcess.AdaptiveExposure.ExposureBias", kCurve, 0, {}, {Level(0)}},
       {"PostProcess.AdaptiveExposure.ExposureRange", kCurve, 0, {}, {Level(-4), Level(12)}}}};
  if (index == 0) sky.properties.back().curves[0].flag = 1;
  AddSettings(sky.properties, settings, random);
  return sky;
}

// Preset 0 is Forte_Summer_01 and names that sky. Every other one names a sky that is not there.
PropertyGroup Preset(uint32_t index, const std::string& sky) {
  return {"SkyPreset",
          index == 0 ? sky : absl::StrFormat("Synthetic_Preset_%d", index % kMostLabels),
          {{"SkyName", kText, 0, index % 2 == 0 ? sky : "Missing_Sky"},
           {"ForcedGrade", kText},
           {"ForcedVolumetricFogPreset", kText},
           {"ForcedVolumetricFogGlobalPreset", kText},
           {"MoveToWholeFrame", kBoolean}},
          {600, 660}};
}

}  // namespace

FileBytes WriteProperties(const PropertyFile& file) {
  NameTable names;
  Writer body;
  body.Put(names.Index(file.root)).Count(file.groups.size());
  for (const PropertyGroup& group : file.groups) {
    const uint16_t kind = names.Index(group.kind);
    body.Add<ppr::GroupHead>()
        .Set(ppr::GroupHead::kKind, kind)
        .Set(ppr::GroupHead::kUnknown02, group.floats.first)
        .Set(ppr::GroupHead::kUnknown06, group.floats.second)
        .Set(ppr::GroupHead::kLabel, names.Index(group.label));
    body.Count(group.properties.size());
    for (const Property& property : group.properties) {
      const uint16_t name = names.Index(property.name);
      body.Add<ppr::LeafHead>()
          .Set(ppr::LeafHead::kType, static_cast<uint8_t>(property.type))
          .Set(ppr::LeafHead::kName, name)
          .Set(ppr::LeafHead::kId, names.IdOf(group.kind, property.name));
      WriteValue(body, property, names, file.version);
    }
  }
  return Writer().Put(file.version).Count(names.size()).Raw(names.out.bytes).Raw(body.bytes).bytes;
}

PropertyFile BrioProperties(double scale, uint64_t seed) {
  Random random(seed);
  PropertyFile file = PlainProperties("TimeOfDay_Brio", 3, 1, Scaled(40, scale, 0, 40), seed);
  const uint32_t skies = Scaled(203, scale, 4);
  for (uint32_t i = 0; i < skies; ++i)
    file.groups.push_back(Sky(i, Scaled(191, 20 * scale, 0, 191), random));
  for (uint32_t i = 0; i < Scaled(1'113, scale, 3); ++i)
    file.groups.push_back(Preset(i, file.groups[1 + i % skies].label));
  for (uint32_t i = 0; i < Scaled(1'033, scale, 1); ++i) {
    file.groups.push_back(
        {"SkyZoneFog", absl::StrFormat("Synthetic_Zone_%d", i % kMostLabels), {}});
    AddSettings(file.groups.back().properties, Scaled(8, 20 * scale, 1, 8), random);
  }
  return file;
}

PropertyFile PlainProperties(std::string root, uint32_t version, uint32_t groups, uint32_t curves,
                             uint64_t seed) {
  Random random(seed);
  PropertyFile file{std::move(root), version};
  for (uint32_t i = 0; i < groups; ++i) {
    file.groups.push_back({i == 0 ? "SkyGlobals" : "Layer",
                           absl::StrFormat("Synthetic_Group_%d", i % kMostLabels),
                           {{"Enabled", kBoolean, 1},
                            {"Steps", kInteger, 12},
                            {"Level", kNumber, random.Between(0, 1)},
                            {"Mode", kText, 0, "Calm"},
                            {"Span", kPair, 25},
                            {"Grading.Scales",
                             kCurve,
                             0,
                             {},
                             {{{{0, 1}, {1, 2}}, static_cast<uint8_t>(i == 0 ? 1 : 0)}}},
                            {"Tint", kColourCurve, 0, {}, {Level(0.5F)}},
                            {"GroundPlaneColour", kQuad, 1}}});
    AddSettings(file.groups.back().properties, curves, random);
  }
  return file;
}

}  // namespace ftprove::sample
