#include "layouts/changed_layout.h"

namespace ftprove {
namespace {

void AddToSchema(const Shape& shape, std::span<const LayoutChange> changes, Schema& schema) {
  const Step& step = *shape.step;
  if (step.kind == Step::Kind::kTable || step.kind == Step::Kind::kList)
    schema.AddList(step.record);
  for (const Piece& piece : shape.pieces) {
    for (FieldInfo field : piece.fields) {
      // An index means nothing without the field that it counts from.
      const LayoutChange lost_base{
          LayoutChange::Kind::kRemove, step.record, {std::string(field.counts_from)}};
      if (std::ranges::contains(changes, lost_base)) field.points_into = field.counts_from = {};
      schema.AddField(step.record, field);
    }
  }
}

}  // namespace

ChangedLayout::ChangedLayout(const Outline& outline, std::vector<LayoutChange> changes)
    : outline_(outline), changes_(std::move(changes)) {
  shapes_.reserve(outline.known_shapes.size());
  for (const Shape& known : outline.known_shapes) {
    const auto touches = [&](const LayoutChange& change) { return Touches(change, *known.step); };
    const bool is_changed = std::ranges::any_of(changes_, touches);
    if (is_changed)
      changed_.push_back(std::make_unique<const Shape>(ChangedShape(known, changes_)));
    shapes_.push_back(is_changed ? changed_.back().get() : &known);
  }
  // A shape points to its step, so they must not move.
  added_.reserve(static_cast<size_t>(std::ranges::count_if(changes_, &LayoutChange::adds_section)));
  for (const LayoutChange& change : changes_) {
    if (!change.adds_section()) continue;
    AddedSection& section = added_.emplace_back();
    Step& step = section.step;
    step.kind =
        change.kind == LayoutChange::Kind::kTable ? Step::Kind::kTable : Step::Kind::kRecord;
    step.section = outline.SectionNamed(change.anchor.name)->section;
    step.name = step.record = change.record;
    size_t offset = 0;
    for (const NamedType& field : change.section_fields) {
      step.fields.push_back(AddedField(field));
      step.fields.back().offset =
          static_cast<uint16_t>(std::exchange(offset, offset + field.size()));
    }
    section.shape = KnownShape(step, {});
    section.is_after_anchor = change.anchor.is_after;
  }
}

bool ChangedLayout::MayHaveShrunk(const Step& step) const {
  return std::ranges::any_of(changes_, [&](const LayoutChange& change) {
    return change.kind == LayoutChange::Kind::kRemove && IsWithin(change.record, step.record);
  });
}

const Step* ChangedLayout::FindEmptyRecords() const {
  const auto is_empty = [this](const Step* step) {
    return step->kind != Step::Kind::kTable && step->kind != Step::Kind::kList &&
           ShapeOf(*step).pieces.empty();
  };
  if (!std::ranges::contains(changes_, LayoutChange::Kind::kRemove, &LayoutChange::kind))
    return nullptr;
  for (const Step& step : outline_.steps) {
    if (step.kind == Step::Kind::kTable && ShapeOf(step).pieces.empty()) return &step;
    if (step.kind == Step::Kind::kList && is_empty(step.gap_at_end) &&
        std::ranges::all_of(step.children, is_empty))
      return &step;
  }
  return nullptr;
}

Schema ChangedLayout::MakeSchema() const {
  Schema schema;
  for (const Step* section : outline_.sections) schema.sections.emplace_back(section->name);
  for (const Shape* shape : shapes_) AddToSchema(*shape, changes_, schema);
  for (const AddedSection& section : added_) {
    schema.sections.push_back(section.step.record);
    AddToSchema(section.shape, {}, schema);
  }
  return schema;
}

}  // namespace ftprove
