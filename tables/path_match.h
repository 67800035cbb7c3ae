#pragma once

#include <algorithm>
#include <ranges>
#include <string_view>
#include <vector>

namespace ftprove {

// Follows an observer's scopes, to tell when it is in the list or section that a path names.
class PathMatch {
 public:
  // `path` is such as "groups.leaves", and must outlive it.
  explicit PathMatch(std::string_view path) {
    for (const auto step : std::views::split(path, '.'))
      steps_.emplace_back(step.begin(), step.end());
  }

  void Enter(std::string_view scope) {
    if (matched_ == depth_ && depth_ < steps_.size() && scope == steps_[depth_]) ++matched_;
    ++depth_;
  }
  void Leave() { matched_ = std::min(matched_, --depth_); }

  std::string_view section() const { return steps_.front(); }
  size_t depth() const { return depth_; }
  bool in_target() const { return IsIn(steps_.size()); }
  // In the list or section whose records hold the target.
  bool in_parent() const { return IsIn(steps_.size() - 1); }

 private:
  bool IsIn(size_t steps) const { return depth_ == steps && matched_ == steps; }

  std::vector<std::string_view> steps_;
  size_t depth_ = 0;
  size_t matched_ = 0;  // How many of the open scopes are those of `steps_`.
};

}  // namespace ftprove
