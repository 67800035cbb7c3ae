#include "reports/causes.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>

#include <set>

#include "base/phrases.h"

namespace ftprove {
namespace {

using ClaimSet = std::vector<const ClaimResult*>;  // In the report's order.

struct Cause {
  std::set<std::string_view> files;
  ClaimSet claims;
  uint64_t unread_in_all = 0;  // If one of the claims has too many to list.
};

// How many more reasons there are, if that is what this one says.
std::optional<uint64_t> UnlistedCount(std::string_view reason) {
  uint64_t count = 0;
  if (!reason.ends_with(kMoreUnread)) return std::nullopt;
  reason.remove_suffix(kMoreUnread.size());
  const std::string digits = absl::StrReplaceAll(std::string(reason), {{",", ""}});
  return absl::SimpleAtoi(digits, &count) ? std::optional(count) : std::nullopt;
}

// A reason is "FILE: why", or only the why.
std::map<std::string_view, Cause> CausesByWhy(const Report& report) {
  std::map<std::string_view, Cause> causes;
  for (const ClaimResult& claim : report.result.claims) {
    const std::vector<std::string>& reasons = claim.unchecked_reasons;
    uint64_t unlisted = 0;
    for (const std::string_view reason : reasons) unlisted += UnlistedCount(reason).value_or(0);
    for (const std::string_view reason : reasons) {
      if (reasons.size() > 1 && UnlistedCount(reason)) continue;
      const size_t colon = reason.find(": ");
      const bool has_file = colon != std::string_view::npos;
      Cause& cause = causes[has_file ? reason.substr(colon + 2) : reason];
      if (cause.claims.empty() || cause.claims.back() != &claim) cause.claims.push_back(&claim);
      if (!has_file) continue;
      cause.files.insert(reason.substr(0, colon));
      if (unlisted > 0)
        cause.unread_in_all = std::max(cause.unread_in_all, reasons.size() - 1 + unlisted);
    }
  }
  return causes;
}

std::string CauseLine(std::string_view why, const Cause& cause) {
  constexpr size_t kMostNamed = 3;
  if (cause.files.empty()) return std::string(why);
  std::vector<std::string_view> files(cause.files.begin(), cause.files.end());
  const std::string others =
      cause.unread_in_all > 0 ? "other files" : Counted(files.size() - 1, "other file");
  if (files.size() > kMostNamed) files = {files.front(), others};
  return absl::StrFormat("%s: %s", Listed(files, "and"), why);
}

}  // namespace

std::string SharedCause::Title() const {
  const auto wholly =
      static_cast<size_t>(std::ranges::count(claims, Status::kUnchecked, &ClaimResult::status));
  if (wholly == 0) return Counted(claims.size(), "claim") + " in part";
  return Counted(wholly, "claim") +
         (wholly < claims.size() ? absl::StrFormat(", and %d in part", claims.size() - wholly)
                                 : "");
}

std::vector<SharedCause> SharedCauses(const Report& report) {
  std::map<ClaimSet, std::pair<std::vector<std::string>, uint64_t>> by_claims;
  for (const auto& [why, cause] : CausesByWhy(report)) {
    auto& [lines, unread_in_all] = by_claims[cause.claims];
    lines.push_back(CauseLine(why, cause));
    unread_in_all = std::max(unread_in_all, cause.unread_in_all);
  }
  std::vector<SharedCause> shared;
  for (auto& [claims, told] : by_claims) {
    auto& [lines, unread_in_all] = told;
    std::ranges::sort(lines);
    if (unread_in_all > 0)
      lines.push_back("at least " + Grouped(unread_in_all) + " could not be read in all");
    shared.push_back({std::move(lines), claims});
  }
  std::ranges::stable_sort(shared, std::greater(),
                           [](const SharedCause& each) { return each.claims.size(); });
  return shared;
}

}  // namespace ftprove
