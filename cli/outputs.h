#pragma once

#include "cli/commands.h"
#include "corpus_manifest/platform.h"
#include "readers/core/bytes.h"

// Writing files. Each function throws Failure with the file's name.
namespace ftprove::cli {

inline constexpr std::string_view kStandardOutput = "-";

// Refuses a path in any install that can be recognised, or in one of `installs`.
void RequireOutsideInstalls(const fs::path& path, std::span<const fs::path> installs = {});

// Refuses, before any work is done, an output that would go into an install, or over one of
// `inputs` or another output, or that has no folder to go into.
void VetOutputs(const Arguments& arguments, std::span<const fs::path> inputs,
                std::span<const fs::path> installs);

void WriteFile(const fs::path& path, Bytes contents);

// Writes to standard output for "-". A file is replaced only once the new one is whole.
void WriteOutput(const std::string& target, std::string_view text, const Console& console);

}  // namespace ftprove::cli
