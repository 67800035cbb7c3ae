#pragma once

#include "layouts/outline.h"

// The changes that the search tries.
namespace ftprove {

// One thing that a patch may have done.
struct Guess {
  std::vector<LayoutChange> changes;  // Two for an array that is shorter, and otherwise one.
  const Step* step = nullptr;         // That it touches. Null for a new section.
  // By how many bytes a record gets longer. Nothing if that varies.
  std::optional<int> growth = {};
};

// Each gives the likelier first, and calls what is new `name`.

// For the fields of a step or a gap, with up to `most_bytes` inserted between two of them.
std::vector<Guess> GuessesAt(const Shape& known, size_t most_bytes, const std::string& name);
// Insertions of `size` bytes inside the step's arrays, and if asked for right after each field.
// That is another place than before the next one once a layout has something between the two.
std::vector<Guess> FinerGuesses(const Shape& known, size_t size, const std::string& name,
                                bool after_fields);
// Tables whose records have `size` bytes, and a block of that size.
std::vector<Guess> GuessesOfSections(const Anchor& anchor, size_t size, const std::string& name);

// Whether the guess can be made beside these changes.
bool GoesWith(const Guess& guess, std::span<const LayoutChange> others);

}  // namespace ftprove
