#pragma once

#include "reports/comparison.h"

// One report, and its renderings.
namespace ftprove {

struct Report {
  Result result;
  std::optional<Comparison> comparison = {};  // With a baseline.
  std::vector<FileChange> file_changes = {};  // Since the baseline, or else since the manifest.

  // Null without a baseline.
  const ClaimChange* ChangeOf(const ClaimResult& claim) const;
  Severity SeverityOf(const ClaimResult& claim) const;
  Severity severity() const;
  int exit_code() const;
};

struct TerminalStyle {
  bool colour = false;
  size_t max_findings = 5;
  std::string install = "INSTALL";  // How to name it in a command that the report suggests.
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
