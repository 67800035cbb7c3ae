// The part of wording.h that is about a run as a whole.
#include <absl/strings/str_join.h>

#include "base/shell.h"
#include "invariants/claims/built_in.h"
#include "invariants/details/details.h"
#include "reports/wording.h"

namespace ftprove {
namespace {

bool IsDetail(const ClaimResult& claim) {
  static const std::vector<std::string> kIds = DetailIds();
  return std::ranges::contains(kIds, claim.id);
}

bool IsBuiltIn(const ClaimResult& claim) {
  return IsDetail(claim) || std::ranges::any_of(BuiltIn().claims(), [&](const Claim& each) {
           return each.rule.id == claim.id;
         });
}

// " --deep" if the run had it.
const char* DeepOption(const Result& result) {
  const bool is_deep =
      result.inventory.deep_archives || std::ranges::any_of(result.claims, IsDetail);
  return is_deep ? " --deep" : "";
}

// With the options that it takes to measure what this run measured.
std::string SavingCommand(const char* name, const Result& result, const CommandPaths& paths) {
  std::string command =
      absl::StrFormat("ftprove %s %s", name, paths.install) + ReadingOptions(result, paths);
  command += DeepOption(result);
  const bool has_own_claims = !std::ranges::all_of(result.claims, IsBuiltIn);
  for (const std::string& file :
       paths.claims_files.value_or(std::vector<std::string>(has_own_claims ? 1 : 0, "FILE")))
    command += " --claims " + file;
  return command;
}

std::string BuildNote(const Report& report, const CommandPaths& paths) {
  const Result& result = report.result;
  if (report.records_decide) return {};
  if (report.comparison && report.comparison->was_accepted) {
    if (report.severity() == Severity::kFine) return {};
    return "If this is all as it should be, make it the baseline: " +
           SavingCommand("accept", result, paths);
  }
  const bool drifted = std::ranges::contains(result.claims, Status::kDrifted, &ClaimResult::status);
  if (!result.expected_build || *result.expected_build == result.build ||
      (result.build.empty() && !drifted))
    return {};
  return absl::StrFormat(
      "This is %s, and the expected figures are those of %s, so drift is to be expected. `ftprove "
      "accept` makes it the baseline of this folder. To record only its figures: %s -o %s.json",
      BuildName(result.build), BuildName(*result.expected_build),
      SavingCommand("record", result, paths), BuildFileStem(result.build));
}

std::string ReferenceBuildNote(const Report& report, const CommandPaths& paths) {
  const Result& result = report.result;
  const std::string& reference = ReferenceBuild().build;
  const auto is_unexplained = [&](const ClaimResult& claim) {
    // Another build's figures are expected to differ.
    const bool drifts_anyway =
        claim.status == Status::kDrifted && result.expected_build != reference;
    const bool is_unpublished =
        claim.status == Status::kUnchecked && !claim.uncompared_figures.empty();
    return claim.status != Status::kHolds && !drifts_anyway && !is_unpublished &&
           !report.IsExcused(claim) && IsBuiltIn(claim);
  };
  if (result.build != reference || std::ranges::none_of(result.claims, is_unexplained)) return {};
  return absl::StrFormat(
      "This is build %1$s, which the claims describe, so all of them should hold. Unless a file is "
      "damaged or unreadable, the cause is a mod or our own reading of the notes: we have never "
      "seen this build's files. If you use no mods, please open an ftprove issue with the report "
      "that this saves: ftprove check %2$s%3$s --json report-%1$s.json",
      reference, paths.install, DeepOption(result));
}

}  // namespace

std::vector<std::string> LayoutLines(const Report& report) {
  std::vector<std::string> lines;
  for (const LayoutNote& note : report.result.layout_notes)
    lines.push_back(absl::StrFormat("%s @ 0x%X  %s", note.file, note.offset, note.message));
  return lines;
}

std::vector<std::string> NoteLines(const Report& report, const CommandPaths& paths) {
  std::vector<std::string> lines;
  if (report.comparison) {
    std::vector<std::string_view> as_before;
    for (const ClaimResult& claim : report.result.claims) {
      if (claim.status != Status::kHolds && !IsNotable(report, claim))
        as_before.emplace_back(claim.id);
    }
    const auto append = [](std::string* out, std::string_view id) { out->append(id); };
    if (!as_before.empty())
      lines.push_back("Broken or drifted just as in the baseline: " +
                      absl::StrJoin(as_before, ", ", append));
    if (!report.comparison->gone.empty())
      lines.push_back("Gone, only in the baseline: " +
                      absl::StrJoin(report.comparison->gone, ", "));
  }
  for (const std::string& assumed : report.result.assumed_versions)
    lines.push_back("Read with --assume-version " + assumed + ".");
  for (const UsedLayout& layout : report.result.layouts) {
    lines.push_back(absl::StrFormat("Read %s with the layout file %s.",
                                    layout.files > 0 ? Counted(layout.files, "file") : "no file",
                                    layout.name));
  }
  lines.insert(lines.end(), report.result.notes.begin(), report.result.notes.end());
  for (const std::string& note : {BuildNote(report, paths), ReferenceBuildNote(report, paths)}) {
    if (!note.empty()) lines.push_back(note);
  }
  return lines;
}

std::string BuildName(const std::string& build) {
  return build.empty() ? "an unknown build" : "build " + build;
}

std::string BuildFileStem(const std::string& build) {
  return build.empty() ? "unknown-build" : PlainFileName("build-" + build);
}

std::string ReadingOptions(const Result& result, const CommandPaths& paths) {
  std::string options;
  for (const std::string& assumed : result.assumed_versions)
    options += " --assume-version " + (IsPlainWord(assumed) ? assumed : "FORMAT:FOUND=KNOWN");
  for (size_t index = 0; index < result.layouts.size(); ++index) {
    options += " --layout " + (index < paths.layout_files.size()
                                   ? paths.layout_files[index]
                                   : PathForShell(result.layouts[index].name).value_or("FILE"));
  }
  return options;
}

}  // namespace ftprove
