#pragma once

#include <absl/status/status.h>

#include <span>
#include <string>
#include <vector>

namespace ftprove {

// The --only and --skip options.
struct Selection {
  std::vector<std::string> only = {};
  std::vector<std::string> skip = {};

  bool Includes(std::string_view id) const;
  // Fails if a glob matches none of `ids`, or if nothing is left.
  absl::Status Validate(std::span<const std::string> ids) const;
};

}  // namespace ftprove
