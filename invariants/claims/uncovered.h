#pragma once

#include <span>
#include <string_view>

namespace ftprove {

// Statements of the notes that have no rule yet.
struct Uncovered {
  std::string_view statements;
  std::string_view reason;
};

std::span<const Uncovered> UncoveredStatements();

}  // namespace ftprove
