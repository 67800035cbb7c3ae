#pragma once

#include <absl/functional/function_ref.h>

#include "tables/walked_file.h"

namespace ftprove {

// Writes one line of JSON for each record of `section`, or of all sections if that is empty, that
// starts before the offset `limit`. The text comes in pieces of a fixed size. Every line is whole,
// also if the walk stops inside it. Returns whether the walk came to the section.
bool Dump(const WalkedFile& file, std::string_view section,
          absl::FunctionRef<void(std::string_view)> write, size_t limit = SIZE_MAX);

}  // namespace ftprove
