#include "cli/running.h"

#include "changes/entry_changes.h"
#include "cli/outputs.h"
#include "cli/progress_line.h"
#include "invariants/claims/built_in.h"
#include "reports/wording.h"

namespace ftprove::cli {

RunOptions OptionsOf(const Arguments& arguments, std::span<const Claim> added_claims) {
  return {.added_claims = added_claims,
          .selection = SelectionOf(arguments),
          .jobs = Jobs(arguments),
          .deep = arguments.deep};
}

absl::StatusOr<Result> Run(const Listing& listing, RunOptions options, const Arguments& arguments,
                           const Console& console) {
  ProgressLine line(console);
  if (console.progress) {
    options.progress = std::bind_front(&ProgressLine::ShowFiles, &line);
    options.entry_progress = std::bind_front(&ProgressLine::ShowBytes, &line);
  }
  options.assumed = AssumptionsOf(arguments);
  options.max_findings = arguments.max_findings.value_or(options.max_findings);
  absl::StatusOr<Result> result = RunClaims(BuiltIn(), listing, options);
  if (result.ok()) result->assumed_versions = AssumedVersionWords(arguments);
  return result;
}

void CompareInventories(const Inventory& older, Report& report) {
  report.file_changes = CompareFiles(older, report.result.inventory);
  report.same_files = SameFiles(older, report.result.inventory);
}

void CompareResults(const Result& older, const Selection& selection, Report& report) {
  report.comparison = Compare(older, report.result, selection);
  CompareInventories(older.inventory, report);
}

void CompareContents(const BothSides<BuildFiles>& builds, const Arguments& arguments,
                     Report& report) {
  Workers workers(Jobs(arguments));
  BuildChanges changes = CompareBuilds(
      BuiltIn(), builds, arguments.max_findings.value_or(RunOptions().max_findings), workers);
  std::vector<std::string>& notes = report.result.notes;
  const auto is_archive = [](const FileChange& file) {
    return BuiltIn().IsIndexedArchive(file.name);
  };
  if (arguments.deep) {
    CompareDeepArchives(BuiltIn(), builds, changes);
  } else if (std::ranges::any_of(changes.files, is_archive)) {
    notes.emplace_back("To see which entries of the GeoChunk archives differ, add --deep.");
  }
  if (const uint64_t count = changes.records.entries_by_size_alone; count > 0) {
    notes.push_back(absl::StrFormat(
        "Entries of archives that no selected claim reads were compared by size alone: %s.",
        Grouped(count)));
  }
  report.file_changes = std::move(changes.files);
  report.record_changes = std::move(changes.records);
}

int Publish(Report report, const Arguments& arguments, const Console& console, CommandPaths paths) {
  std::vector<std::string>& notes = report.result.notes;
  const std::string note = absl::StrFormat("Default options come from %s.", kProjectFile);
  if (arguments.project && !std::ranges::contains(notes, note)) notes.push_back(note);
  TerminalStyle style{.paths = std::move(paths), .all = arguments.all};
  constexpr std::array<std::string (*)(const Report&), kOutputFormats> kRenderers = {
      RenderJson, RenderJUnit, RenderSarif, RenderMarkdown, RenderHtml};
  const bool out_is_taken = std::ranges::any_of(arguments.outputs, [](const auto& targets) {
    return std::ranges::contains(targets, kStandardStream);
  });
  style.colour = console.colour && !out_is_taken;
  style.max_findings =
      arguments.max_findings.value_or(arguments.all ? UINT32_MAX : style.max_findings);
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

}  // namespace ftprove::cli
