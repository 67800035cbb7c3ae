#pragma once

#include "readers/core/format.h"

namespace ftprove {

// .pvs, .plib, .ppr and .particlebin.
std::span<const Format* const> AllFormats();

// The format that a file's extension names, in any letter case, or null.
const Format* FormatOfFile(std::string_view file_name);

// The format with this Format::name, or null.
const Format* FormatNamed(std::string_view name);

}  // namespace ftprove
