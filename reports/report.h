#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/str_format.h>

#include "changes/comparison.h"
#include "changes/file_changes.h"
#include "changes/records/record_changes.h"

// One report, and its renderings.
namespace ftprove {

// How much a state or a change matters, in rising order.
enum class Severity : uint8_t { kFine, kNeedsLook, kBroken };

struct Report {
  Result result;
  std::optional<Comparison> comparison = {};  // With a baseline.
  std::vector<FileChange> file_changes = {};  // Since the baseline, or else since the manifest.
  PathSet same_files = {};                    // Those that are known to be as they were then.
  std::optional<RecordChanges> record_changes = {};  // If the older files were at hand.
  // As in `diff` of files: only a rule that is newly broken counts, beside what differs.
  bool records_decide = false;

  // Null without a baseline.
  const ClaimChange* ChangeOf(const ClaimResult& claim) const;
  // Whether it fails in the way that the user has declared to be known, and no worse than before.
  bool IsExcused(const ClaimResult& claim) const;
  Severity SeverityOf(const ClaimResult& claim) const;
  Severity severity() const;
  int exit_code() const;
};

// What a suggested command names, each as one word for a shell. A saved report has no
// paths, so it gets the placeholders.
struct CommandPaths {
  std::string install = "INSTALL";
  std::optional<std::vector<std::string>> claims_files = {};  // Nothing if they are not known.
  std::vector<std::string> layout_files = {};  // Of each of Result::layouts, or none.
};

struct TerminalStyle {
  bool colour = false;
  size_t max_findings = 5;
  CommandPaths paths = {};
  bool all = false;  // Whether nothing is summed up or folded to keep it short.
};

std::string RenderTerminal(const Report& report, const TerminalStyle& style = {});
std::string RenderJson(const Report& report);
std::string RenderJUnit(const Report& report);
std::string RenderSarif(const Report& report);
std::string RenderMarkdown(const Report& report);  // Always under 1 MiB.
std::string RenderHtml(const Report& report);

// Reads what RenderJson() wrote, in this or any earlier release.
absl::StatusOr<Result> ResultFromJson(std::string_view text);

}  // namespace ftprove
