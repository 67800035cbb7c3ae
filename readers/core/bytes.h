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

// Asks for `Size` bytes some way beyond `at`, which need not exist. The processor does not foresee
// a walk that hops from count to count, and is late for the vector loops.
template <size_t Size>
[[gnu::always_inline]] inline void FetchAhead(const uint8_t* at) {
  constexpr size_t kDistance = 4096;
  constexpr size_t kLine = 64;
#pragma GCC unroll 32
  for (size_t offset = 0; offset < Size; offset += kLine) {
    // As a number, since a pointer may not leave its array.
    __builtin_prefetch(
        std::bit_cast<const void*>(std::bit_cast<uintptr_t>(at) + kDistance + offset));
  }
}

inline std::string_view AsText(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes AsBytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

}  // namespace ftprove
