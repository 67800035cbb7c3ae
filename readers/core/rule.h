#pragma once

#include <cstdint>
#include <string_view>

namespace ftprove {

enum class Confidence : uint8_t {
  kProven,    // The notes mark it Proven.
  kEnforced,  // Counts as proven: another reader enforced it on every file of the reference build.
  kObserved,  // The notes mark it Observed.
  kInferred,  // Counts as observed: it was reasoned out.
};

// The declaration of a claim.
struct Rule {
  std::string_view id;
  Confidence confidence;
  std::string_view source;  // The page of the notes that it comes from.
  // What it looks at, separated by spaces: a field as `dump` names it, a whole list or section,
  // "<text>" for every string or "<count>" for every count.
  std::string_view fields;
  std::string_view statement;
};

}  // namespace ftprove
