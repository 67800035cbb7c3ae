#pragma once

#include <string>
#include <vector>

#include "readers/core/observer.h"

namespace ftprove {

// Digests of paths are saved in reports, so these two functions never change.
constexpr uint64_t MixDigest(uint64_t digest, uint64_t value) {
  uint64_t mixed = (digest ^ value) * 0x9E3779B97F4A7C15 + 1;
  mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
  return mixed ^ mixed >> 29;
}

constexpr uint64_t NameDigest(std::string_view name) {
  uint64_t digest = 0xCBF29CE484222325;  // FNV-1a
  for (const char c : name) digest = (digest ^ static_cast<uint8_t>(c)) * 0x100000001B3;
  return digest;
}

// What a list's own count and a record's padding are called in a path.
inline constexpr std::string_view kCountName = "count";
inline constexpr std::string_view kPaddingName = "padding";

// An observer that knows where in the file's structure it is. Overriders call the base methods.
class PathObserver : public Observer {
 public:
  void Enter(const Scope& scope) override { steps_.push_back({scope.name}); }
  void Leave(const uint8_t* /*end*/) override { steps_.pop_back(); }
  void BeginEntry(uint32_t index, const uint8_t* /*at*/) override { steps_.back().index = index; }
  void EndEntry(const uint8_t* /*end*/) override { steps_.back().index.reset(); }

 protected:
  size_t depth() const { return steps_.size(); }

  // "groups[3].leaves[7].name_index", or without a field the path of the open record or list.
  std::string Path(std::string_view field = {}, std::optional<size_t> element = {}) const;
  // The same without indexes: "groups.leaves.name_index".
  std::string FieldPath(std::string_view field = {}) const;
  // A digest of Path(), to mix a field into.
  uint64_t PathDigest() const;

 private:
  struct Step {
    std::string_view name;
    std::optional<uint32_t> index = {};
  };

  std::vector<Step> steps_;
};

// The element of `field` that has the byte at `offset` in its record, if any.
inline std::optional<size_t> ElementAt(const FieldInfo& field, size_t offset) {
  for (size_t element = 0; element < field.count && field.OffsetOf(element) <= offset; ++element) {
    if (offset < field.OffsetOf(element) + field.size) return element;
  }
  return std::nullopt;
}

// The index that a path shows for an element: none unless the field is an array.
inline std::optional<size_t> ShownElement(const FieldInfo& field, size_t element) {
  return field.count > 1 ? std::optional(element) : std::nullopt;
}

}  // namespace ftprove
