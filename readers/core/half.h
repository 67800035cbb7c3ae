#pragma once

#include <bit>
#include <cstdint>

namespace ftprove {

// An IEEE 754 binary16 number, as stored.
struct Half {
  uint16_t bits;

  // Exact. A signalling NaN comes out quiet, as it does from the processor's own conversion.
  constexpr float ToFloat() const {
    const uint32_t sign = (bits & 0x8000U) << 16;
    const uint32_t magnitude = bits & 0x7FFFU;
    if (magnitude >= 0x7C00) [[unlikely]] {
      const uint32_t quiet = magnitude > 0x7C00 ? 0x00400000 : 0;
      return std::bit_cast<float>(sign | 0x7F800000 | quiet | magnitude << 13);
    }
    if (magnitude - 1 < 0x03FF) [[unlikely]] {
      const float subnormal = static_cast<float>(magnitude) * 0x1p-24F;
      return std::bit_cast<float>(sign | std::bit_cast<uint32_t>(subnormal));
    }
    // No branch for 0, which comes at random in a matrix.
    const uint32_t bias = static_cast<uint32_t>(magnitude != 0) * ((127 - 15) << 23);
    return std::bit_cast<float>(sign | ((magnitude << 13) + bias));
  }
};

// Rounds towards zero. What is too large becomes infinite, and a NaN stays one.
constexpr Half ToHalf(float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  const uint32_t magnitude = bits & 0x7FFFFFFF;
  const auto with_sign = [bits](uint32_t rest) {
    return Half{static_cast<uint16_t>((bits >> 16 & 0x8000) | rest)};
  };
  if (magnitude > 0x7F800000) return with_sign(0x7E00 | (magnitude >> 13 & 0x03FF));
  const auto size = std::bit_cast<float>(magnitude);
  if (size >= 0x1p16F) return with_sign(0x7C00);
  if (size < 0x1p-14F) return with_sign(static_cast<uint32_t>(size * 0x1p24F));
  return with_sign((magnitude - ((127 - 15) << 23)) >> 13);
}

}  // namespace ftprove
