#include "readers/core/signatures.h"

#include <algorithm>
#include <array>

#include "readers/core/text.h"

namespace ftprove {
namespace {

constexpr std::string_view kUtf16 = "text in UTF-16";

}  // namespace

std::string_view FormatStartingWith(Bytes start) {
  using std::string_view_literals::operator""sv;
  struct Signature {
    std::string_view bytes;
    std::string_view format;
  };
  // A .plib and a .ppr have nothing in front of their versions.
  static constexpr std::array kSignatures = {
      Signature{"SVPF", "a .pvs file"},
      Signature{"\x26\0\0\0"sv, "a .plib file"},
      Signature{"\x09\0\0\0"sv, "a .plib file"},
      Signature{"\x02\0\0\0"sv, "a .ppr file"},
      Signature{"\x03\0\0\0"sv, "a .ppr file"},
      Signature{"burG", "a Grub bundle, such as a .particlebin or a .modelbin"},
      Signature{"PGZP", "a GeoChunk archive"},
      Signature{"PK\x03\x04", "a zip archive"},
      Signature{"PK\x05\x06", "a zip archive"},
      Signature{"<?xml", "an XML file"},
      Signature{"\xEF\xBB\xBF<?xml", "an XML file"},
      Signature{"\xFF\xFE", kUtf16},
      Signature{"\xFE\xFF", kUtf16}};
  const auto* found = std::ranges::find_if(kSignatures, [start](const Signature& each) {
    return AsText(start).starts_with(each.bytes);
  });
  return found != kSignatures.end() ? found->format : "";
}

std::string StartsLikeClause(Bytes start) {
  const std::string_view format = FormatStartingWith(start);
  return format.empty() ? "" : "; it starts like " + std::string(format);
}

std::optional<std::string> WhyNotText(std::string_view file) {
  const std::string_view format = FormatStartingWith(AsBytes(file));
  if (!format.empty() && format != kUtf16) return "it starts like " + std::string(format);
  if (format.empty() && !IsWideText(file)) return std::nullopt;
  return "it is not text, or is in UTF-16, which PowerShell's > writes; save it as UTF-8";
}

}  // namespace ftprove
