#pragma once

#include <string_view>

namespace ftprove::cli {

inline constexpr std::string_view kOutOfMemory = "ftprove: there is not enough memory\n";

// Makes the process end with that message and exit code 2 where memory runs out in code that cannot
// throw, such as a destructor. It is for the program alone.
void ExitCleanlyWithoutMemory();

}  // namespace ftprove::cli
