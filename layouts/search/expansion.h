#pragma once

#include "layouts/search/trial.h"

// One step of the search: an attempt gets one more guess.
namespace ftprove {

inline constexpr Fitter::Sample kSmallSample{24};

// How far afield to look.
struct Reach {
  size_t field_bytes;
  size_t section_bytes;
  bool tries_all_sections;
};

inline constexpr Reach kNearReach{32, 64, false};

// Its evidence, less what its changes cost.
int64_t Worth(const Attempt& attempt);

// For one that does not read the file whole: an attempt for each place that a guess gets it to.
std::vector<Attempt> Expand(Trial& trial, const Attempt& attempt, const Reach& reach);

// A text that ends with a zero byte takes in new bytes before it, and the file stays whole. Gives
// the attempt with those as a field, if that explains clearly more.
Attempt ExpandWhole(Trial& trial, const Attempt& attempt);

}  // namespace ftprove
