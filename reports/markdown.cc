#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "reports/causes.h"
#include "reports/record_wording.h"
#include "reports/wording.h"

namespace ftprove {
namespace {

// GitHub drops a job summary of 1 MiB or more.
constexpr size_t kBudget = (size_t{1} << 20) - 4096;

// For running text, in which any punctuation might be markup.
std::string Inline(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool plain =
        !absl::ascii_ispunct(static_cast<uint8_t>(c)) || std::string_view(",.;-'()/=").contains(c);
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
  std::vector<const ClaimResult*> claims = NotableClaims(report);
  std::erase_if(claims, [](const ClaimResult* claim) {
    return claim->status == Status::kUnchecked && !claim->known_broken;
  });
  const std::vector<SharedCause> causes = SharedCauses(report);
  const size_t share = kBudget * 3 / 4 / (claims.size() + causes.size() + 5);
  const auto add_block = [&](const std::string& title, const std::vector<std::string>& lines) {
    if (!lines.empty()) add(absl::StrFormat("### %s\n\n%s", title, Block(lines, share)));
  };
  const auto add_claim = [&](const ClaimResult* claim) {
    const std::string counts = FindingCounts(report, *claim);
    add(absl::StrFormat("#### %s: %s\n\n*%s*%s\n\n%s", Label(report, *claim), Inline(claim->id),
                        Inline(claim->statement), counts.empty() ? "" : " (" + counts + ")",
                        Block(DetailLines(report, *claim, claim->findings.size(), {}), share)));
  };
  const auto others = std::ranges::find_if(claims, [&](const ClaimResult* claim) {
    return claim->status != Status::kBroken || report.IsExcused(*claim);
  });

  add("**" + Inline(VerdictText(report)) + "**\n\n");
  add(Block(LayoutLines(report), share));
  std::for_each(claims.begin(), others, add_claim);
  for (const SharedCause& cause : causes) {
    std::vector<std::string> lines = cause.lines;
    lines.push_back(absl::StrJoin(
        cause.claims, ", ", [](std::string* out, const ClaimResult* claim) { *out += claim->id; }));
    add(absl::StrFormat("#### unchecked: %s\n\n%s", cause.Title(), Block(lines, share)));
  }
  if (report.record_changes) {
    add_block("Records that differ", RecordLines(*report.record_changes, Length::kFull, SIZE_MAX));
    add_block("Not compared", NotComparedLines(*report.record_changes, Length::kFull));
  }
  std::for_each(others, claims.end(), add_claim);
  add_block(FileChangesTitle(report), FileChangeLines(report, Length::kFull));
  add_block("Notes", NoteLines(report));
  if (left_out > 0)
    text += absl::StrFormat("The summary has no room for %s. The JSON report has them.\n",
                            Counted(left_out, "more part"));
  return text;
}

}  // namespace ftprove
