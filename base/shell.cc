#include "base/shell.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "base/safe_text.h"

namespace ftprove {
namespace {

std::optional<std::string> QuotedForWindows(std::string path) {
  // One of the two shells expands each of these inside quotes, or takes it for a quote.
  for (const char* active : {"%", "!", "$", "`", "\"", "“", "”", "„"}) {
    if (path.contains(active)) return std::nullopt;
  }
  if (path.ends_with('\\')) path += '.';  // It would escape the closing quote.
  return '"' + path + '"';
}

}  // namespace

bool IsPlainWord(std::string_view word) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(static_cast<uint8_t>(c)) || std::string_view("./:=_-").contains(c);
  };
  return !word.empty() && word[0] != '-' && word[0] != '=' && std::ranges::all_of(word, is_plain);
}

std::string PlainFileName(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !absl::ascii_isalnum(static_cast<uint8_t>(c)) && c != '.'; }, '-');
  return name;
}

std::optional<std::string> PathForShell(std::string_view path, Shell shell) {
  std::string word = (path.starts_with('-') ? "./" : "") + std::string(path);
  if (IsPlainWord(word)) return word;
  if (SafeText(word) != word) return std::nullopt;
  if (shell == Shell::kWindows) return QuotedForWindows(std::move(word));
  // Outside the quotes, since fish reads a backslash inside them.
  return "'" + absl::StrReplaceAll(word, {{"'", R"('\'')"}, {"\\", R"('\\')"}}) + "'";
}

}  // namespace ftprove
