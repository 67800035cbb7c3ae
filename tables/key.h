#pragma once

#include <absl/container/flat_hash_map.h>

#include <cassert>
#include <deque>
#include <limits>

#include "readers/core/field.h"

// The values of fields, in one form for every type.
namespace ftprove {

// A value as an integer. The keys of numbers are in the order of the numbers, and -0 has the key of
// 0. The key of a text is its number in a TextPool.
using Key = int64_t;

inline constexpr Key kNaNKey = std::numeric_limits<Key>::max();     // Only of floats.
inline constexpr Key kNoTextKey = std::numeric_limits<Key>::min();  // A reference that says "none".
inline constexpr Key kBadTextKey = kNoTextKey + 1;                  // One that is out of range.

enum class ValueClass : uint8_t { kInteger, kHash, kReal, kText };

constexpr ValueClass ClassOf(Type type) {
  if (type == Type::kText) return ValueClass::kText;
  if (type == Type::kU64) return ValueClass::kHash;
  return type == Type::kF16 || type == Type::kF32 ? ValueClass::kReal : ValueClass::kInteger;
}

template <class T>
Key KeyOf(T value) {
  if constexpr (std::is_same_v<T, Half>) {
    return KeyOf(value.ToFloat());
  } else if constexpr (std::is_same_v<T, float>) {
    const Key magnitude = std::bit_cast<uint32_t>(value) & 0x7FFFFFFF;
    if (magnitude > 0x7F800000) return kNaNKey;
    return value < 0 ? -magnitude : magnitude;
  } else if constexpr (std::is_same_v<T, uint64_t>) {
    return static_cast<Key>(value ^ uint64_t{1} << 63);
  } else {
    return value;
  }
}

float FloatOfKey(Key key);

// Numbers texts, and keeps a copy of each.
class TextPool {
 public:
  TextPool() = default;
  TextPool(TextPool&&) = default;
  TextPool& operator=(TextPool&&) = default;

  Key Intern(std::string_view text) {
    if (const auto known = keys_.find(text); known != keys_.end()) return known->second;
    const auto key = static_cast<Key>(texts_.size());
    keys_.emplace(texts_.emplace_back(text), key);
    return key;
  }

  std::string_view TextOf(Key key) const {
    assert(static_cast<size_t>(key) < texts_.size());
    return texts_[static_cast<size_t>(key)];
  }

  bool has_utf8 = false;  // As the format that they come from.

 private:
  absl::flat_hash_map<std::string_view, Key> keys_;
  std::deque<std::string> texts_;
};

// The value for a message.
std::string KeyText(Key key, Type type, const TextPool& texts);

}  // namespace ftprove
