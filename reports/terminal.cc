#include "reports/wording.h"

namespace ftprove {
namespace {

constexpr std::string_view kIndent = "        ";
constexpr size_t kWidth = 100;
constexpr size_t kMostFilesInTerminal = 30;
constexpr size_t kMostIdsOfAWholeRun = 50;

class TerminalWriter {
 public:
  TerminalWriter(const Report& report, const TerminalStyle& style)
      : report_(report), style_(style) {}

  std::string Render() && {
    absl::StrAppendFormat(&text_, "%s  %s\n", Paint(VerdictWord(report_), report_.severity()),
                          VerdictText(report_));
    for (const std::string& line : LayoutLines(report_))
      absl::StrAppendFormat(&text_, "\n%s  %s\n", Paint("layout", Severity::kBroken), line);
    WriteClaims();
    if (!report_.file_changes.empty()) {
      absl::StrAppendFormat(&text_, "\n%s\n", FileChangesTitle(report_));
      WriteLines(FileChangeLines(report_, kMostFilesInTerminal));
    }
    for (const std::string& line : NoteLines(report_, style_.paths))
      absl::StrAppendFormat(&text_, "\n%s\n", line);
    return std::move(text_);
  }

 private:
  std::string Paint(std::string_view word, Severity severity) const {
    constexpr std::array kColours = {32, 33, 31};
    return style_.colour ? absl::StrFormat("\x1B[1;%dm%s\x1B[0m",
                                           kColours[static_cast<size_t>(severity)], word)
                         : std::string(word);
  }

  void WriteLines(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) absl::StrAppendFormat(&text_, "%s%s\n", kIndent, line);
  }

  void WriteWrapped(const std::vector<std::string>& words) {
    std::vector<std::string> lines;
    for (const std::string& word : words) {
      if (!lines.empty()) lines.back() += ",";
      if (lines.empty() || kIndent.size() + lines.back().size() + word.size() >= kWidth) {
        lines.push_back(word);
      } else {
        lines.back() += " " + word;
      }
    }
    WriteLines(lines);
  }

  void WriteClaim(const ClaimResult& claim) {
    const std::string counts = FindingCounts(report_, claim);
    absl::StrAppendFormat(&text_, "\n%s  %s  %s%s\n",
                          Paint(Label(report_, claim), report_.SeverityOf(claim)), claim.id,
                          claim.statement, counts.empty() ? "" : "  (" + counts + ")");
    WriteLines(DetailLines(report_, claim, style_.max_findings));
  }

  // Claims with one cause are named together, so that the cause stands out.
  void WriteClaims() {
    std::vector<std::string> consequences;
    std::map<std::pair<std::string, std::vector<std::string>>, std::vector<std::string>>
        unchecked;  // By label and reasons.
    for (const ClaimResult* claim : NotableClaims(report_)) {
      const bool follows = !claim->findings.empty() &&
                           std::ranges::all_of(claim->findings, &ListedFinding::consequence);
      if (follows && !claim->known_broken) {
        consequences.push_back(
            absl::StrFormat("%s (%s)", claim->id, Grouped(claim->finding_count)));
      } else if (claim->status == Status::kUnchecked && !claim->known_broken) {
        unchecked[{Label(report_, *claim), claim->unchecked_reasons}].push_back(claim->id);
      } else {
        WriteClaim(*claim);
      }
    }
    if (!consequences.empty()) {
      absl::StrAppendFormat(&text_, "\n%s  %s, as probable consequences of the layout change\n",
                            Paint("broken", Severity::kBroken),
                            Counted(consequences.size(), "claim"));
      WriteWrapped(consequences);
    }
    for (const auto& [cause, ids] : unchecked) {
      absl::StrAppendFormat(&text_, "\n%s  %s\n", Paint(cause.first, Severity::kNeedsLook),
                            Counted(ids.size(), "claim"));
      WriteLines(cause.second);
      // Naming every claim of a whole run would only bury the cause.
      if (ids.size() < report_.result.claims.size() || ids.size() <= kMostIdsOfAWholeRun)
        WriteWrapped(ids);
    }
  }

  const Report& report_;
  const TerminalStyle& style_;
  std::string text_;
};

}  // namespace

std::string RenderTerminal(const Report& report, const TerminalStyle& style) {
  return TerminalWriter(report, style).Render();
}

}  // namespace ftprove
