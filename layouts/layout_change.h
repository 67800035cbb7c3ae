#pragma once

#include <vector>

#include "readers/core/field.h"

namespace ftprove {

// Of one field that a change adds, and of all that changes add to one record.
inline constexpr size_t kLargestNewField = 4096;
inline constexpr size_t kMostNewBytes = 32768;

struct NamedType {
  std::string name;
  Type type = Type::kU8;
  uint16_t count = 1;

  // For a text, that of its length.
  size_t size() const { return type == Type::kText ? sizeof(uint32_t) : SizeOf(type) * count; }
  bool operator==(const NamedType&) const = default;
};

// Where something new stands: beside a known field, list or section.
struct Anchor {
  std::string name = {};  // Empty for the end of the record.
  bool is_after = false;
  std::optional<uint16_t> element = {};  // For a place inside an array.

  bool operator==(const Anchor&) const = default;
};

// One way in which a layout differs from a known one.
struct LayoutChange {
  enum class Kind : uint8_t { kInsert, kRemove, kWiden, kBlock, kTable };

  Kind kind;
  std::string record;    // "groups.leaves", or the name of a new section.
  NamedType field = {};  // What is inserted, removed or widened. Not for a section.
  Anchor anchor = {};
  std::vector<NamedType> section_fields = {};
  std::optional<uint32_t> none = {};  // For a widened reference: what now stands for nothing.

  bool adds_section() const { return kind == Kind::kBlock || kind == Kind::kTable; }
  std::string path() const { return adds_section() ? record : record + "." + field.name; }
  bool operator==(const LayoutChange&) const = default;
};

}  // namespace ftprove
