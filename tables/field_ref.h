#pragma once

#include <absl/status/statusor.h>

#include "layouts/layout_file.h"

// Fields as users name them.
namespace ftprove {

// Takes "[3]" off the end of `name`, if it ends so.
std::optional<size_t> TakeElement(std::string_view& name);

// It refers to the FieldIndex that it came from.
struct FieldRef {
  const Format* format = nullptr;
  const Schema* schema = nullptr;  // Its `sections` are those of the known layout.
  SchemaField field;
  std::optional<size_t> element;  // Nothing for a plain field, and for all elements of an array.
  bool is_ambiguous = false;      // Another format has a field of the same path.

  Type type() const { return field.info.type; }
  bool is_whole_array() const { return field.info.count > 1 && !element; }
  std::string_view section() const {
    return std::string_view(field.record).substr(0, field.record.find('.'));
  }
  // Of the field that holds the bytes: for a resolved name, its reference.
  std::string_view stored_name() const {
    return field.resolved_from.empty() ? field.info.name : field.resolved_from;
  }
  std::string stored_path() const { return field.record + "." + std::string(stored_name()); }
  // The shortest name that means this field.
  std::string name() const;
  // A reference to each element that it stands for.
  std::vector<FieldRef> Elements() const;
  // Another field of the same record.
  absl::StatusOr<FieldRef> FindSibling(std::string_view name) const;
  // The sections of its format that are lists, and so can be what an index points into.
  std::vector<std::string> Tables() const;
};

// The fields of some formats, in their known layouts and in others, which must outlive every
// FieldRef.
class FieldIndex {
 public:
  explicit FieldIndex(std::span<const Format* const> formats,
                      std::span<const LayoutFile> layouts = {});

  // Takes "instances.frame", "transforms.position[1]", or with its format "pvs:header.version". A
  // name that several formats have may also be settled by `preferred`. An error names the nearest.
  absl::StatusOr<FieldRef> Find(std::string_view name, const Format* preferred = nullptr) const;

  std::span<const std::pair<const Format*, Schema>> schemas() const { return schemas_; }

 private:
  absl::StatusOr<const Format*> FormatCalled(std::string_view word) const;

  std::vector<std::pair<const Format*, Schema>> schemas_;
};

}  // namespace ftprove
