#include "layouts/shape.h"

#include <algorithm>

#include "readers/core/path.h"

namespace ftprove {
namespace {

void AppendCells(const FieldInfo& field, const std::string& record, bool is_essential,
                 std::vector<Cell>& cells) {
  const uint64_t digest = MixDigest(NameDigest(record), NameDigest(field.name));
  for (uint16_t element = 0; element < field.count; ++element) {
    cells.push_back({&field, element, static_cast<uint16_t>(field.OffsetOf(element)), field.type,
                     field.size, is_essential, field.none, MixDigest(digest, element)});
  }
}

// The field that starts with the cell `first`, as it lies in the piece.
FieldInfo StoredField(std::span<const Cell> from_first, std::vector<uint16_t>& distances) {
  const Cell& first = from_first.front();
  FieldInfo field = *first.field;
  field.offset = first.offset;
  field.type = first.type;
  field.step = field.size = first.size;
  field.none = first.none;
  if (first.is_widened()) field.allowed_count = 0;
  const size_t start = distances.size();
  for (const Cell& cell : from_first) {
    if (cell.field == first.field) distances.push_back(cell.offset - first.offset);
  }
  const std::span<const uint16_t> own = std::span(distances).subspan(start);
  if (own.size() > 1) field.step = own[1];
  for (size_t element = 0; element < own.size(); ++element) {
    if (own[element] != element * field.step) field.distances = own.data();
  }
  return field;
}

Piece MakePiece(std::span<const Cell> cells) {
  Piece piece{{cells.begin(), cells.end()}, {}, {}, {}};
  for (Cell& cell : piece.cells) {
    cell.offset = static_cast<uint16_t>(piece.layout.size);
    piece.layout.size += cell.size;
  }
  piece.distances.reserve(cells.size());  // The fields point into it.
  for (size_t at = 0; at < cells.size(); ++at) {
    if (cells[at].element == 0)
      piece.fields.push_back(StoredField(std::span(piece.cells).subspan(at), piece.distances));
  }
  piece.layout.fields = piece.fields;
  return piece;
}

void SetPieces(std::span<const Cell> cells, Shape& shape) {
  shape.has_essential_cell = std::ranges::any_of(cells, &Cell::is_essential);
  while (!cells.empty()) {
    const auto text = std::ranges::find(cells, Type::kText, &Cell::type);
    const size_t size = std::max<size_t>(static_cast<size_t>(text - cells.begin()), 1);
    shape.pieces.push_back(MakePiece(cells.first(size)));
    cells = cells.subspan(size);
  }
}

bool IsAt(const Anchor& anchor, const Cell& cell, bool is_after) {
  return anchor.is_after == is_after && anchor.name == cell.field->name &&
         anchor.element.value_or(is_after ? cell.field->count - 1 : 0) == cell.element;
}

void Widen(const LayoutChange& change, Cell& cell) {
  const bool is_signed = cell.type == Type::kI16;
  if (cell.none && is_signed) cell.none = static_cast<uint32_t>(static_cast<int16_t>(*cell.none));
  if (change.none) cell.none = change.none;
  if (cell.type != Type::kText) cell.type = change.field.type;
  cell.size = SizeOf(change.field.type);
}

}  // namespace

Shape KnownShape(const Step& step, std::span<const std::string> essential_paths) {
  std::vector<Cell> cells;
  for (const FieldInfo& field : step.fields) {
    AppendCells(field, step.record, std::ranges::count(essential_paths, step.PathOf(field)) > 0,
                cells);
  }
  std::ranges::stable_sort(cells, {}, &Cell::offset);
  Shape shape{&step};
  SetPieces(cells, shape);
  return shape;
}

bool Touches(const LayoutChange& change, const Step& step) {
  if (change.record != step.record) return false;
  const bool inserts = change.kind == LayoutChange::Kind::kInsert;
  if (step.kind == Step::Kind::kGap) return inserts && change.anchor == step.gap;
  const std::string& name = inserts ? change.anchor.name : change.field.name;
  return name.empty() ? step.kind == Step::Kind::kTable
                      : std::ranges::count(step.fields, name, &FieldInfo::name) > 0;
}

Shape ChangedShape(const Shape& known, std::span<const LayoutChange> changes) {
  using enum LayoutChange::Kind;
  const Step& step = *known.step;
  std::vector<const LayoutChange*> own;
  for (const LayoutChange& change : changes) {
    if (Touches(change, step)) own.push_back(&change);
  }
  Shape shape{.step = &step, .is_changed = true};
  std::vector<Cell> cells;
  const auto insert_if = [&](auto is_here) {
    for (const LayoutChange* change : own) {
      if (change->kind != kInsert || !is_here(change->anchor)) continue;
      shape.added.push_back(std::make_unique<const FieldInfo>(AddedField(change->field)));
      AppendCells(*shape.added.back(), step.record, false, cells);
    }
  };
  for (const Piece& piece : known.pieces) {
    for (Cell cell : piece.cells) {
      insert_if([&](const Anchor& anchor) { return IsAt(anchor, cell, false); });
      const auto change = std::ranges::find_if(own, [&](const LayoutChange* each) {
        return each->kind != kInsert && each->field.name == cell.field->name;
      });
      if (change != own.end() && (*change)->kind == kWiden) Widen(**change, cell);
      if (change == own.end() || (*change)->kind == kWiden) cells.push_back(cell);
      insert_if([&](const Anchor& anchor) { return IsAt(anchor, cell, true); });
    }
  }
  insert_if(
      [&](const Anchor& anchor) { return step.kind == Step::Kind::kGap || anchor.name.empty(); });
  SetPieces(cells, shape);
  return shape;
}

FieldInfo AddedField(const NamedType& field) {
  const auto size = static_cast<uint8_t>(field.size() / field.count);
  FieldInfo info{field.name, 0, field.type, size, field.count, size};
  info.is_added = true;
  return info;
}

bool ConvertNumber(const Cell& from, const uint8_t* in, const Cell& to, uint8_t* out) {
  if (from.type == Type::kF16 || from.type == Type::kF32) {
    const float value = from.type == Type::kF16 ? Load<Half>(in).ToFloat() : Load<float>(in);
    const Half half = ToHalf(value);
    std::memcpy(out, to.type == Type::kF16 ? static_cast<const void*>(&half) : &value, to.size);
    return to.type == Type::kF32 ||
           std::bit_cast<uint32_t>(half.ToFloat()) == std::bit_cast<uint32_t>(value);
  }
  const auto number_of = [](const Cell& cell, uint64_t bits) {
    if (cell.type == Type::kI16) return static_cast<uint64_t>(static_cast<int16_t>(bits));
    return cell.type == Type::kI32 ? static_cast<uint64_t>(static_cast<int32_t>(bits)) : bits;
  };
  const uint64_t bits = LoadBits(in, from.size);
  const bool is_none = from.none == bits;
  const uint64_t number = is_none ? *to.none : number_of(from, bits);
  std::memcpy(out, &number, to.size);
  const uint64_t stored = LoadBits(out, to.size);
  return is_none || (number_of(to, stored) == number && to.none != stored);
}

Cell Unwidened(Cell cell) {
  cell.type = cell.field->type;
  cell.size = cell.field->size;
  cell.none = cell.field->none;
  return cell;
}

}  // namespace ftprove
