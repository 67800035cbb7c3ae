#pragma once

#include <absl/status/status.h>

#include <span>
#include <string>
#include <vector>

namespace ftprove {

// The --only, --skip and --deep options.
struct Selection {
  std::vector<std::string> only = {};
  std::vector<std::string> skip = {};
  std::vector<std::string> deep = {};  // Without --deep: the ids of the claims that it would add.

  bool Includes(std::string_view id) const;
  // Whether it is left out just for lack of --deep.
  bool HoldsBack(std::string_view id) const { return MatchesGlobs(id) && !Includes(id); }
  // How many more claims --deep would select.
  size_t CountDeep() const;
  // Fails if a glob matches none of `ids`, or if nothing is left.
  absl::Status Validate(std::span<const std::string> ids) const;

 private:
  bool MatchesGlobs(std::string_view id) const;
};

}  // namespace ftprove
