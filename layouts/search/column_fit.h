#pragma once

#include "layouts/search/old_values.h"

namespace ftprove {

// Each is a number of bits by which what was read is likelier than chance.
struct Scores {
  // What speaks for having kept the place: allowed values, text, counts that fit, old values,
  // and known elements that are regular.
  int64_t evidence = 0;
  // The same, but with new elements as well as known ones. It compares layouts that only
  // differ in where the new bytes are.
  int64_t order = 0;
  int64_t plainness = 0;  // How regular the new bytes are.
  // Digests of where the elements of earlier layouts were read: all, and those that the reader's
  // rules look at.
  uint64_t places = 0;
  uint64_t ruled_places = 0;

  void operator+=(const Scores& other);
};

// What the values of one element add up to.
struct ColumnFit {
  // Takes the element's `nth` value. Returns whether it is allowed, or nothing if any is.
  std::optional<bool> Add(const Piece& piece, const Element& element, Bytes bytes, size_t nth);
  bool AddText(Bytes stored, std::string_view text, uint64_t digest, size_t nth);
  void AddTo(Scores& scores) const;

  const Element* first;
  OldColumn* old;
  bool is_ruled;
  int64_t likeness = 0;
  int64_t expected = 0;
  int64_t regularity = 0;
  int64_t widening = 0;  // The regularity of the bytes that it has been widened by.
  int64_t oddness = 0;
  uint64_t previous = 0;
  Bytes previous_text = {};
  uint64_t offsets = 0;
};

}  // namespace ftprove
