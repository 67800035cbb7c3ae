#include "files/store_formats.h"

#include <utf8cpp/utf8.h>

#include <iomanip>
#include <sstream>
#include <utility>

#include "readers/core/text.h"

namespace ftprove {

// Keys and values are all quoted strings, so whatever else follows a key is its block.
std::vector<std::string> SteamValues(std::string_view file, std::string_view key) {
  std::vector<std::string> values;
  std::istringstream in{std::string(file)};
  std::optional<std::string> name;
  for (char next = 0; in >> next;) {
    if (next != '"') {
      name.reset();
      continue;
    }
    std::string text;
    in.unget() >> std::quoted(text);
    if (!name) {
      name = std::move(text);
    } else {
      if (EqualsIgnoringCase(*name, key)) values.push_back(std::move(text));
      name.reset();
    }
  }
  return values;
}

// RGBX, a u32 count, and that many zero-terminated UTF-16 names.
std::optional<std::vector<std::string>> XboxLibraries(Bytes file) try {
  constexpr size_t kHeaderSize = 8;
  if (file.size() < kHeaderSize || !AsText(file).starts_with("RGBX")) return std::nullopt;
  const auto count = Load<uint32_t>(&file[4]);
  std::vector<std::string> folders;
  std::u16string name;
  for (size_t at = kHeaderSize; folders.size() < count; at += 2) {
    if (at + 2 > file.size()) return std::nullopt;
    if (const auto unit = Load<char16_t>(&file[at]); unit != 0) {
      name += unit == u'\\' ? u'/' : unit;
    } else {
      folders.push_back(utf8::utf16to8(std::exchange(name, {})));
    }
  }
  return folders;
} catch (const utf8::exception&) {
  return std::nullopt;
}

}  // namespace ftprove
