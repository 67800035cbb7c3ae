#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "reports/wording.h"

namespace ftprove {
namespace {

// GitHub drops a job summary of 1 MiB or more.
constexpr size_t kBudget = (size_t{1} << 20) - 4096;
constexpr size_t kMostFilesInSummary = 500;

// For running text, in which any punctuation might be markup.
std::string Inline(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool plain = !absl::ascii_ispunct(static_cast<uint8_t>(c)) ||
                       std::string_view(",.;-'()/=").find(c) != std::string_view::npos;
    escaped += plain ? std::string(1, c) : absl::StrFormat("&#%d;", c);
  }
  return escaped;
}

// Markdown is not read inside <pre>. It takes as many lines as fit in `room`, and counts the rest.
std::string Block(const std::vector<std::string>& lines, size_t room) {
  if (lines.empty()) return {};
  std::string block = "<pre>\n";
  for (size_t shown = 0; shown < lines.size(); ++shown) {
    const std::string line = absl::StrReplaceAll(
        lines[shown],
        {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"|", "&#124;"}, {"`", "&#96;"}});
    if (block.size() + line.size() > room) {
      block += absl::StrFormat("and %s that the summary has no room for\n",
                               Counted(lines.size() - shown, "more line"));
      break;
    }
    block += line + "\n";
  }
  return block + "</pre>\n\n";
}

}  // namespace

std::string RenderMarkdown(const Report& report) {
  std::string text = absl::StrFormat("## ftprove: %s\n\n", VerdictWord(report));
  size_t left_out = 0;
  const auto add = [&](const std::string& part) {
    if (text.size() + part.size() <= kBudget) {
      text += part;
    } else {
      ++left_out;
    }
  };
  // Each claim gets a share, so that one with many findings cannot push out the others.
  const std::vector<const ClaimResult*> claims = NotableClaims(report);
  const size_t share = kBudget * 3 / 4 / (claims.size() + 3);

  add("**" + Inline(VerdictText(report)) + "**\n\n");
  add(Block(LayoutLines(report), share));
  for (const ClaimResult* claim : claims) {
    const std::string counts = FindingCounts(report, *claim);
    add(absl::StrFormat("#### %s: %s\n\n*%s*%s\n\n%s", Label(report, *claim), Inline(claim->id),
                        Inline(claim->statement), counts.empty() ? "" : " (" + counts + ")",
                        Block(DetailLines(report, *claim, claim->findings.size()), share)));
  }
  if (!report.file_changes.empty())
    add(absl::StrFormat("### %s\n\n%s", FileChangesTitle(report),
                        Block(FileChangeLines(report, kMostFilesInSummary), share)));
  if (const std::vector<std::string> notes = NoteLines(report); !notes.empty())
    add("### Notes\n\n" + Block(notes, share));
  if (left_out > 0)
    text += absl::StrFormat("The summary has no room for %s. The JSON report has them.\n",
                            Counted(left_out, "more part"));
  return text;
}

}  // namespace ftprove
