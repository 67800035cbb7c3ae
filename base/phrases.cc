#include "base/phrases.h"

#include <absl/strings/str_format.h>

#include <cassert>

namespace ftprove {

std::string Grouped(uint64_t number) {
  std::string text = std::to_string(number);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string Counted(uint64_t count, std::string_view noun) {
  return absl::StrFormat("%s %s%s", Grouped(count), noun, count == 1 ? "" : "s");
}

std::string LimitText(uint64_t bytes) {
  assert(bytes % (1 << 20) == 0);
  return bytes % (1 << 30) == 0 ? Grouped(bytes >> 30) + " GiB" : Grouped(bytes >> 20) + " MiB";
}

std::string Listed(std::span<const std::string_view> words, std::string_view conjunction) {
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : absl::StrFormat(" %s ", conjunction);
    text += words[i];
  }
  return text;
}

}  // namespace ftprove
