#pragma once

#include "cli/commands.h"
#include "invariants/engine/run.h"

// Turns arguments into what the engine takes. Each throws Failure with the argument's name.
namespace ftprove::cli {

unsigned Jobs(const Arguments& arguments);
AssumedVersions ParseAssumedVersions(const Arguments& arguments);
std::vector<Claim> LoadUserClaims(const Arguments& arguments);

// Decimal, or hexadecimal after 0x.
std::optional<uint64_t> ParseNumber(std::string_view text);

Result LoadReport(const std::string& path);
// A corpus manifest, or the figures and files of a saved report.
CorpusManifest LoadExpected(const std::string& path);

// The paths that were given, or else the installed game, and the files in them.
struct Target {
  std::vector<fs::path> paths;
  Listing listing;
};

Target FindTarget(const Arguments& arguments, const Console& console);

// Marks the claims that --known-broken names. A claim of `others` may be named and is left alone.
void ApplyKnownBroken(const Arguments& arguments, std::span<const std::string> others,
                      Result& result);

}  // namespace ftprove::cli
