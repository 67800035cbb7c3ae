#include "readers/core/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_format.h>
#include <utf8cpp/utf8.h>

#include <charconv>

namespace ftprove {

bool IsUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

bool Character::is_harmful() const {
  const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return control || reorders || code == 0xFFFE || code == 0xFFFF;
}

std::optional<Character> FirstCharacter(std::string_view text) {
  constexpr size_t kLongest = 4;
  text = text.substr(0, kLongest);
  const char* at = text.begin();
  if (utf8::find_invalid(at, text.end()) == at) return std::nullopt;
  const uint32_t code = utf8::unchecked::next(at);
  return Character{code, static_cast<size_t>(at - text.begin())};
}

std::string Quoted(std::string_view text, bool is_utf8) {
  constexpr size_t kLongest = 160;
  std::string quoted = "\"";
  size_t at = 0;
  while (at < std::min(text.size(), kLongest)) {
    const std::optional<Character> next = FirstCharacter(text.substr(at));
    if (next && !next->is_harmful() && (is_utf8 || next->size == 1)) {
      quoted += text.substr(at, next->size);
      at += next->size;
    } else {
      absl::StrAppendFormat(&quoted, "\\x%02X", static_cast<uint8_t>(text[at++]));
    }
  }
  return quoted + (at < text.size() ? "\"..." : "\"");
}

std::string DescribeNotUtf8(std::string_view text) {
  const char* wrong = utf8::find_invalid(text.begin(), text.end());
  return absl::StrFormat("byte %d is 0x%02X, which starts no UTF-8 character, in %s",
                         wrong - text.begin(), static_cast<uint8_t>(*wrong), Quoted(text, true));
}

std::string DescribeUnprintable(std::string_view text) {
  const Bytes bytes = AsBytes(text);
  const auto wrong = std::ranges::find_if_not(bytes, [](uint8_t b) { return IsPrintable(b); });
  return absl::StrFormat("byte %d is 0x%02X, which is not printable ASCII, in %s",
                         wrong - bytes.begin(), *wrong, Quoted(text));
}

std::string Lower(std::string_view text) {
  return absl::AsciiStrToLower({text.data(), text.size()});
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return a == b || absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
}

bool EndsWithIgnoringCase(std::string_view text, std::string_view ending) {
  return text.size() >= ending.size() &&
         EqualsIgnoringCase(text.substr(text.size() - ending.size()), ending);
}

std::optional<uint32_t> ParseDecimal(std::string_view text) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return number;
}

}  // namespace ftprove
