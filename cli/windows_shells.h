#pragma once

#include <span>

#include "cli/commands.h"

// What cmd.exe and PowerShell leave to a program, or get wrong on the way to it.
namespace ftprove::cli {

// Expands * and ? in the paths of inputs, and nowhere else. Unless `many_paths`, each of
// Arguments::paths must match just one. Throws Failure.
void ExpandInputs(Arguments& arguments, bool many_paths);

// A line to add to an error, if the words show that the shell mistook their quotes. Or nothing.
std::string QuotingHint(std::span<const std::string> words);

}  // namespace ftprove::cli
