#pragma once

#include <absl/status/statusor.h>

#include "layouts/layout_file.h"

namespace ftprove {

// Reads a layout file. Its new fields must agree with those of the `earlier` ones, since users'
// claims name them all alike. An error starts with its line: "line 3: ...".
absl::StatusOr<LayoutFile> ParseLayoutFile(std::string_view text,
                                           std::span<const LayoutFile> earlier = {});

// For a format that they do not cover.
std::string WhyNoLayoutFiles(const Format& format);

}  // namespace ftprove
