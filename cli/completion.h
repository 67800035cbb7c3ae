#pragma once

#include <string>
#include <vector>

namespace ftprove::cli {

struct CommandWords {
  std::string name;
  std::vector<std::string> options;
};

// A script that completes commands, options and claim ids. `shell` is bash, zsh or powershell.
std::string CompletionScript(const std::string& shell, const std::vector<CommandWords>& commands);

}  // namespace ftprove::cli
