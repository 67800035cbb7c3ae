#include "tables/key.h"

#include <absl/strings/str_format.h>

#include "readers/core/text.h"

namespace ftprove {

float FloatOfKey(Key key) {
  if (key == kNaNKey) return std::numeric_limits<float>::quiet_NaN();
  const auto magnitude = std::bit_cast<float>(static_cast<uint32_t>(std::abs(key)));
  return key < 0 ? -magnitude : magnitude;
}

std::string KeyText(Key key, Type type, const TextPool& texts) {
  switch (ClassOf(type)) {
    case ValueClass::kText:
      return key < 0 ? "no name" : Quoted(texts.TextOf(key), texts.has_utf8);
    case ValueClass::kHash:
      return absl::StrFormat("\"0x%016X\"", static_cast<uint64_t>(key) ^ uint64_t{1} << 63);
    case ValueClass::kReal:
      return FloatText(FloatOfKey(key));
    case ValueClass::kInteger:
      break;
  }
  return std::to_string(key);
}

}  // namespace ftprove
