#include "invariants/engine/selection.h"

#include <absl/strings/str_format.h>

#include <algorithm>

#include "base/matching.h"

namespace ftprove {

bool Selection::Includes(std::string_view id) const {
  return MatchesGlobs(id) && !std::ranges::contains(deep, id);
}

size_t Selection::CountDeep() const {
  return static_cast<size_t>(
      std::ranges::count_if(deep, [this](const std::string& id) { return MatchesGlobs(id); }));
}

bool Selection::MatchesGlobs(std::string_view id) const {
  const auto matches = [id](const std::string& glob) { return MatchesGlob(glob, id); };
  return (only.empty() || std::ranges::any_of(only, matches)) &&
         std::ranges::none_of(skip, matches);
}

absl::Status Selection::Validate(std::span<const std::string> ids) const {
  for (const std::vector<std::string>* globs : {&only, &skip}) {
    for (const std::string& glob : *globs) {
      const auto matches = [&](const std::string& id) { return MatchesGlob(glob, id); };
      const auto selects = [&](const std::string& id) {
        return matches(id) && !std::ranges::contains(deep, id);
      };
      if (std::ranges::any_of(ids, selects)) continue;
      if (std::ranges::none_of(deep, matches)) {
        return absl::InvalidArgumentError(
            absl::StrFormat("no claim matches '%s'; the nearest is %s", glob, Nearest(glob, ids)));
      }
      if (globs == &only)
        return absl::InvalidArgumentError(absl::StrFormat("--only '%s' needs --deep", glob));
    }
  }
  if (std::ranges::none_of(ids, [this](const std::string& id) { return Includes(id); })) {
    return absl::InvalidArgumentError("no claim is selected");
  }
  return absl::OkStatus();
}

}  // namespace ftprove
