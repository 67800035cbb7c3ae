#include "base/safe_text.h"

#include <absl/strings/str_format.h>

#include "readers/core/text.h"

namespace ftprove {

std::string SafeText(std::string_view text) {
  const Bytes bytes = AsBytes(text);
  if (IsPrintable(bytes.data(), bytes.size(), bytes.data() + bytes.size()))
    return std::string(text);
  std::string safe;
  while (!text.empty()) {
    const std::optional<Character> next = FirstCharacter(text);
    const size_t size = next ? next->size : 1;
    if (next && !next->is_harmful()) {
      safe += text.substr(0, size);
    } else if (next && size > 1) {
      absl::StrAppendFormat(&safe, "\\u%04X", next->code);
    } else {
      absl::StrAppendFormat(&safe, "\\x%02X", static_cast<uint8_t>(text.front()));
    }
    text.remove_prefix(size);
  }
  return safe;
}

}  // namespace ftprove
