#pragma once

#include <string>
#include <string_view>

namespace ftprove {

// Makes text from a file or a file name fit to show: valid UTF-8 in which control characters, and
// those that reorder text or that XML forbids, are spelled out. Applying it twice changes nothing.
std::string SafeText(std::string_view text);

}  // namespace ftprove
