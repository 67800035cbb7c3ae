#pragma once

#include <functional>
#include <string_view>

#include "base/shell.h"

namespace ftprove::cli {

// Where the program's text goes, and what started it.
struct Console {
  std::function<void(std::string_view)> out;  // Throws Failure if it cannot write.
  std::function<void(std::string_view)> err;
  bool colour = false;    // Whether `out` shows colour.
  bool progress = false;  // Whether both are a terminal.
  Shell shell = kThisSystemsShell;
  // Waits for a key. Set only if the window is the program's own and will close with it, as after
  // a double click.
  std::function<void()> hold_window = {};
};

// The process's own streams, set up for UTF-8.
Console StandardConsole();

}  // namespace ftprove::cli
