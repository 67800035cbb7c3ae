#include "base/matching.h"

#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "readers/core/text.h"

namespace ftprove {
namespace {

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(
          row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

bool MatchesGlob(std::string_view glob, std::string_view text) {
  // Where to take up again, one character further on, if what follows the last * does not match.
  std::optional<std::pair<std::string_view, std::string_view>> retry;
  while (!text.empty()) {
    if (glob.starts_with('*')) {
      glob.remove_prefix(1);
      retry = {glob, text};
    } else if (glob.starts_with('?') || glob.starts_with(text[0])) {
      glob.remove_prefix(1);
      text.remove_prefix(1);
    } else if (retry) {
      retry->second.remove_prefix(1);
      std::tie(glob, text) = *retry;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*') == std::string_view::npos;
}

std::string Nearest(std::string_view name, std::span<const std::string> names) {
  constexpr size_t kLongest = 200;
  const std::string wanted = Lower(name.substr(0, kLongest));
  const auto nearest = std::ranges::min_element(
      names, {}, [&](const std::string& each) { return EditDistance(wanted, Lower(each)); });
  return nearest == names.end() ? "" : *nearest;
}

}  // namespace ftprove
