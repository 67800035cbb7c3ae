#include "cli/failure.h"
#include "cli/output_guard.h"
#include "cli/running.h"
#include "files/disk.h"
#include "invariants/claims/built_in.h"

namespace ftprove::cli {
namespace {

void CountAsNotSelected(size_t claims, Result& result) {
  if (claims == 0) return;
  if (result.left_out.empty() || result.left_out.back().why != kNotSelected)
    result.left_out.push_back({0, std::string(kNotSelected)});
  result.left_out.back().count += claims;
}

int DiffReports(const Arguments& arguments, const Console& console) {
  if (!arguments.claims_files.empty() || !arguments.layout_files.empty() ||
      !arguments.assumed_versions.empty())
    throw Failure(
        "--claims, --layout and --assume-version are for reading game files, and these are "
        "reports");
  GuardOutputs(arguments, {});
  const Result older = LoadReport(arguments.paths[0]);
  Report report{LoadReport(arguments.paths[1])};
  std::vector<std::string> ids;
  for (const Result* result : {&older, &std::as_const(report.result)})
    std::ranges::transform(result->claims, std::back_inserter(ids), &ClaimResult::id);
  const Selection selection{arguments.only, arguments.skip};
  Require(selection.Validate(ids));
  if (arguments.project) {
    for (const auto& [id, reason] : arguments.project->known_broken) ids.push_back(id);
  }
  ApplyKnownBroken(arguments, ids, report.result);
  CountAsNotSelected(
      std::erase_if(report.result.claims,
                    [&](const ClaimResult& claim) { return !selection.Includes(claim.id); }),
      report.result);
  for (ClaimResult& claim : report.result.claims) {
    claim.findings.resize(
        std::min<size_t>(claim.findings.size(), arguments.max_findings.value_or(UINT32_MAX)));
  }
  CompareResults(older, selection, report);
  return Publish(std::move(report), arguments, console);
}

// One side of a diff, as the user named it.
struct Operand {
  enum class Kind : uint8_t { kOtherFile, kGameFile, kFolderOrSnapshot };

  explicit Operand(const std::string& word)
      : name(word), path(PathFromText(word)), type(BuiltIn().TypeOfFile(TextOf(path.filename()))) {
    if (word == kStandardStream) return;
    if (EntryAt(path).is_folder() || (type != nullptr && type->open != nullptr)) {
      kind = Kind::kFolderOrSnapshot;
    } else if (type != nullptr) {
      kind = Kind::kGameFile;
    }
  }

  bool may_be_report() const {
    return name == kStandardStream || IsPipe(path) || EndsWithIgnoringCase(name, ".json");
  }

  std::string name;
  fs::path path;
  const FileType* type;
  Kind kind = Kind::kOtherFile;
};

// Two files go by the newer one's name, so that they and their findings are paired. A backup such
// as a.pvs.bak is taken to have the other's format.
BothSides<Listing> ListTwoFiles(const BothSides<Operand>& sides) {
  if (sides[kOld].type != nullptr && sides[kNew].type != nullptr &&
      sides[kOld].type != sides[kNew].type) {
    throw Failure(absl::StrFormat(
        "the files are of different formats: %s is a %s file, and %s a %s file", sides[kOld].name,
        sides[kOld].type->name, sides[kNew].name, sides[kNew].type->name));
  }
  FileFilter any = BuiltIn().filter();
  any.matches = [](std::string_view /*name*/) { return true; };
  BothSides<Listing> listings;
  for (const Side side : kSides) listings[side] = FindFilesAndEntries({&sides[side].path, 1}, any);
  const FoundFile named = listings[sides[kNew].type != nullptr ? kNew : kOld].files.front();
  for (Listing& listing : listings) {
    FoundFile& file = listing.files.front();
    std::tie(file.path, file.key, file.place, file.entry) =
        std::tie(named.path, named.key, named.place, named.entry);
  }
  return listings;
}

BothSides<Listing> ListBothSides(const BothSides<Operand>& sides) {
  using enum Operand::Kind;
  for (const Operand& side : sides) {
    if (side.kind != kOtherFile || !side.may_be_report()) continue;
    throw Failure(side.name +
                  " is taken for a report, which `diff` compares only with another report; to "
                  "compare an install with it, use `check --baseline`");
  }
  if (sides[kOld].kind != kFolderOrSnapshot && sides[kNew].kind != kFolderOrSnapshot)
    return ListTwoFiles(sides);
  BothSides<Listing> listings;
  for (const Side side : kSides)
    listings[side] = ListPaths({&sides[side].path, 1}, {.zip_is_snapshot = true, .others = true});
  const auto kind_of = [&](Side side) -> std::string_view {
    if (sides[side].kind != kFolderOrSnapshot) return "one file";
    return listings[side].is_install ? "an install or snapshot" : "a folder that is no install";
  };
  if (kind_of(kOld) != kind_of(kNew)) {
    throw Failure(absl::StrFormat("%s is %s, and %s is %s; give two of a kind", sides[kOld].name,
                                  kind_of(kOld), sides[kNew].name, kind_of(kNew)));
  }
  return listings;
}

int DiffFiles(const BothSides<Operand>& sides, const Arguments& arguments, const Console& console) {
  const BothSides<Listing> listings = ListBothSides(sides);
  for (const Listing& listing : listings) GuardOutputs(arguments, listing);
  const std::vector<Claim> added_claims = LoadAddedClaims(arguments);
  RunOptions common = OptionsOf(arguments, added_claims);
  common.entry_digests = EntryDigests::kAll;
  BothSides<std::optional<Item>> kept;
  BothSides<absl::StatusOr<Result>> results;
  const auto run = [&](Side side, const CorpusManifest* expected, unsigned jobs,
                       const Console& out) {
    RunOptions options = common;
    options.expected = expected;
    options.jobs = jobs;
    options.keep = &kept[side];
    results[side] = Run(listings[side], options, arguments, out);
  };
  if (sides[kNew].kind == Operand::Kind::kFolderOrSnapshot) {
    run(kOld, nullptr, Jobs(arguments), console);
    Require(results[kOld].status(), sides[kOld].name);
    const CorpusManifest expected = CorpusManifestOf(*results[kOld]);
    run(kNew, listings[kNew].is_install ? &expected : nullptr, Jobs(arguments), console);
  } else {
    const unsigned half = std::max(Jobs(arguments) / 2, 1U);
    Workers(Jobs(arguments)).ForEach(2, [&](size_t side) { run(kSides[side], nullptr, half, {}); });
  }
  const Result older = Require(std::move(results[kOld]), sides[kOld].name);
  Report report{.result = Require(std::move(results[kNew]), sides[kNew].name),
                .records_decide = true};
  ApplyKnownBroken(arguments, AllClaimIds(added_claims, arguments), report.result);
  CompareResults(older, SelectionFor(BuiltIn(), listings[kNew], common), report);
  const Assumptions assumed = AssumptionsOf(arguments);
  CompareContents({BuildFiles{listings[kOld], older.inventory, assumed, &kept[kOld]},
                   BuildFiles{listings[kNew], report.result.inventory, assumed, &kept[kNew]}},
                  arguments, report);
  return Publish(std::move(report), arguments, console);
}

}  // namespace

int Diff(const Arguments& arguments, const Console& console) {
  const BothSides<Operand> sides = {Operand(arguments.paths[kOld]), Operand(arguments.paths[kNew])};
  const bool are_reports = std::ranges::all_of(
      sides, [](const Operand& side) { return side.kind == Operand::Kind::kOtherFile; });
  return are_reports ? DiffReports(arguments, console) : DiffFiles(sides, arguments, console);
}

}  // namespace ftprove::cli
