#include "sample/library.h"

#include "readers/plib/plib.h"

namespace ftprove::sample {
namespace {

DrawBehaviour PlainBehaviour(uint32_t number) {
  DrawBehaviour behaviour{absl::StrFormat("SYNTHETIC_DRAW_%d", number), {{13, {0, 50, 100, 150}}}};
  behaviour.bands[13].resize(number % 3 + 2);
  if (number % 2 == 1) behaviour.bands[11] = {0, 50};
  return behaviour;
}

std::string TemplateName(uint32_t model) { return absl::StrFormat("Shape_%06d_3D", model); }

uint32_t RangesIn(size_t slot, const DrawBehaviour& behaviour) {
  const auto bands = behaviour.bands.find(slot);
  return bands != behaviour.bands.end() ? static_cast<uint32_t>(bands->second.size() - 1) : 0;
}

void WriteBehaviour(Writer& out, Random& random, const DrawBehaviour& behaviour) {
  using plib::Range;
  const auto sign = random.Pick({-1.0F, 1.0F});
  out.String(behaviour.name)
      .Add<plib::BehaviourHead>()
      .Set(plib::BehaviourHead::kMode, random.Pick({0U, 1U, 3U}))
      .Set(plib::BehaviourHead::kUnknown08, {sign, sign});
  for (size_t slot = 0; slot < plib::kSlots; ++slot) {
    out.Count(RangesIn(slot, behaviour));
    for (uint32_t i = 0; i < RangesIn(slot, behaviour); ++i) {
      out.Add<Range>()
          .Set(Range::kStart, behaviour.bands.at(slot)[i])
          .Set(Range::kEnd, behaviour.bands.at(slot)[i + 1])
          .Set(Range::kFadeOut, 5);
    }
    out.Add<plib::SlotTail>().Set(plib::SlotTail::kUnknown0C, random.Pick({1.0F, 0.8F, 0.6F}));
  }
}

void WriteTemplate(Writer& out, Random& random, const ModelTemplate& model) {
  using plib::TemplateBox;
  const float reach = random.Between(1, 30);
  const RecordWriter box = out.String(model.name).String(model.behaviour.name).Add<TemplateBox>();
  if (model.has_geometry) {
    box.Set(TemplateBox::kMin, {-reach, 0, -2})
        .Set(TemplateBox::kMax, {reach, 6, 2})
        .Set(TemplateBox::kMinX, -reach)
        .Set(TemplateBox::kMaxX, reach);
  }
  out.Count(1).String(model.path);
  std::array<uint8_t, plib::kSlots> sets{};
  std::vector<uint32_t> lod_counts = {0};
  for (const auto& [slot, bands] : model.behaviour.bands) {
    sets[slot] = static_cast<uint8_t>(lod_counts.size());
    lod_counts.push_back(RangesIn(slot, model.behaviour));
  }
  out.Add<plib::SlotSets>().Set(plib::SlotSets::kSets, sets);
  out.Count(lod_counts.size());
  for (const uint32_t lods : lod_counts) {
    out.Count(lods);
    for (uint32_t lod = 0; lod < lods; ++lod) {
      out.Add<plib::LodHead>()
          .Set(plib::LodHead::kLod, model.first_lod + lod)
          .Set(plib::LodHead::kUnknown05, random.Pick({0U, 1U, 1'000'000U, 0x7FFFFFFFU}));
      const uint32_t ids = 1 + random.Below(3);
      out.Count(ids);
      for (uint32_t id = 0; id < ids; ++id)
        out.Put(model.has_geometry ? random.Word() : UINT32_MAX);
    }
  }
  out.Add<plib::TemplateEnd>();
}

// How many of `count` are left beside `named` others. It is at least one.
uint32_t Spare(uint32_t count, size_t named) {
  return count > named ? count - static_cast<uint32_t>(named) : 1;
}

void WriteSmallLists(Writer& out) {
  out.Count(1).String("TAILOR_PLAIN").String("UV_PLAIN").Add<plib::ZeroAfterUv>();
  out.String("SCALE_PLAIN").Add<plib::ZerosAfterScale>();
  out.String("DENSITY_PLAIN");
  out.Count(1).String("UV_PLAIN").Add<plib::Floats<6>>();
  out.Count(0).Count(1).String("SCALE_PLAIN").Add<plib::Floats<2>>();
  out.Count(0).Count(0).Count(1).String("DENSITY_PLAIN").Add<plib::Floats<5>>();
  out.Count(2).String("MATERIAL_DEFAULT").String("").Add<plib::MaterialWords>();
  out.String("MATERIAL_MOSSY")
      .String("mossy")
      .Add<plib::MaterialWords>()
      .Set(plib::MaterialWords::kIndex, 20);
}

}  // namespace

std::string ModelStem(uint32_t model) {
  return absl::StrFormat(R"(tracks\brio\scene\models\synthetic\batch_%04d\shape_%06d)", model / 50,
                         model);
}

FileBytes WriteLibrary(const LibraryShape& shape, uint64_t seed) {
  Random random(seed);
  Writer out;
  out.Put(plib::kTemplatesVersion).Put(random.Word()).String(shape.category).RandomWords(random, 2);
  std::map<std::string, DrawBehaviour> named;
  for (const ModelTemplate& model : shape.named)
    named.emplace(model.behaviour.name, model.behaviour);
  const uint32_t behaviours = Spare(shape.behaviours, named.size());
  out.Count(behaviours + named.size());
  for (uint32_t i = 0; i < behaviours; ++i) WriteBehaviour(out, random, PlainBehaviour(i));
  for (const auto& [name, behaviour] : named) WriteBehaviour(out, random, behaviour);
  const uint32_t templates = Spare(shape.templates, shape.named.size());
  out.Count(templates + shape.named.size());
  for (uint32_t model = shape.first_model; model < shape.first_model + templates; ++model) {
    WriteTemplate(out, random,
                  {TemplateName(model), ModelStem(model) + (model % 10 == 1 ? ".model" : ".max"),
                   PlainBehaviour(random.Below(behaviours))});
  }
  for (const ModelTemplate& model : shape.named) WriteTemplate(out, random, model);
  WriteSmallLists(out);
  out.Count(shape.placements);
  for (uint32_t i = 0; i < shape.placements; ++i) {
    const uint32_t model = shape.first_model + random.Below(templates);
    out.String(absl::StrFormat("SYNTHETIC_%s_%d", shape.category, i))
        .String(random.OneIn(2) ? ModelStem(model) + "_far.max" : "")
        .Put(i);
    out.String("")
        .String("")
        .String(TemplateName(model))
        .String("TAILOR_PLAIN")
        .String("MATERIAL_DEFAULT")
        .Add<plib::PlacementTail>();
  }
  out.Count(0).Count(1).String(shape.category == "CROWDTEMPLATE" ? "wave" : "");
  return std::move(out.bytes);
}

FileBytes WriteGrassGroups(uint32_t groups, uint32_t items, uint32_t sets, uint64_t seed) {
  using plib::ItemValues;
  Random random(seed);
  Writer out;
  out.Put(plib::kGroupsVersion)
      .Put(random.Word())
      .String("GRASSTEMPLATE")
      .String("GRASSTEMPLATE")
      .Count(groups);
  for (uint32_t group = 0; const uint32_t count : random.Split(items, groups)) {
    out.String(absl::StrFormat("MEADOW_%d", group++)).Count(count).Put(random.Between(0, 1));
    for (uint32_t i = 0; i < count; ++i) {
      const RecordWriter values =
          out.String(absl::StrFormat("SYNTHETIC_GRASSTEMPLATE_%d", i)).Add<ItemValues>();
      values.Set(ItemValues::kUnknown04, random.Pick<uint8_t>({0, 2}))
          .Set(ItemValues::kUnknown21, random.Pick({-1, 0, 1}));
    }
  }
  out.Count(sets);
  for (uint32_t i = 0; i < sets; ++i)
    out.String(absl::StrFormat("FIELD_%d", i))
        .Count(1)
        .String(absl::StrFormat("MEADOW_%d", i % groups));
  return std::move(out.Put(1.0F).bytes);
}

}  // namespace ftprove::sample
