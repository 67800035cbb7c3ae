#include "readers/core/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_format.h>

#include <charconv>

namespace ftprove {

std::string Quoted(std::string_view text) {
  constexpr size_t kLongest = 160;
  std::string quoted = "\"";
  for (const char c : text.substr(0, kLongest)) {
    const auto byte = static_cast<uint8_t>(c);
    quoted += IsPrintable(byte) ? std::string(1, c) : absl::StrFormat("\\x%02X", byte);
  }
  return quoted + (text.size() > kLongest ? "\"..." : "\"");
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
