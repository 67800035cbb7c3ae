#pragma once

#include <memory>

#include "layouts/layout_change.h"

namespace ftprove {

// One read of a format's walk, or a place between two reads.
struct Step {
  enum class Kind : uint8_t {
    kFields,  // A run of numbers, or one text.
    kTable,
    kList,
    kRecord,  // A section that is one record.
    kGap,     // Before or after an inner list, or at the end of a record. Nothing is there yet.
  };
  static constexpr size_t kAdded = SIZE_MAX;

  Kind kind = Kind::kFields;
  size_t number = kAdded;       // In its outline.
  size_t section = 0;           // The position there of its section, or of a new section's anchor.
  std::string record = {};      // The path of the record that its fields or its gap belong to.
  std::string_view name = {};   // Empty for a run of several numbers.
  const Layout* run = nullptr;  // What the walk calls such a run, or a table's row, by.
  // The size of a text is that of its length, or 0 if a zero byte ends it.
  std::vector<FieldInfo> fields = {};
  Anchor gap = {};
  std::vector<const Step*> children = {};  // Those of every alternative, in the walk's order.
  const Step* gap_before = nullptr;
  const Step* gap_after = nullptr;
  const Step* gap_at_end = nullptr;  // Of each of its records.

  std::string PathOf(const FieldInfo& field) const {
    return record + "." + std::string(field.name);
  }
};

// One number or text of a record, as a file stores it.
struct Element {
  const FieldInfo* field;  // As the known layout has it, or the change that adds it.
  uint16_t index;          // In its array.
  uint16_t offset;         // In its piece.
  Type type;
  uint8_t size;
  bool is_essential;
  std::optional<uint32_t> none;
  uint64_t column;  // A digest of its path, which is the same in every layout.

  bool is_widened() const { return size != field->size; }
};

// Numbers that follow each other, or one text.
struct Piece {
  std::vector<Element> elements;
  Layout layout;  // For an observer. It refers to the two below.
  std::vector<FieldInfo> fields;
  std::vector<uint16_t> distances;

  bool is_text() const { return elements.front().type == Type::kText; }
};

// What a step reads in some layout. The row of a table is one piece.
struct Shape {
  const Step* step = nullptr;
  std::vector<Piece> pieces = {};
  bool is_changed = false;
  bool has_essential_element = false;
  std::vector<std::unique_ptr<const FieldInfo>> added = {};
};

Shape KnownShape(const Step& step, std::span<const std::string> essential_paths);

bool Touches(const LayoutChange& change, const Step& step);
// The shape refers to `changes`.
Shape ChangedShape(const Shape& known, std::span<const LayoutChange> changes);

FieldInfo AddedField(const NamedType& field);

// The `size` bytes at `at`, as an unsigned number.
inline uint64_t LoadBits(const uint8_t* at, size_t size) {
  if (size == 4) return Load<uint32_t>(at);
  if (size == 1) return *at;
  return size == 2 ? Load<uint16_t>(at) : Load<uint64_t>(at);
}

// Stores the number of the element `from`, which is at `in`, as the element `to` of the same field
// does. Returns false if that cannot hold it.
bool ConvertNumber(const Element& from, const uint8_t* in, const Element& to, uint8_t* out);
// The element as the known layout has it.
Element Unwidened(Element element);

}  // namespace ftprove
