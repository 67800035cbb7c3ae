#include "reports/causes.h"
#include "reports/record_wording.h"
#include "reports/wording.h"

namespace ftprove {
namespace {

constexpr std::string_view kIndent = "        ";
constexpr size_t kWidth = 100;
constexpr size_t kMostIdsOfAWholeRun = 50;
constexpr size_t kMostDriftedFigures = 12;

class TerminalWriter {
 public:
  TerminalWriter(const Report& report, const TerminalStyle& style)
      : report_(report), style_(style), length_(style.all ? Length::kFull : Length::kBrief) {}

  std::string Render() && {
    absl::StrAppendFormat(&text_, "%s  %s\n", Paint(VerdictWord(report_), report_.severity()),
                          VerdictText(report_));
    for (const std::string& line : LayoutLines(report_))
      absl::StrAppendFormat(&text_, "\n%s  %s\n", Paint("layout", Severity::kBroken), line);
    std::vector<const ClaimResult*> broken;
    std::vector<const ClaimResult*> consequences;
    std::vector<const ClaimResult*> drifted;
    std::vector<const ClaimResult*> others;
    for (const ClaimResult* claim : NotableClaims(report_)) {
      if (claim->known_broken && (claim->status != Status::kBroken || report_.IsExcused(*claim))) {
        others.push_back(claim);
      } else if (claim->status == Status::kBroken) {
        (IsConsequence(*claim) && !claim->known_broken ? consequences : broken).push_back(claim);
      } else if (claim->status != Status::kUnchecked) {
        (NotableFigures(report_, *claim).empty() ? others : drifted).push_back(claim);
      }
    }
    WriteClaims(broken);
    WriteGroup("broken", Severity::kBroken, consequences,
               ", as probable consequences of the layout change");
    WriteCauses();
    WriteRecords();
    WriteDrift(drifted);
    WriteClaims(others);
    WriteBlock(FileChangesTitle(report_), FileChangeLines(report_, length_));
    for (const std::string& line : NoteLines(report_, style_.paths))
      absl::StrAppendFormat(&text_, "\n%s\n", line);
    return std::move(text_);
  }

 private:
  using Claims = std::span<const ClaimResult* const>;

  std::string Paint(std::string_view word, Severity severity) const {
    constexpr std::array kColours = {32, 33, 31};
    return style_.colour ? absl::StrFormat("\x1B[1;%dm%s\x1B[0m",
                                           kColours[static_cast<size_t>(severity)], word)
                         : std::string(word);
  }

  void WriteLines(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) absl::StrAppendFormat(&text_, "%s%s\n", kIndent, line);
  }

  void WriteBlock(const std::string& title, const std::vector<std::string>& lines) {
    if (lines.empty()) return;
    absl::StrAppendFormat(&text_, "\n%s\n", title);
    WriteLines(lines);
  }

  void WriteIds(Claims claims, bool with_counts) {
    std::vector<std::string> lines;
    for (const ClaimResult* claim : claims) {
      const uint64_t count = claim->finding_count + NotableFigures(report_, *claim).size();
      const std::string word = claim->id + (with_counts ? " (" + Grouped(count) + ")" : "");
      if (!lines.empty()) lines.back() += ",";
      if (lines.empty() || kIndent.size() + lines.back().size() + word.size() >= kWidth) {
        lines.push_back(word);
      } else {
        lines.back() += " " + word;
      }
    }
    WriteLines(lines);
  }

  void WriteClaims(Claims claims) {
    for (const ClaimResult* claim : claims) {
      const std::string counts = FindingCounts(report_, *claim);
      absl::StrAppendFormat(&text_, "\n%s  %s  %s%s\n",
                            Paint(Label(report_, *claim), report_.SeverityOf(*claim)), claim->id,
                            claim->statement, counts.empty() ? "" : "  (" + counts + ")");
      WriteLines(DetailLines(report_, *claim, style_.max_findings, {.folded = !style_.all}));
    }
  }

  void WriteGroup(std::string_view label, Severity severity, Claims claims, std::string_view more) {
    if (claims.empty()) return;
    absl::StrAppendFormat(&text_, "\n%s  %s%s\n", Paint(label, severity),
                          Counted(claims.size(), "claim"), more);
    WriteIds(claims, true);
  }

  void WriteCauses() {
    for (const SharedCause& cause : SharedCauses(report_)) {
      WriteBlock(Paint("unchecked", Severity::kNeedsLook) + "  " + cause.Title(), cause.lines);
      // Naming every claim of a whole run would only bury the cause.
      if (cause.claims.size() < report_.result.claims.size() ||
          cause.claims.size() <= kMostIdsOfAWholeRun)
        WriteIds(cause.claims, false);
    }
  }

  void WriteRecords() {
    if (!report_.record_changes) return;
    WriteBlock("Records that differ",
               RecordLines(*report_.record_changes, length_, style_.max_findings));
    WriteBlock(Paint("not compared", Severity::kNeedsLook),
               NotComparedLines(*report_.record_changes, length_));
  }

  // Another build's figures are bound to differ, and would push the rest off the screen.
  void WriteDrift(Claims claims) {
    size_t figures = 0;
    for (const ClaimResult* claim : claims) figures += NotableFigures(report_, *claim).size();
    const Result& result = report_.result;
    const bool is_same_build =
        !result.build.empty() && result.build == (report_.comparison ? report_.comparison->old_build
                                                                     : result.expected_build);
    if (style_.all || is_same_build || figures <= kMostDriftedFigures) return WriteClaims(claims);
    WriteGroup("drifted", Severity::kNeedsLook, claims,
               ", in " + Counted(figures, "figure") + ", which --all lists");
  }

  const Report& report_;
  const TerminalStyle& style_;
  Length length_;
  std::string text_;
};

}  // namespace

std::string RenderTerminal(const Report& report, const TerminalStyle& style) {
  return TerminalWriter(report, style).Render();
}

}  // namespace ftprove
