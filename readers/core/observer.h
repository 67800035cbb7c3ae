#pragma once

#include "readers/core/field.h"
#include "readers/core/sink.h"
#include "readers/core/text.h"

namespace ftprove {

// How many entries a list has, and where the file says so.
struct Count {
  uint32_t value = 0;
  const uint8_t* at = nullptr;  // Null if the format fixes the number or the entries imply it.
  uint8_t size = 0;
};

// A list at any depth, or a section that is one record.
struct Scope {
  std::string_view name;
  const uint8_t* at = nullptr;  // Its first byte: that of its count, if the count leads it.
  bool is_list = false;
  Count count = {};
  bool is_piece = false;  // It has one entry of a section that may be entered again.

  bool starts_with_count() const { return count.at == at && count.at != nullptr; }
};

// Is shown every field of a file, in file order, by the same walk that checks it. A record may also
// show earlier bytes again. Pointers point into the file. After Stopped(), the scopes that are open
// get no Leave().
class Observer {
 public:
  enum class Extent : uint8_t {
    kAsChecked,  // Stops where the checking walk stops.
    kSchema,     // Reads no file: shows one entry of every list, and every alternative.
  };

  virtual ~Observer() = default;

  virtual Extent extent() const { return Extent::kAsChecked; }
  // The sections that an observer does not want are walked in silence.
  virtual bool Wants(std::string_view /*section*/) { return true; }
  // Where a section that it does not want ends, if an earlier walk of these bytes has shown that.
  // The walk may then leap over it.
  virtual const uint8_t* KnownEnd(std::string_view /*section*/) { return nullptr; }

  virtual void Enter(const Scope& /*scope*/) {}
  virtual void Leave(const uint8_t* /*end*/) {}
  virtual void BeginEntry(uint32_t /*index*/, const uint8_t* /*at*/) {}
  virtual void EndEntry(const uint8_t* /*end*/) {}
  // `field` lasts only for the call. Its offset counts from `record`.
  virtual void Value(const FieldInfo& /*field*/, const uint8_t* /*record*/) {}
  // `end` is the end of the field, after any terminator.
  virtual void String(std::string_view /*name*/, Text /*text*/, const uint8_t* /*end*/) {}
  // A field whose value is the digest of its bytes, as a u64.
  virtual void Payload(std::string_view /*name*/, Bytes /*payload*/) {}
  virtual void Padding(Bytes /*zeros*/) {}
  virtual void Stopped(const Stop& /*stop*/) {}

  // A run of fixed fields, whose arrays may lie between each other.
  virtual void Fields(const Layout& layout, const uint8_t* record) {
    for (const FieldInfo& field : layout.fields) Value(field, record);
  }

  // All the entries of a table. Override it to skip them, or to work on them as a whole.
  virtual void Rows(const Layout& layout, const uint8_t* first, uint32_t count) {
    for (uint32_t index = 0; index < count; ++index) Row(layout, index, first);
  }

 protected:
  void Row(const Layout& layout, uint32_t index, const uint8_t* first) {
    const uint8_t* record = first + index * layout.size;
    BeginEntry(index, record);
    Fields(layout, record);
    EndEntry(record + layout.size);
  }
};

}  // namespace ftprove
