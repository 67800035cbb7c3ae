// What the vertices of a mesh are made of.
#include "invariants/claims/model/model_type.h"

namespace ftprove {
namespace {

using model::Element;

struct UsualElement {
  std::string_view name;
  int16_t last_number;
  model::ValueFormat format;
};

constexpr std::array<UsualElement, 5> kUsualElements = {{{"POSITION", 0, model::kSigned16x4},
                                                         {"NORMAL", 0, model::kSigned16x2},
                                                         {"TEXCOORD", 4, model::kUnsigned16x2},
                                                         {"TANGENT", 4, model::kPacked10x3},
                                                         {"COLOR", 0, model::kByte4}}};

// Null for any other name.
const UsualElement* UsualElementNamed(std::string_view name) {
  const auto* found = std::ranges::find(kUsualElements, name, &UsualElement::name);
  return found != kUsualElements.end() ? found : nullptr;
}

struct LayoutSummary {
  std::optional<uint32_t> first_unusual;
  bool lacks_a_name = false;
  bool has_unknown_name = false;
  bool has_normal = false;
  bool has_position = false;
};

// Once for each layout, since any number of meshes may share one.
std::vector<LayoutSummary> SummariseLayouts(const model::Model& file) {
  std::vector<LayoutSummary> summaries(file.vertex_layouts.size());
  for (const model::VertexLayout& layout : file.vertex_layouts) {
    LayoutSummary& summary = summaries[layout.number];
    for (uint32_t index = 0; index < layout.elements.size(); ++index) {
      const Element element = layout.elements[index];
      const std::optional<std::string_view> name = layout.NameOf(element);
      const UsualElement* usual = name ? UsualElementNamed(*name) : nullptr;
      summary.lacks_a_name |= !name;
      summary.has_unknown_name |= usual == nullptr;
      summary.has_normal |= name == "NORMAL";
      summary.has_position |= name == "POSITION";
      const bool is_usual = usual != nullptr && element[Element::kFormat] == usual->format &&
                            element[Element::kNumber] >= 0 &&
                            element[Element::kNumber] <= usual->last_number;
      if (name && !is_usual && !summary.first_unusual) summary.first_unusual = index;
    }
  }
  return summaries;
}

void CheckElementSet(const Item& item, const model::Model& file, Judge& judge) {
  const std::vector<LayoutSummary> summaries = SummariseLayouts(file);
  judge.Each(file.meshes, [&](const model::Mesh& mesh) {
    const int32_t indices = mesh.fields[model::MeshFields::kIndexCount];
    if (indices == 0) return Outcome::kJudged;
    if (indices < 0 || !mesh.layout) return Outcome::kSkipped;
    const LayoutSummary& summary = summaries[*mesh.layout];
    if (!summary.first_unusual) return summary.lacks_a_name ? Outcome::kSkipped : Outcome::kJudged;
    const model::VertexLayout& layout = file.vertex_layouts[*mesh.layout];
    const Element element = layout.elements[*summary.first_unusual];
    judge.Report(item, mesh.layout_id.bytes,
                 "vertex_layouts[%d].elements[%d] is %s %d of format %d", layout.number,
                 *summary.first_unusual, Quote{layout.NameOf(element).value_or("")},
                 element[Element::kNumber], element[Element::kFormat]);
    return Outcome::kJudged;
  });
}

void CheckOccluders(const Item& item, const model::Model& file, Judge& judge) {
  using model::MeshFields;
  const std::vector<LayoutSummary> summaries = SummariseLayouts(file);
  judge.Each(file.meshes, [&](const model::Mesh& mesh) {
    if (!mesh.name_bytes) return Outcome::kSkipped;
    const uint16_t passes = mesh.fields[MeshFields::kPasses];
    const bool is_occluder = (passes & MeshFields::kOccluderPass) != 0;
    if (is_occluder != mesh.name().starts_with("OCC_")) {
      judge.Report(item, mesh.fields.at(MeshFields::kPasses), "is 0x%X, but the name is %s", passes,
                   Quote{mesh.name(), true});
      return Outcome::kJudged;
    }
    if (!mesh.layout) return Outcome::kSkipped;
    const LayoutSummary& summary = summaries[*mesh.layout];
    const uint32_t elements = file.vertex_layouts[*mesh.layout].elements.size();
    if (is_occluder ? elements == 1 && summary.has_position : summary.has_normal)
      return Outcome::kJudged;
    // The element that it lacks may be the one whose name is damaged.
    if (summary.has_unknown_name && (!is_occluder || elements == 1)) return Outcome::kSkipped;
    judge.Report(item, mesh.layout_id.bytes, "vertex_layouts[%d] %s", *mesh.layout,
                 is_occluder ? "is not a POSITION alone, though the mesh is an occluder"
                             : "has no NORMAL, though the mesh is no occluder");
    return Outcome::kJudged;
  });
}

void CheckAppended(const Item& item, const model::Model& file, Judge& judge) {
  for (const auto* layouts : {&file.vertex_layouts, &file.instance_layouts}) {
    for (const model::VertexLayout& layout : *layouts) {
      judge.Each(layout.elements, [&](Element element) {
        if (element[Element::kByteOffset] != Element::kAppended)
          judge.Report(item, element.at(Element::kByteOffset), "is %d",
                       element[Element::kByteOffset]);
      });
    }
  }
}

}  // namespace

std::vector<Claim> ElementRules() {
  using model::rules::kPage;
  return {
      {{"model.element.set", Confidence::kProven, kPage,
        "meshes.layout vertex_layouts.names vertex_layouts.elements.name_index "
        "vertex_layouts.elements.number vertex_layouts.elements.format",
        "If a mesh has indices, its elements are among POSITION 0 of format 13, NORMAL 0 of 37, "
        "TEXCOORD 0 to 4 of 35, TANGENT 0 to 4 of 24 and COLOR 0 of 28."},
       ClaimKind::kRule,
       {&kModels},
       OnEachItem(CheckElementSet)},
      TrackModelRule("track.model.append", kPage,
                     "vertex_layouts.elements.byte_offset instance_layouts.elements.byte_offset",
                     "In a track's models, no element states its offset: all have -1.",
                     CheckAppended),
      TrackModelRule(
          "track.model.occluder", kPage,
          "meshes.name meshes.passes meshes.layout vertex_layouts.names",
          "In a track's models, the meshes with pass bit 0x40 are just those whose names "
          "start with OCC_. They have a POSITION alone, and the others have a NORMAL.",
          CheckOccluders),
  };
}

}  // namespace ftprove
