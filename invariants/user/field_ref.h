#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>

#include <limits>

#include "invariants/inputs.h"
#include "readers/core/schema.h"

// Fields as users name them, and their values in one form for every type.
namespace ftprove {

struct FieldRef {
  const Format* format = nullptr;
  SchemaField field;
  std::optional<size_t> element;  // Nothing for a plain field, and for all elements of an array.

  Type type() const { return field.info.type; }
  bool is_whole_array() const { return field.info.count > 1 && !element; }
  std::string_view section() const {
    return std::string_view(field.record).substr(0, field.record.find('.'));
  }
  // The files that can have it.
  Input input() const;
  // The shortest name that means this field.
  std::string name() const;
  // A reference to each element that it stands for.
  std::vector<FieldRef> Elements() const;
};

// Takes "instances.frame", "transforms.position[1]", or with its format "pvs:header.version". A
// name that several formats have may also be settled by `preferred`. An error names the nearest.
absl::StatusOr<FieldRef> FindField(std::string_view name, const Format* preferred = nullptr);

// Another field of the same record.
absl::StatusOr<FieldRef> FindSibling(const FieldRef& field, std::string_view name);

// The sections that are lists, and so can be what an index points into.
std::vector<std::string> TablesOf(const Format& format);

// A value as an integer. The keys of numbers are in the order of the numbers, and -0 has the key of
// 0. The key of a text is its number in a TextPool.
using Key = int64_t;

inline constexpr Key kNaNKey = std::numeric_limits<Key>::max();     // Only of floats.
inline constexpr Key kNoTextKey = std::numeric_limits<Key>::min();  // A reference to no name.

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

// Numbers texts, which must outlive it.
class TextPool {
 public:
  Key Intern(std::string_view text) {
    const auto [entry, is_new] = keys_.try_emplace(text, texts_.size());
    if (is_new) texts_.push_back(text);
    return entry->second;
  }

  std::string_view TextOf(Key key) const { return texts_[static_cast<size_t>(key)]; }

 private:
  absl::flat_hash_map<std::string_view, Key> keys_;
  std::vector<std::string_view> texts_;
};

// The value for a message.
std::string KeyText(Key key, Type type, const TextPool& texts);

}  // namespace ftprove
