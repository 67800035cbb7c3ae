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

}  // namespace ftprove
