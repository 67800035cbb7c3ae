#include "invariants/engine/tally.h"

#include "base/safe_text.h"
#include "readers/core/path.h"

namespace ftprove {
namespace {

bool FollowsFrom(size_t offset, std::span<const WrongRun> runs) {
  return std::ranges::any_of(runs, [offset](const WrongRun& run) {
    return offset >= run.consequences_begin && offset < run.consequences_end;
  });
}

}  // namespace

void Tally::Add(Judge&& judge) {
  judged += judge.judged_;
  skipped += judge.skipped_;
  for (const std::string& reason : judge.reasons_) unread.Add(SafeText(reason));
  std::ranges::move(judge.figures_, std::back_inserter(figures));
}

void Tally::AddFindings(const Item& item, const RuleFindings& found, std::span<const WrongRun> runs,
                        const NamesByOffset& names) {
  findings += found.count;
  // Saved reports have these digests. In them a companion goes by the name of its archive alone.
  const std::string key = item.type->companion != nullptr ? item.file->key : item.key();
  digest += MixDigest(NameDigest(key), found.digest);
  const FoundFile& file = *item.file;
  const size_t entry_size = file.entry.empty() ? 0 : file.entry.size() + 1;
  for (size_t rank = 0; const Finding& finding : found.listed) {
    const auto name = names.find(finding.offset);
    listed.Add({rank++,
                item.file->place,
                item.entry_index,
                {file.path.substr(0, file.path.size() - entry_size), finding.offset, finding.path,
                 SafeText(finding.Message()), FollowsFrom(finding.offset, runs),
                 entry_size > 0 ? file.entry : SafeText(item.entry), finding.length,
                 name != names.end() ? name->second : ""}});
  }
}

void Tally::AddUnread(std::string_view name, std::string_view why) {
  unread.Add(SafeText(absl::StrFormat("%s: %s", name, why)));
}

}  // namespace ftprove
