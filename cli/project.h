#pragma once

#include "cli/commands.h"
#include "invariants/engine/item.h"
#include "invariants/engine/result.h"
#include "snapshots/snapshot.h"

// The files of a project folder, which is the current one. Each function throws Failure.
namespace ftprove::cli {

inline constexpr std::string_view kBaselineFile = "baseline.json";
inline constexpr std::string_view kSnapshotsFolder = "snapshots";

// Each gives nothing if there is no ftprove.toml, in any letter case.
std::optional<fs::path> ProjectFilePath();
std::optional<ProjectOptions> LoadProjectOptions();

// Whether something of that name is there, be it a link that leads nowhere.
bool IsThere(const fs::path& path);

struct Baseline {
  std::string path;
  Result result;
  std::optional<Snapshot> snapshot = {};  // If `accept` wrote it, and its snapshot is at hand.
};

// The one that --baseline names, or else for an install the one that `accept` wrote here. `notes`
// gets what the report should say of that.
std::optional<Baseline> LoadBaseline(const Arguments& arguments, bool is_install,
                                     std::vector<std::string>& notes);

// How to read its snapshot: as the arguments say, and as it was read when it was accepted. The
// result refers to `layouts`, which it fills.
Assumptions AssumptionsFor(const Baseline& baseline, const Arguments& arguments,
                           std::vector<LayoutFile>& layouts);

// Saves a snapshot where git ignores it, and never over another. Returns its name in that folder.
std::string SaveSnapshot(const Snapshot& snapshot, Bytes contents, const Console& console);

}  // namespace ftprove::cli
