#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>

#include "readers/core/bytes.h"
#include "readers/core/half.h"
#include "readers/core/rule.h"

namespace ftprove {

// A layout file can name those up to kText.
enum class Type : uint8_t { kU8, kU16, kU32, kU64, kI16, kI32, kF16, kF32, kText, kI8 };

template <class T>
constexpr Type TypeOf() {
  if (std::is_same_v<T, Half>) return Type::kF16;
  if (std::is_same_v<T, float>) return Type::kF32;
  if (std::is_same_v<T, int8_t>) return Type::kI8;
  if (std::is_signed_v<T>) return sizeof(T) == 2 ? Type::kI16 : Type::kI32;
  return static_cast<Type>(std::countr_zero(sizeof(T)));
}

// Calls `visit` with a zero of the C++ type that stands for the numeric `type`.
template <class Visit>
constexpr decltype(auto) WithType(Type type, Visit&& visit) {
  switch (type) {
    case Type::kU16:
      return visit(uint16_t{});
    case Type::kU32:
      return visit(uint32_t{});
    case Type::kU64:
      return visit(uint64_t{});
    case Type::kI8:
      return visit(int8_t{});
    case Type::kI16:
      return visit(int16_t{});
    case Type::kI32:
      return visit(int32_t{});
    case Type::kF16:
      return visit(Half{});
    case Type::kF32:
      return visit(float{});
    default:
      return visit(uint8_t{});
  }
}

constexpr uint8_t SizeOf(Type type) {
  return WithType(type, []<class T>(T /*zero*/) { return uint8_t{sizeof(T)}; });
}

// One line of a record's field table.
struct FieldInfo {
  std::string_view name;
  uint16_t offset = 0;
  Type type = Type::kU8;
  uint8_t size = 1;    // Of one element.
  uint16_t count = 1;  // More than 1 for an array.
  uint16_t step = 1;   // From one element to the next.
  // For a field that only takes certain values: their bits, and the rule that says so.
  uint8_t allowed_count = 0;
  std::array<uint32_t, 3> allowed{};
  const Rule* rule = nullptr;
  // For a reference to one of the file's names: what the text that it stands for is called.
  std::string_view resolves_as = {};
  std::optional<uint32_t> none = {};  // The value of a reference that stands for nothing.
  // For an index in a table's record: the section that it points into, and the field of the same
  // record that it counts from, if any.
  std::string_view points_into = {};
  std::string_view counts_from = {};
  std::string_view id_in = {};  // For a reference by id, at any depth: the section that has it.
  bool is_encoding = false;     // A link or a count, which follows from the other fields.
  // Only in a changed layout: a field that the known one lacks, and for an array whose elements are
  // no longer evenly spaced, how far each is from the first.
  bool is_added = false;
  const uint16_t* distances = nullptr;

  // What a person goes by: the text that it stands for, or else the field itself.
  constexpr std::string_view shown_name() const { return resolves_as.empty() ? name : resolves_as; }

  constexpr size_t OffsetOf(size_t element) const {
    return offset + (distances != nullptr ? distances[element] : element * step);
  }

  uint32_t BitsAt(const uint8_t* at) const {
    if (size == 1) return *at;
    return size == 2 ? Load<uint16_t>(at) : Load<uint32_t>(at);
  }

  constexpr bool Allows(uint32_t bits) const {
    // Without branches, because valid files mix the allowed values at random.
    return static_cast<int>(bits == allowed[0]) + static_cast<int>(bits == allowed[1]) +
               static_cast<int>(bits == allowed[2]) !=
           0;
  }
};

// The u32 field by which a record is found for an `id_in`.
inline constexpr std::string_view kIdName = "id";

// A field of N values of type T. It is the key to a record: `transform[Transform::kPosition]`.
template <class T, size_t N = 1>
struct Field : FieldInfo {
  constexpr Field(std::string_view field_name, uint16_t field_offset)
      : FieldInfo{field_name, field_offset, TypeOf<T>(), sizeof(T), N, sizeof(T)} {}

  // Each element is one of `values`, bit for bit, or else it breaks `value_rule`.
  constexpr Field(std::string_view field_name, uint16_t field_offset, const Rule& value_rule,
                  std::initializer_list<T> values)
      : Field(field_name, field_offset) {
    using Bits = std::conditional_t<sizeof(T) == 1, uint8_t,
                                    std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>>;
    rule = &value_rule;
    allowed.fill(std::bit_cast<Bits>(*values.begin()));
    for (const T value : values) allowed[allowed_count++] = std::bit_cast<Bits>(value);
  }

  constexpr Field Every(uint16_t bytes) const {
    Field spread = *this;
    spread.step = bytes;
    return spread;
  }

  constexpr Field ResolvingAs(std::string_view text_name,
                              std::optional<uint32_t> none_value = {}) const {
    Field reference = *this;
    reference.resolves_as = text_name;
    reference.none = none_value;
    return reference;
  }

  constexpr Field Into(std::string_view section, std::optional<uint32_t> none_value = {}) const {
    Field reference = *this;
    reference.points_into = section;
    reference.none = none_value;
    return reference;
  }

  constexpr Field IdIn(std::string_view section) const {
    Field reference = *this;
    reference.id_in = section;
    return reference;
  }

  constexpr Field From(const FieldInfo& base) const {
    Field reference = *this;
    reference.counts_from = base.name;
    return reference;
  }

  constexpr Field AsEncoding() const {
    Field field = *this;
    field.is_encoding = true;
    return field;
  }
};

template <class... Fields>
constexpr std::array<FieldInfo, sizeof...(Fields)> FieldTable(const Fields&... fields) {
  return {fields...};
}

// A fixed record, for code that does not know its C++ type.
struct Layout {
  std::span<const FieldInfo> fields;
  size_t size = 0;
};

// "u32", "f16" and so on.
std::string_view TypeName(Type type);

// The shortest text that reads back as `value`, or "NaN", "Infinity" or "-Infinity".
std::string FloatText(float value);

// The number of `type` that is stored at `at`.
std::string ValueText(Type type, const uint8_t* at);

// "expected 0 or 255, found 7", for an element of `field` at `at` that is not allowed.
std::string DescribeDisallowed(const FieldInfo& field, const uint8_t* at);

}  // namespace ftprove
