#pragma once

#include "changes/compare_builds.h"
#include "cli/arguments.h"
#include "reports/report.h"

// What the commands that produce a result share. Each function throws Failure.
namespace ftprove::cli {

// With the arguments' selection and threads.
RunOptions OptionsOf(const Arguments& arguments, std::span<const Claim> added_claims);

// Runs the claims with the arguments' versions, layouts and limit, and shows the progress.
absl::StatusOr<Result> Run(const Listing& listing, RunOptions options, const Arguments& arguments,
                           const Console& console);

void CompareInventories(const Inventory& older, Report& report);
void CompareResults(const Result& older, const Selection& selection, Report& report);
// After CompareResults(), if the files of both are at hand.
void CompareContents(const BothSides<BuildFiles>& builds, const Arguments& arguments,
                     Report& report);

// Writes the reports that were asked for, and returns the exit code.
int Publish(Report report, const Arguments& arguments, const Console& console,
            CommandPaths paths = {});

}  // namespace ftprove::cli
