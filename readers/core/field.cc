#include "readers/core/field.h"

#include <charconv>
#include <cmath>

namespace ftprove {

std::string_view TypeName(Type type) {
  static constexpr std::array<std::string_view, 10> kNames = {"u8",  "u16", "u32", "u64",  "i16",
                                                              "i32", "f16", "f32", "text", "i8"};
  return kNames[static_cast<size_t>(type)];
}

std::string FloatText(float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), value).ptr};
}

std::string ValueText(Type type, const uint8_t* at) {
  return WithType(type, [at]<class T>(T /*zero*/) {
    if constexpr (std::is_same_v<T, Half>) {
      return FloatText(Load<T>(at).ToFloat());
    } else if constexpr (std::is_same_v<T, float>) {
      return FloatText(Load<T>(at));
    } else {
      return std::to_string(Load<T>(at));
    }
  });
}

std::string DescribeDisallowed(const FieldInfo& field, const uint8_t* at) {
  std::string text = "expected ";
  for (size_t i = 0; i < field.allowed_count; ++i) {
    if (i > 0) text += i + 1 == field.allowed_count ? " or " : ", ";
    std::array<uint8_t, sizeof(uint64_t)> value{};
    std::memcpy(value.data(), &field.allowed[i], sizeof(uint32_t));
    text += ValueText(field.type, value.data());
  }
  return text + ", found " + ValueText(field.type, at);
}

}  // namespace ftprove
