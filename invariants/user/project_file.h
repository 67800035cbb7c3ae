#pragma once

#include <absl/status/statusor.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ftprove {

inline constexpr std::string_view kProjectFile = "ftprove.toml";

// The default options of a project folder.
struct ProjectOptions {
  std::optional<std::string> install;
  std::vector<std::string> claims_files;
  std::vector<std::string> layout_files;
  std::vector<std::string> assumed_versions;        // As --assume-version takes them.
  std::map<std::string, std::string> known_broken;  // Reasons by claim id.
};

// An error starts with its line: "line 3: ...".
absl::StatusOr<ProjectOptions> ParseProjectFile(std::string_view text);

}  // namespace ftprove
