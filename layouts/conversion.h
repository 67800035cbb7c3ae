#pragma once

#include "layouts/shape.h"

namespace ftprove {

// How one piece of a step is made from what that step reads in another layout.
struct Conversion {
  struct Move {
    size_t piece;  // Of the source.
    size_t from;
    size_t to;
    size_t size;
    // Both null for bytes that stay as they are.
    const Element* source = nullptr;
    const Element* target = nullptr;
  };

  Conversion(const Shape& source, const Piece& target);

  // For a piece of numbers. `misfit` is called with each element whose number the target cannot
  // hold.
  template <class Misfit>
  void Apply(std::span<const Bytes> pieces, uint8_t* out, Misfit misfit) const {
    if (has_holes) std::memcpy(out, blank.data(), blank.size());
    for (const Move& move : moves) {
      const uint8_t* in = pieces[move.piece].data() + move.from;
      if (move.source == nullptr) {
        std::memcpy(out + move.to, in, move.size);
      } else if (!ConvertNumber(*move.source, in, *move.target, out + move.to)) {
        misfit(*move.source);
      }
    }
  }

  // Where in its source row the byte at `offset` of a target row comes from.
  size_t SourceOffset(size_t offset) const;

  const Piece* piece;
  std::vector<Move> moves;  // For a text, one, or none if the source lacks it.
  // What the source lacks is 0, or the first value that its field allows.
  std::vector<uint8_t> blank;
  bool has_holes = false;
};

}  // namespace ftprove
