#include "invariants/engine/selection.h"

#include <absl/strings/str_format.h>

#include <algorithm>

#include "base/matching.h"

namespace ftprove {

bool Selection::Includes(std::string_view id) const {
  const auto matches = [id](const std::string& glob) { return MatchesGlob(glob, id); };
  return (only.empty() || std::ranges::any_of(only, matches)) &&
         std::ranges::none_of(skip, matches);
}

absl::Status Selection::Validate(std::span<const std::string> ids) const {
  for (const std::vector<std::string>* globs : {&only, &skip}) {
    for (const std::string& glob : *globs) {
      if (std::ranges::none_of(ids, [&](const std::string& id) { return MatchesGlob(glob, id); })) {
        return absl::InvalidArgumentError(
            absl::StrFormat("no claim matches '%s'; the nearest is %s", glob, Nearest(glob, ids)));
      }
    }
  }
  if (std::ranges::none_of(ids, [this](const std::string& id) { return Includes(id); })) {
    return absl::InvalidArgumentError("no claim is selected");
  }
  return absl::OkStatus();
}

}  // namespace ftprove
