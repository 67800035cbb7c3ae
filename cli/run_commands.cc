// check, record and diff: the commands that produce a result.
#include <chrono>
#include <mutex>

#include "base/safe_text.h"
#include "base/shell.h"
#include "cli/arguments.h"
#include "cli/failure.h"
#include "cli/output_guard.h"
#include "cli/outputs.h"
#include "invariants/claims/built_in.h"
#include "reports/wording.h"

namespace ftprove::cli {
namespace {

// One line on the terminal that is gone again when the work is done.
class ProgressLine {
 public:
  explicit ProgressLine(const Console& console) : console_(console) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  ~ProgressLine() {
    if (shown_) console_.err("\r\x1B[K");
  }

  void Show(size_t done, size_t total) {
    using std::chrono_literals::operator""ms;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (shown_ && now - *shown_ < 50ms) return;
    shown_ = now;
    console_.err(absl::StrFormat("\rReading: %s of %s", Grouped(done), Counted(total, "file")));
  }

 private:
  const Console& console_;
  std::mutex mutex_;
  std::optional<std::chrono::steady_clock::time_point> shown_;
};

bool Asks(const Arguments& arguments, OutputFormat format) {
  return !arguments.outputs[format].empty();
}

Result Run(const Listing& listing, RunOptions options, const Arguments& arguments,
           const Console& console) {
  ProgressLine line(console);
  if (console.progress)
    options.progress = [&line](size_t done, size_t total) { line.Show(done, total); };
  options.assumed = ParseAssumedVersions(arguments);
  options.max_findings = arguments.max_findings.value_or(options.max_findings);
  options.jobs = Jobs(arguments);
  Result result = Require(RunClaims(BuiltIn(), listing, options));
  result.assumed_versions = arguments.assumed_versions;
  return result;
}

CommandPaths PathsToSuggest(const Target& target, const Arguments& arguments) {
  CommandPaths paths;
  paths.install = PathForShell(TextOf(target.paths.front())).value_or(paths.install);
  std::vector<std::string>& files = paths.claims_files.emplace();
  for (const std::string& file : arguments.claims_files)
    files.push_back(PathForShell(file).value_or("FILE"));
  return paths;
}

int Publish(const Report& report, const Arguments& arguments, const Console& console,
            TerminalStyle style = {}) {
  constexpr std::array<std::string (*)(const Report&), kOutputFormats> kRenderers = {
      RenderJson, RenderJUnit, RenderSarif, RenderMarkdown, RenderHtml};
  const bool out_is_taken = std::ranges::any_of(arguments.outputs, [](const auto& targets) {
    return std::ranges::count(targets, kStandardStream) > 0;
  });
  style.colour = console.colour && !out_is_taken;
  style.max_findings = arguments.max_findings.value_or(style.max_findings);
  // The files come first, so that a reader who closes the pipe early does not cost them.
  std::string for_out;
  for (size_t format = 0; format < kOutputFormats; ++format) {
    if (arguments.outputs[format].empty()) continue;
    const std::string text = kRenderers[format](report);
    for (const std::string& target : arguments.outputs[format]) {
      if (target == kStandardStream) {
        for_out = text;
      } else {
        WriteOutput(target, text, console);
      }
    }
  }
  if (out_is_taken) console.out(for_out);
  (out_is_taken ? console.err : console.out)(RenderTerminal(report, style));
  return report.exit_code();
}

void CountAsNotSelected(size_t claims, Result& result) {
  if (claims == 0) return;
  if (result.left_out.empty() || result.left_out.back().why != kNotSelected)
    result.left_out.push_back({0, std::string(kNotSelected)});
  result.left_out.back().count += claims;
}

void CompareWith(const Result& older, const Selection& selection, Report& report) {
  report.comparison = Compare(older, report.result, selection);
  report.file_changes = CompareFiles(older.inventory, report.result.inventory);
}

}  // namespace

int Check(const Arguments& arguments, const Console& console) {
  const Target target = FindTarget(arguments, console);
  const Listing& listing = target.listing;
  GuardOutputs(arguments, listing);
  const std::vector<Claim> user_claims = LoadUserClaims(arguments);
  const std::optional<Result> baseline =
      arguments.baseline ? std::optional(LoadReport(*arguments.baseline)) : std::nullopt;
  const std::optional<CorpusManifest> against =
      arguments.against ? std::optional(LoadExpected(*arguments.against)) : std::nullopt;
  if (against && !listing.is_install)
    throw Failure("--against needs an install, since loose files have no figures");

  RunOptions options;
  options.user_claims = user_claims;
  options.selection = {arguments.only, arguments.skip};
  if (listing.is_install) options.expected = against ? &*against : &ReferenceBuild();
  options.digests = baseline || against || Asks(arguments, kJson) || Asks(arguments, kHtml);
  Report report{Run(listing, options, arguments, console)};
  ApplyKnownBroken(arguments, BuiltIn().IdsWith(user_claims), report.result);
  if (baseline) {
    CompareWith(*baseline, options.selection, report);
  } else if (against && against->lists_every_file) {
    report.file_changes = CompareFiles(against->inventory, report.result.inventory);
  }
  return Publish(report, arguments, console, {.paths = PathsToSuggest(target, arguments)});
}

int Record(const Arguments& arguments, const Console& console) {
  const Target target = FindTarget(arguments, console);
  const Listing& listing = target.listing;
  GuardOutputs(arguments, listing);
  const std::vector<Claim> user_claims = LoadUserClaims(arguments);
  if (!listing.is_install)
    throw Failure(TextOf(target.paths.front()) + " is not an install: it has no media folder");
  if (listing.update_unfinished) {
    throw Failure(
        "nothing was recorded, because Steam is part way through an update, so the files are of no "
        "known build");
  }

  // Every file is read for its digest, but nothing in a corpus manifest needs an archive listed.
  RunOptions options;
  options.user_claims = user_claims;
  std::vector<std::string_view> figures;
  const auto is_of_archives = [](const Role* role) { return role->type->open != nullptr; };
  for (const Claim* claim : BuiltIn().ClaimsWith(user_claims)) {
    if (claim->kind != ClaimKind::kFigure && std::ranges::all_of(claim->roles, is_of_archives))
      options.selection.skip.emplace_back(claim->rule.id);
    if (claim->kind == ClaimKind::kFigure) figures.push_back(claim->rule.id);
  }
  const Result result = Run(listing, options, arguments, console);
  for (const ClaimResult& claim : result.claims) {
    if (claim.status == Status::kUnchecked && std::ranges::count(figures, claim.id) > 0) {
      throw Failure(absl::StrFormat("nothing was recorded, because %s could not be measured: %s",
                                    claim.id, claim.unchecked_reasons.front()));
    }
  }
  const std::string& output = arguments.outputs[kJson].front();
  WriteOutput(output, CorpusManifestToJson(CorpusManifestOf(result)), console);
  const auto broken = static_cast<uint64_t>(
      std::ranges::count(result.claims, Status::kBroken, &ClaimResult::status));
  (output == kStandardStream ? console.err : console.out)(absl::StrFormat(
      "Recorded %s in %s: %s and the figures of %s.%s\n",
      result.build.empty() ? "an unknown build" : "build " + result.build, SafeText(output),
      Counted(result.inventory.files.size(), "file"), Counted(figures.size(), "claim"),
      broken > 0
          ? absl::StrFormat(" `ftprove check` finds %s in it.", Counted(broken, "broken rule"))
          : ""));
  return 0;
}

int Diff(const Arguments& arguments, const Console& console) {
  GuardOutputs(arguments, {});
  const Result older = LoadReport(arguments.paths[0]);
  Report report{LoadReport(arguments.paths[1])};
  std::vector<std::string> ids;
  for (const Result* result : {&older, &std::as_const(report.result)})
    std::ranges::transform(result->claims, std::back_inserter(ids), &ClaimResult::id);
  const Selection selection{arguments.only, arguments.skip};
  Require(selection.Validate(ids));
  ApplyKnownBroken(arguments, ids, report.result);
  CountAsNotSelected(
      std::erase_if(report.result.claims,
                    [&](const ClaimResult& claim) { return !selection.Includes(claim.id); }),
      report.result);
  for (ClaimResult& claim : report.result.claims) {
    claim.findings.resize(
        std::min<size_t>(claim.findings.size(), arguments.max_findings.value_or(UINT32_MAX)));
  }
  CompareWith(older, selection, report);
  return Publish(report, arguments, console);
}

}  // namespace ftprove::cli
