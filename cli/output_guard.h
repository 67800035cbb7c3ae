#pragma once

#include "cli/commands.h"
#include "files/listing.h"

// Keeps outputs out of installs and off inputs, wherever links lead. Each function throws Failure.
namespace ftprove::cli {

// Refuses a path in any game folder that can be recognised, or in one of these real places.
void RequireOutsideInstalls(const fs::path& path, std::span<const fs::path> install_places = {});

// Refuses, before any work is done, an output that would go into an install, or over anything that
// the run reads, or over another output, or that has no folder to go into.
void GuardOutputs(const Arguments& arguments, const Listing& listing);

}  // namespace ftprove::cli
