#include "cli/running.h"

#include <chrono>
#include <mutex>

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

}  // namespace

absl::StatusOr<Result> Run(const Listing& listing, RunOptions options, const Arguments& arguments,
                           const Console& console) {
  ProgressLine line(console);
  if (console.progress)
    options.progress = [&line](size_t done, size_t total) { line.Show(done, total); };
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
  report.file_changes = std::move(changes.files);
  report.record_changes = std::move(changes.records);
}

int Publish(Report report, const Arguments& arguments, const Console& console, CommandPaths paths) {
  std::vector<std::string>& notes = report.result.notes;
  const std::string note = absl::StrFormat("Default options come from %s.", kProjectFile);
  if (arguments.project && std::ranges::count(notes, note) == 0) notes.push_back(note);
  TerminalStyle style{.paths = std::move(paths), .all = arguments.all};
  constexpr std::array<std::string (*)(const Report&), kOutputFormats> kRenderers = {
      RenderJson, RenderJUnit, RenderSarif, RenderMarkdown, RenderHtml};
  const bool out_is_taken = std::ranges::any_of(arguments.outputs, [](const auto& targets) {
    return std::ranges::count(targets, kStandardStream) > 0;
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
