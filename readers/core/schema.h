#pragma once

#include <string>
#include <vector>

#include "readers/core/format.h"

namespace ftprove {

// A field that files of some format can have.
struct SchemaField {
  std::string record;  // The section and lists that lead to it: "groups.leaves".
  FieldInfo info;      // Of type kText for a string.
  // For the text that a reference stands for: the name of the reference's own field.
  std::string_view resolved_from = {};

  std::string path() const { return record + "." + std::string(info.name); }
};

// Everything that `dump` can show for a format, taken from its walk.
struct Schema {
  std::vector<std::string> sections;
  std::vector<std::string> lists;  // At any depth: "groups", "groups.leaves".
  std::vector<SchemaField> fields;

  // Each does nothing if it is there already. A reference brings the text that it stands for.
  void AddList(const std::string& path);
  void AddField(const std::string& record, const FieldInfo& field);
};

Schema SchemaOf(const Format& format);

// The entries of Rule::fields.
std::vector<std::string_view> SplitFields(std::string_view fields);
inline std::vector<std::string_view> FieldsOf(const Rule& rule) { return SplitFields(rule.fields); }

// Whether `path` is `outer` or lies inside it: "groups.leaves.type" lies inside "groups".
inline bool IsWithin(std::string_view path, std::string_view outer) {
  return path.starts_with(outer) && (path.size() == outer.size() || path[outer.size()] == '.');
}

// Whether `fields`, as in Rule::fields, has the field at `path`.
inline bool Reads(std::string_view fields, std::string_view path) {
  return std::ranges::any_of(SplitFields(fields),
                             [path](std::string_view field) { return IsWithin(path, field); });
}

}  // namespace ftprove
