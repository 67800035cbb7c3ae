#pragma once

#include <functional>
#include <string_view>

namespace ftprove::cli {

// Where the program's text goes.
struct Console {
  std::function<void(std::string_view)> out;  // Throws Failure if it cannot write.
  std::function<void(std::string_view)> err;
  bool colour = false;    // Whether `out` shows colour.
  bool progress = false;  // Whether both are a terminal.
};

// The process's own streams, set up for UTF-8.
Console StandardConsole();

}  // namespace ftprove::cli
