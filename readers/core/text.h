#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "readers/core/bytes.h"

namespace ftprove {

// A string in a file.
struct Text : std::string_view {
  const uint8_t* at = nullptr;  // Where its field starts, which is at its length if it has one.
};

constexpr bool IsPrintable(uint8_t byte) { return byte >= 0x20 && byte <= 0x7E; }

// Whether `size` bytes from `text` are all printable. It may read on up to `readable_end`, which
// lets the usual short string take one step and no unpredictable branch.
[[gnu::always_inline]] inline bool IsPrintable(const uint8_t* text, size_t size,
                                               const uint8_t* readable_end) {
  using Lanes [[gnu::vector_size(16)]] = int8_t;
  using Unsigned [[gnu::vector_size(16)]] = uint8_t;
  constexpr size_t kStep = 2 * sizeof(Lanes);
  static constexpr auto kOnesThenZeros = [] {
    std::array<uint8_t, 2 * kStep> mask{};
    std::fill_n(mask.begin(), kStep, 0xFF);
    return mask;
  }();
  if (static_cast<size_t>(readable_end - text) < size + kStep) [[unlikely]] {
    return std::all_of(text, text + size, [](uint8_t byte) { return IsPrintable(byte); });
  }
  Lanes wrong{};
  for (;; text += kStep, size -= kStep) {
    const uint8_t* mask = kOnesThenZeros.data() + kStep - std::min(size, kStep);
    for (size_t half = 0; half < kStep; half += sizeof(Lanes)) {
      // Adding 1 makes every byte above 0x7E negative or zero.
      const auto shifted = std::bit_cast<Lanes>(Load<Unsigned>(text + half) + 1);
      wrong |= (shifted < 0x21) & Load<Lanes>(mask + half);
    }
    if (size <= kStep) break;
  }
  const auto words = std::bit_cast<std::array<uint64_t, 2>>(wrong);
  return (words[0] | words[1]) == 0;
}

inline bool IsPrintable(std::string_view text) {
  return std::ranges::all_of(AsBytes(text), [](uint8_t byte) { return IsPrintable(byte); });
}

bool IsUtf8(std::string_view text);

// The character that some UTF-8 starts with.
struct Character {
  uint32_t code;
  size_t size;

  // Whether it is a control character, reorders text, or is forbidden in XML.
  bool is_harmful() const;
};

// Nothing if `text` is empty, or its first bytes are no character.
std::optional<Character> FirstCharacter(std::string_view text);

// `text` in quotes for a message: cut to a readable length, with \xNN for what is not printable.
// Only where UTF-8 is meant do its harmless characters stay, since some look like ASCII.
std::string Quoted(std::string_view text, bool is_utf8 = false);

// "byte 3 is 0xE9, in ...", for a string that is not all printable, and one that is not UTF-8.
std::string DescribeUnprintable(std::string_view text);
std::string DescribeNotUtf8(std::string_view text);

// Whether a file is UTF-16, UTF-32 or not text. The first two have a zero byte in every ASCII
// character, and ordinary text has none.
inline bool IsWideText(std::string_view file) {
  return file.substr(0, 4).find('\0') != std::string_view::npos;
}

// Names in the game's files and folders are ASCII, and compare without regard to letter case.
std::string Lower(std::string_view text);
bool EqualsIgnoringCase(std::string_view a, std::string_view b);
bool EndsWithIgnoringCase(std::string_view text, std::string_view ending);

// The number that the whole of `text` spells in decimal digits, if it fits.
std::optional<uint32_t> ParseDecimal(std::string_view text);

inline bool IsDecimal(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

}  // namespace ftprove
