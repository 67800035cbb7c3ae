#include "invariants/engine/left_out.h"

#include "base/matching.h"

namespace ftprove {
namespace {

std::string_view LackText(Lack lack) {
  constexpr std::array<std::string_view, 5> kTexts = {
      "for lack of an install", "for lack of a track", "for lack of their kind of file",
      "for lack of --deep", kNotSelected};
  return kTexts[std::to_underlying(lack)];
}

}  // namespace

absl::Status LeftOutClaims::AddTo(Result& result, const Selection& selection) const {
  for (const std::string& glob : selection.only) {
    const auto matches = [&](const ClaimResult& claim) { return MatchesGlob(glob, claim.id); };
    if (std::ranges::any_of(result.claims, matches)) continue;
    for (const auto& [claim, lack] : claims_) {
      if (lack == Lack::kSelection || !MatchesGlob(glob, claim->rule.id)) continue;
      return absl::InvalidArgumentError(absl::StrFormat(
          "--only '%s' selects nothing here: its claims are left out %s", glob, LackText(lack)));
    }
  }
  std::map<Lack, uint64_t> counts;
  if (deep_ > 0) counts[Lack::kDeep] = deep_;
  for (const auto& [claim, lack] : claims_) {
    ++counts[lack];
    if (!claim->is_users || lack == Lack::kSelection) continue;
    result.notes.push_back(absl::StrFormat("Your claim %s was not run: it needs %s.",
                                           claim->rule.id,
                                           lack == Lack::kInstall ? "an install"
                                           : lack == Lack::kDeep  ? "--deep"
                                                                  : "files of another kind"));
  }
  for (const auto& [lack, count] : counts)
    result.left_out.push_back({count, std::string(LackText(lack))});
  return absl::OkStatus();
}

}  // namespace ftprove
