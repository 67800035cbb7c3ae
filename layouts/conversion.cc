#include "layouts/conversion.h"

namespace ftprove {
namespace {

std::optional<Conversion::Move> MoveTo(const Element& target, const Shape& source) {
  for (size_t index = 0; index < source.pieces.size(); ++index) {
    for (const Element& element : source.pieces[index].elements) {
      if (element.index != target.index || element.field->name != target.field->name) continue;
      const bool is_same = element.size == target.size && element.none == target.none;
      return {{index, element.offset, target.offset, target.size, is_same ? nullptr : &element,
               is_same ? nullptr : &target}};
    }
  }
  return std::nullopt;
}

bool Continues(const Conversion::Move& last, const Conversion::Move& next) {
  return last.source == nullptr && next.source == nullptr && last.piece == next.piece &&
         last.from + last.size == next.from && last.to + last.size == next.to;
}

}  // namespace

Conversion::Conversion(const Shape& source, const Piece& target)
    : piece(&target), blank(target.layout.size) {
  for (const Element& element : target.elements) {
    const std::optional<Move> move = MoveTo(element, source);
    if (!move) {
      has_holes = true;
      if (element.field->allowed_count > 0)
        std::memcpy(&blank[element.offset], element.field->allowed.data(), element.field->size);
    } else if (!moves.empty() && Continues(moves.back(), *move)) {
      moves.back().size += move->size;
    } else {
      moves.push_back(*move);
    }
  }
}

size_t Conversion::SourceOffset(size_t offset) const {
  for (const Move& move : moves) {
    if (offset >= move.to && offset < move.to + move.size) return move.from + offset - move.to;
  }
  return 0;
}

}  // namespace ftprove
