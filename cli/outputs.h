#pragma once

#include "base/platform.h"
#include "cli/commands.h"
#include "cli/failure.h"
#include "readers/core/bytes.h"

// Writing files. Each function throws Failure with the file's name.
namespace ftprove::cli {

Failure CannotWrite(const fs::path& path, std::string_view why);

void WriteFile(const fs::path& path, std::span<const Bytes> pieces);

// Writes to standard output for "-". A device, a pipe and a name such as /dev/stdout are written
// to. A file is replaced, and only once the new one is whole.
void WriteOutput(const std::string& target, std::string_view text, const Console& console);

// The same for a file that `write` makes, at the path that it is given.
void SaveDatabase(const std::string& target,
                  absl::FunctionRef<absl::Status(const std::string& draft)> write);

}  // namespace ftprove::cli
