#pragma once

#include "cli/commands.h"
#include "invariants/engine/run.h"
#include "snapshots/snapshot.h"
#include "tables/field_ref.h"

// Turns arguments into what the engine takes. Each throws Failure with the argument's name.
namespace ftprove::cli {

unsigned Jobs(const Arguments& arguments);

// Those of the command line, and the project's for the other formats.
std::vector<std::string> AssumedVersionWords(const Arguments& arguments);
AssumedVersions ParseAssumedVersions(std::span<const std::string> words);
inline Assumptions AssumptionsOf(const Arguments& arguments) {
  return {ParseAssumedVersions(AssumedVersionWords(arguments)), arguments.layouts};
}

// The project's, and then the others of the command line.
std::vector<std::string> ClaimsFiles(const Arguments& arguments);
std::vector<std::string> LayoutFiles(const Arguments& arguments);
std::vector<LayoutFile> LoadLayouts(const Arguments& arguments);
// The details if --deep selects any, and then the user's. They refer to the arguments' layouts.
std::vector<Claim> LoadAddedClaims(const Arguments& arguments);
Selection SelectionOf(const Arguments& arguments);
// Of those and of the built-in claims, with or without --deep.
std::vector<std::string> AllClaimIds(std::span<const Claim> added, const Arguments& arguments);
FieldIndex FieldsWith(const Arguments& arguments);

// Decimal, or hexadecimal after 0x.
std::optional<uint64_t> ParseNumber(std::string_view text);

std::string LoadText(const std::string& path);
Result LoadReport(const std::string& path);
// A corpus manifest, or the figures and files of a saved report.
CorpusManifest LoadExpected(const std::string& path);

Snapshot LoadSnapshot(const fs::path& path);

struct ListingOptions {
  bool zip_is_snapshot = false;  // Otherwise a zip that shows no sign of that is a loose file.
  bool others = false;           // Whether to list the files that no claim needs.
  bool archives = true;  // Or else only those that are named or may have a companion in them.
};

inline constexpr ListingOptions kWithOtherFiles{.others = true};

// FindFiles(), where a path may also name an entry of an archive.
Listing FindFilesAndEntries(std::span<const fs::path> paths, const FileFilter& filter);

// One install or snapshot, or loose files and folders.
Listing ListPaths(std::span<const fs::path> paths, ListingOptions options);

// The paths that were given, or else the project's install, or else the installed game.
struct Target {
  std::vector<fs::path> paths;
  Listing listing;
};

Target FindTarget(const Arguments& arguments, const Console& console, ListingOptions options = {});
// The same, for a command that takes only an install or a snapshot.
Target FindInstall(const Arguments& arguments, const Console& console, ListingOptions options = {});

// Marks the claims that --known-broken or the project names. A claim of `others` may be named and
// is left alone.
void ApplyKnownBroken(const Arguments& arguments, std::span<const std::string> others,
                      Result& result);

}  // namespace ftprove::cli
