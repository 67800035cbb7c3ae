#pragma once

#include "layouts/outline.h"

namespace ftprove {

// Why a change cannot be made.
struct BadChange {
  enum class Part : uint8_t { kSubject, kType, kAnchor, kNone };

  Part part;
  std::string message;
};

// Throws BadChange if the change does not fit the format, or contradicts an earlier one. Known
// names may come in any letter case, and get their own.
LayoutChange AdmitChange(const Outline& outline, LayoutChange change,
                         std::span<const LayoutChange> earlier);

// The types that an element of a known layout can be widened to.
std::vector<Type> WiderTypes(const Element& element);

}  // namespace ftprove
