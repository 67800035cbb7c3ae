#pragma once

#include <absl/functional/function_ref.h>

#include "readers/core/format.h"

namespace ftprove {

// A name that many records share is cut to this, so that the output stays in proportion.
inline constexpr size_t kLongestResolvedName = 1024;

struct DumpOutcome {
  bool found_section = false;
  std::optional<Stop> stop;  // If the walk lost its place before it had shown all that was asked.
};

// Writes one line of JSON for each record of `section`, or of all sections if that is empty. The
// text comes in pieces of a fixed size. Every line is whole, also if the walk stops inside it.
DumpOutcome Dump(const Format& format, Bytes file, const ReadOptions& options,
                 std::string_view section, absl::FunctionRef<void(std::string_view)> write);

}  // namespace ftprove
