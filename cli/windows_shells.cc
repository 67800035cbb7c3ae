#include "cli/windows_shells.h"

#include <absl/strings/str_format.h>

#include "cli/failure.h"
#include "files/wildcards.h"

namespace ftprove::cli {
namespace {

void ExpandEach(std::vector<std::string>& patterns) {
  for (const std::string& pattern : std::exchange(patterns, {})) {
    std::ranges::transform(Require(ExpandWildcards(PathFromText(pattern))),
                           std::back_inserter(patterns), TextOf);
  }
}

void ExpandToOne(std::string& pattern) {
  const std::vector<fs::path> matches = Require(ExpandWildcards(PathFromText(pattern)));
  if (matches.size() > 1) {
    throw Failure(absl::StrFormat("%s: it must match one path, and matches %d, such as %s and %s",
                                  pattern, matches.size(), TextOf(matches[0]), TextOf(matches[1])));
  }
  pattern = TextOf(matches.front());
}

}  // namespace

void ExpandInputs(Arguments& arguments, bool many_paths) {
  if (many_paths) {
    ExpandEach(arguments.paths);
  } else {
    std::ranges::for_each(arguments.paths, ExpandToOne);
  }
  ExpandEach(arguments.claims_files);
  ExpandEach(arguments.layout_files);
  if (arguments.like) ExpandToOne(*arguments.like);
  if (arguments.against) ExpandToOne(*arguments.against);
  if (arguments.baseline) ExpandToOne(*arguments.baseline);
}

std::string QuotingHint(std::span<const std::string> words) {
  for (const std::string& word : words) {
    // "C:\My Game\" --json a arrives as the one word C:\My Game" --json a.
    if (const size_t quote = word.find('"');
        quote != std::string::npos && (quote + 1 == word.size() || word[quote + 1] == ' ')) {
      return "A \\ at the end of a path cancels the closing quote, in cmd.exe and PowerShell 5. "
             "Leave that \\ out.\n";
    }
    if (word.starts_with('\'')) return "cmd.exe does not know single quotes. Use double ones.\n";
  }
  return {};
}

}  // namespace ftprove::cli
