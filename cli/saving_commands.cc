// record and accept: the commands that save a build.
#include <absl/strings/str_join.h>

#include "base/safe_text.h"
#include "base/shell.h"
#include "cli/output_guard.h"
#include "cli/outputs.h"
#include "cli/project.h"
#include "cli/running.h"
#include "invariants/claims/built_in.h"
#include "reports/wording.h"

namespace ftprove::cli {
namespace {

// Returns the snapshot of the baseline that is about to be replaced.
std::optional<SnapshotName> GuardProjectFolder(Arguments arguments, const Listing& listing) {
  const std::string baseline(kBaselineFile);
  arguments.outputs[kJson] = {baseline};
  GuardOutputs(arguments, listing);
  for (const fs::path& path :
       {fs::path(kSnapshotsFolder), fs::path(kSnapshotsFolder) / ".gitignore"})
    RequireOutsideInstalls(path, listing.install_places);
  if (!IsThere(baseline)) return std::nullopt;
  try {
    return LoadReport(baseline).snapshot;
  } catch (const Failure& failure) {
    throw Failure(std::string(failure.what()) + "; nothing was saved, so move or delete it first");
  }
}

constexpr const char* kNothingSaved = "nothing was saved";

// The listing of a snapshot of `install`, with that one's archives in place of their directories.
Listing WithArchivesOf(const Listing& install, std::unique_ptr<ByteSource> snapshot) {
  Listing listing = Require(OpenSnapshot(std::move(snapshot)), kNothingSaved).listing;
  for (FoundFile& file : listing.files) {
    if (BuiltIn().IsIndexedArchive(file.key)) file = *install.Find(file.place);
  }
  return listing;
}

// A line for each kind of thing that the user may not have meant to accept.
std::string Warnings(const Result& baseline, const Listing& saved) {
  std::string text;
  if (saved.update_unfinished) {
    text +=
        "Steam is part way through an update, so the files may be of two builds, and no claim "
        "holds in this baseline. Later records are still compared with it.\n";
  }
  std::vector<std::string> broken;
  uint64_t unchecked = 0;
  for (const ClaimResult& claim : baseline.claims) {
    if (claim.status == Status::kBroken) broken.push_back(claim.id);
    if (!claim.unchecked_reasons.empty()) ++unchecked;
  }
  if (!broken.empty()) {
    absl::StrAppendFormat(&text, "Accepted as broken, and counted only if they get worse: %s.\n",
                          absl::StrJoin(broken, ", "));
  }
  if (unchecked > 0 && !saved.update_unfinished) {
    absl::StrAppendFormat(
        &text, "%s could not be checked, which no baseline excuses; `ftprove check` says why.\n",
        Counted(unchecked, "claim"));
  }
  return text;
}

}  // namespace

int Record(const Arguments& arguments, const Console& console) {
  const Target target = FindInstall(arguments, console);
  const Listing& listing = target.listing;
  GuardOutputs(arguments, listing);
  const std::vector<Claim> added_claims = LoadAddedClaims(arguments);
  if (listing.update_unfinished) {
    throw Failure(
        "nothing was recorded, because Steam is part way through an update, so the files are of no "
        "known build");
  }

  // Every file is read for its digest, but nothing in a corpus manifest needs an archive listed.
  RunOptions options = OptionsOf(arguments, added_claims);
  std::vector<std::string_view> figures;
  const auto is_of_archives = [](const Role* role) { return role->type->read == nullptr; };
  for (const Claim* claim : BuiltIn().ClaimsWith(added_claims)) {
    if (!arguments.deep && claim->NeedsDeep(true)) continue;
    if (claim->kind != ClaimKind::kFigure && std::ranges::all_of(claim->roles, is_of_archives))
      options.selection.skip.emplace_back(claim->rule.id);
    if (claim->kind == ClaimKind::kFigure) figures.push_back(claim->rule.id);
  }
  const Result result = Require(Run(listing, options, arguments, console));
  for (const ClaimResult& claim : result.claims) {
    if (claim.status == Status::kUnchecked && std::ranges::contains(figures, claim.id)) {
      throw Failure(absl::StrFormat("nothing was recorded, because %s could not be measured: %s",
                                    claim.id, claim.unchecked_reasons.front()));
    }
  }
  const std::string& output = arguments.outputs[kJson].front();
  WriteOutput(output, CorpusManifestToJson(CorpusManifestOf(result)), console);
  const auto broken = static_cast<uint64_t>(
      std::ranges::count(result.claims, Status::kBroken, &ClaimResult::status));
  (output == kStandardStream ? console.err : console.out)(absl::StrFormat(
      "Recorded %s in %s: %s and the figures of %s.%s\n", BuildName(result.build), SafeText(output),
      Counted(result.inventory.files.size(), "file"), Counted(figures.size(), "claim"),
      broken > 0
          ? absl::StrFormat(" `ftprove check` finds %s in it.", Counted(broken, "broken rule"))
          : ""));
  return 0;
}

int Accept(const Arguments& arguments, const Console& console) {
  constexpr int kIncomplete = 3;
  const Listing listing = FindInstall(arguments, console, kWithOtherFiles).listing;
  const std::optional<SnapshotName> earlier = GuardProjectFolder(arguments, listing);
  const std::vector<Claim> added_claims = LoadAddedClaims(arguments);
  RunOptions options = OptionsOf(arguments, added_claims);
  options.entry_digests = EntryDigests::kAll;
  const auto run = [&](const Listing& files) {
    return Require(Run(files, options, arguments, console), kNothingSaved);
  };
  Workers workers(Jobs(arguments));
  SnapshotWriter writer(BuiltIn(), listing, workers);
  // The claims are run on the snapshot, so that the two agree even if the store is writing. Only
  // the entries of archives come from the install, and their digests then go into the snapshot.
  Result baseline;
  if (arguments.deep) {
    const std::vector<uint8_t> draft = SnapshotWriter(writer).Finish();
    baseline = run(WithArchivesOf(listing, OpenInMemory(draft)));
    Require(writer.AddEntryDigests(baseline.inventory), kNothingSaved);
  }
  const std::vector<uint8_t> zip = std::move(writer).Finish();
  const Snapshot snapshot = Require(OpenSnapshot(OpenInMemory(zip)), kNothingSaved);
  if (!arguments.deep) baseline = run(snapshot.listing);
  ApplyKnownBroken(arguments, AllClaimIds(added_claims, arguments), baseline);
  // The baseline comes last: until it is replaced, the folder is as it was.
  baseline.snapshot = {SaveSnapshot(snapshot, zip, console), snapshot.id};
  WriteOutput(std::string(kBaselineFile), RenderJson({baseline}), console);

  console.out(absl::StrFormat(
      "Accepted %s%s. Commit %s.\nIts files are in %s/%s (%s). That is game data: git ignores "
      "it, and you must not publish it.\n%s",
      BuildName(baseline.build),
      arguments.project ? absl::StrFormat(", with the options of %s", kProjectFile) : "",
      kBaselineFile, kSnapshotsFolder, baseline.snapshot->file, Counted(zip.size(), "byte"),
      Warnings(baseline, snapshot.listing)));
  if (earlier && earlier->id != snapshot.id && earlier->file == PlainFileName(earlier->file)) {
    const std::string path = JoinPath(kSnapshotsFolder, earlier->file);
    if (IsThere(path))
      console.out("To go back to the earlier baseline: ftprove accept " + path + "\n");
  }
  if (snapshot.left_out.empty()) return 0;
  console.out(absl::StrFormat("The snapshot lacks what could not be read, in %s, such as %s\n",
                              Counted(snapshot.left_out.size(), "place"),
                              snapshot.left_out.front()));
  return kIncomplete;
}

}  // namespace ftprove::cli
