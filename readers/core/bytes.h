#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace ftprove {

static_assert(std::endian::native == std::endian::little, "the files are read in place");

// The contents of one file. The caller owns them, and keeps them alive and unchanged for as long
// as any view of them is in use.
using Bytes = std::span<const uint8_t>;

// Offsets are kept in 32 bits, so nothing larger is read.
inline constexpr uint64_t kMaxFileSize = uint64_t{1} << 31;

template <class T>
T Load(const uint8_t* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

inline std::string_view AsText(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes AsBytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

}  // namespace ftprove
