#include "base/shell.h"
#include "cli/failure.h"
#include "cli/output_guard.h"
#include "cli/project.h"
#include "cli/running.h"
#include "invariants/claims/built_in.h"

namespace ftprove::cli {
namespace {

bool Asks(const Arguments& arguments, OutputFormat format) {
  return !arguments.outputs[format].empty();
}

CommandPaths PathsToSuggest(const Target& target, const Arguments& arguments) {
  CommandPaths paths;
  paths.install = PathForShell(TextOf(target.paths.front())).value_or(paths.install);
  std::vector<std::string>& files = paths.claims_files.emplace();
  for (const std::string& file : ClaimsFiles(arguments))
    files.push_back(PathForShell(file).value_or("FILE"));
  for (const std::string& file : LayoutFiles(arguments))
    paths.layout_files.push_back(PathForShell(file).value_or("FILE"));
  return paths;
}

void CompareWithSnapshot(const Baseline& baseline, const Listing& listing,
                         const Arguments& arguments, Report& report) {
  std::vector<LayoutFile> layouts;
  const Assumptions then = AssumptionsFor(baseline, arguments, layouts);
  CompareContents({BuildFiles{baseline.snapshot->listing, baseline.result.inventory, then},
                   BuildFiles{listing, report.result.inventory, AssumptionsOf(arguments)}},
                  arguments, report);
}

}  // namespace

int Check(const Arguments& arguments, const Console& console) {
  const bool may_have_snapshot =
      arguments.baseline || (!arguments.no_project && IsThere(kBaselineFile));
  Target target = FindTarget(arguments, console, {.others = may_have_snapshot});
  Listing& listing = target.listing;
  const std::optional<Baseline> baseline =
      LoadBaseline(arguments, listing.is_install, listing.notes);
  if (baseline && !arguments.baseline) listing.input_files.push_back(RealPath(baseline->path));
  GuardOutputs(arguments, listing);
  const std::vector<Claim> added_claims = LoadAddedClaims(arguments);
  std::optional<CorpusManifest> against;
  if (arguments.against) {
    against = LoadExpected(*arguments.against);
    if (!listing.is_install)
      throw Failure("--against needs an install, since loose files have no figures");
  } else if (baseline && baseline->result.snapshot) {
    against = CorpusManifestOf(baseline->result);
  }

  RunOptions options = OptionsOf(arguments, added_claims);
  if (baseline && baseline->snapshot) options.entry_digests = EntryDigests::kOfNeeded;
  if (listing.is_install) options.expected = against ? &*against : &ReferenceBuild();
  options.digests = baseline || against || Asks(arguments, kJson) || Asks(arguments, kHtml);
  Report report{Require(Run(listing, options, arguments, console))};
  ApplyKnownBroken(arguments, AllClaimIds(added_claims, arguments), report.result);
  if (baseline) {
    CompareResults(baseline->result, SelectionFor(BuiltIn(), listing, options), report);
    if (baseline->snapshot) CompareWithSnapshot(*baseline, listing, arguments, report);
  } else if (against && against->lists_every_file) {
    CompareInventories(against->inventory, report);
  }
  return Publish(std::move(report), arguments, console, PathsToSuggest(target, arguments));
}

}  // namespace ftprove::cli
