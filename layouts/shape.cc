#include "layouts/shape.h"

#include <algorithm>

#include "readers/core/path.h"

namespace ftprove {
namespace {

void AppendElements(const FieldInfo& field, const std::string& record, bool is_essential,
                    std::vector<Element>& elements) {
  const uint64_t digest = MixDigest(NameDigest(record), NameDigest(field.name));
  for (uint16_t index = 0; index < field.count; ++index) {
    elements.push_back({&field, index, static_cast<uint16_t>(field.OffsetOf(index)), field.type,
                        field.size, is_essential, field.none, MixDigest(digest, index)});
  }
}

// The field that starts with the element `first`, as it lies in the piece.
FieldInfo StoredField(std::span<const Element> from_first, std::vector<uint16_t>& distances) {
  const Element& first = from_first.front();
  FieldInfo field = *first.field;
  field.offset = first.offset;
  field.type = first.type;
  field.step = field.size = first.size;
  field.none = first.none;
  if (first.is_widened()) field.allowed_count = 0;
  const size_t start = distances.size();
  for (const Element& element : from_first) {
    if (element.field == first.field) distances.push_back(element.offset - first.offset);
  }
  const std::span<const uint16_t> own = std::span(distances).subspan(start);
  if (own.size() > 1) field.step = own[1];
  for (size_t element = 0; element < own.size(); ++element) {
    if (own[element] != element * field.step) field.distances = own.data();
  }
  return field;
}

Piece MakePiece(std::span<const Element> elements) {
  Piece piece{{elements.begin(), elements.end()}, {}, {}, {}};
  for (Element& element : piece.elements) {
    element.offset = static_cast<uint16_t>(piece.layout.size);
    piece.layout.size += element.size;
  }
  piece.distances.reserve(elements.size());  // The fields point into it.
  for (size_t at = 0; at < elements.size(); ++at) {
    if (elements[at].index == 0)
      piece.fields.push_back(StoredField(std::span(piece.elements).subspan(at), piece.distances));
  }
  piece.layout.fields = piece.fields;
  return piece;
}

void SetPieces(std::span<const Element> elements, Shape& shape) {
  shape.has_essential_element = std::ranges::any_of(elements, &Element::is_essential);
  while (!elements.empty()) {
    const auto text = std::ranges::find(elements, Type::kText, &Element::type);
    const size_t size = std::max<size_t>(static_cast<size_t>(text - elements.begin()), 1);
    shape.pieces.push_back(MakePiece(elements.first(size)));
    elements = elements.subspan(size);
  }
}

bool IsAt(const Anchor& anchor, const Element& element, bool is_after) {
  return anchor.is_after == is_after && anchor.name == element.field->name &&
         anchor.element.value_or(is_after ? element.field->count - 1 : 0) == element.index;
}

void Widen(const LayoutChange& change, Element& element) {
  const bool is_signed = element.type == Type::kI16;
  if (element.none && is_signed)
    element.none = static_cast<uint32_t>(static_cast<int16_t>(*element.none));
  if (change.none) element.none = change.none;
  if (element.type != Type::kText) element.type = change.field.type;
  element.size = SizeOf(change.field.type);
}

}  // namespace

Shape KnownShape(const Step& step, std::span<const std::string> essential_paths) {
  std::vector<Element> elements;
  for (const FieldInfo& field : step.fields) {
    AppendElements(field, step.record, std::ranges::contains(essential_paths, step.PathOf(field)),
                   elements);
  }
  std::ranges::stable_sort(elements, {}, &Element::offset);
  Shape shape{&step};
  SetPieces(elements, shape);
  return shape;
}

bool Touches(const LayoutChange& change, const Step& step) {
  if (change.record != step.record) return false;
  const bool inserts = change.kind == LayoutChange::Kind::kInsert;
  if (step.kind == Step::Kind::kGap) return inserts && change.anchor == step.gap;
  const std::string& name = inserts ? change.anchor.name : change.field.name;
  return name.empty() ? step.kind == Step::Kind::kTable
                      : std::ranges::contains(step.fields, name, &FieldInfo::name);
}

Shape ChangedShape(const Shape& known, std::span<const LayoutChange> changes) {
  using enum LayoutChange::Kind;
  const Step& step = *known.step;
  std::vector<const LayoutChange*> own;
  for (const LayoutChange& change : changes) {
    if (Touches(change, step)) own.push_back(&change);
  }
  Shape shape{.step = &step, .is_changed = true};
  std::vector<Element> elements;
  const auto insert_if = [&](auto is_here) {
    for (const LayoutChange* change : own) {
      if (change->kind != kInsert || !is_here(change->anchor)) continue;
      shape.added.push_back(std::make_unique<const FieldInfo>(AddedField(change->field)));
      AppendElements(*shape.added.back(), step.record, false, elements);
    }
  };
  for (const Piece& piece : known.pieces) {
    for (Element element : piece.elements) {
      insert_if([&](const Anchor& anchor) { return IsAt(anchor, element, false); });
      const auto change = std::ranges::find_if(own, [&](const LayoutChange* each) {
        return each->kind != kInsert && each->field.name == element.field->name;
      });
      if (change != own.end() && (*change)->kind == kWiden) Widen(**change, element);
      if (change == own.end() || (*change)->kind == kWiden) elements.push_back(element);
      insert_if([&](const Anchor& anchor) { return IsAt(anchor, element, true); });
    }
  }
  insert_if(
      [&](const Anchor& anchor) { return step.kind == Step::Kind::kGap || anchor.name.empty(); });
  SetPieces(elements, shape);
  return shape;
}

FieldInfo AddedField(const NamedType& field) {
  const auto size = static_cast<uint8_t>(field.size() / field.count);
  FieldInfo info{field.name, 0, field.type, size, field.count, size};
  info.is_added = true;
  return info;
}

bool ConvertNumber(const Element& from, const uint8_t* in, const Element& to, uint8_t* out) {
  if (from.type == Type::kF16 || from.type == Type::kF32) {
    const float value = from.type == Type::kF16 ? Load<Half>(in).ToFloat() : Load<float>(in);
    const Half half = ToHalf(value);
    std::memcpy(out, to.type == Type::kF16 ? static_cast<const void*>(&half) : &value, to.size);
    return to.type == Type::kF32 ||
           std::bit_cast<uint32_t>(half.ToFloat()) == std::bit_cast<uint32_t>(value);
  }
  const auto number_of = [](const Element& element, uint64_t bits) {
    if (element.type == Type::kI16) return static_cast<uint64_t>(static_cast<int16_t>(bits));
    return element.type == Type::kI32 ? static_cast<uint64_t>(static_cast<int32_t>(bits)) : bits;
  };
  const uint64_t bits = LoadBits(in, from.size);
  const bool is_none = from.none == bits;
  const uint64_t number = is_none ? *to.none : number_of(from, bits);
  std::memcpy(out, &number, to.size);
  const uint64_t stored = LoadBits(out, to.size);
  return is_none || (number_of(to, stored) == number && to.none != stored);
}

Element Unwidened(Element element) {
  element.type = element.field->type;
  element.size = element.field->size;
  element.none = element.field->none;
  return element;
}

}  // namespace ftprove
