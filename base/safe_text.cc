#include "base/safe_text.h"

#include <absl/strings/str_format.h>
#include <utf8cpp/utf8.h>

#include "readers/core/text.h"

namespace ftprove {
namespace {

bool IsHarmful(uint32_t c) {
  const bool control = c < 0x20 || (c >= 0x7F && c <= 0x9F);
  const bool reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return control || reorders || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::string SafeText(std::string_view text) {
  const Bytes bytes = AsBytes(text);
  if (IsPrintable(bytes.data(), bytes.size(), bytes.data() + bytes.size()))
    return std::string(text);
  std::string safe;
  for (const char* at = text.begin(); at != text.end();) {
    // No character has more than four bytes.
    const char* window = at + std::min<ptrdiff_t>(4, text.end() - at);
    if (utf8::find_invalid(at, window) == at) {
      absl::StrAppendFormat(&safe, "\\x%02X", static_cast<uint8_t>(*at++));
    } else if (const uint32_t c = utf8::unchecked::next(at); IsHarmful(c)) {
      safe += c < 0x80 ? absl::StrFormat("\\x%02X", c) : absl::StrFormat("\\u%04X", c);
    } else {
      utf8::unchecked::append(c, std::back_inserter(safe));
    }
  }
  return safe;
}

}  // namespace ftprove
