#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

namespace ftprove {

// What comparing two files needs to know of a section or an inner list, beyond its fields. One that
// its format does not mention has records without names, which are told apart by their contents.
struct ListInfo {
  enum class Kind : uint8_t {
    kPlain,
    kEncoding,  // It only serves the encoding, as a name table does, and is not compared.
    kById,      // The index is an id. Lists of one length are compared index by index.
    kNumbered,  // Other files know a record by its index, so two equal records are not the same.
    kCurve,     // Its rows are keys: a time, and then the values at that time.
  };

  std::string_view path;  // "groups", "groups.leaves"
  // The fields that name a record, with spaces between them. Names may repeat.
  std::string_view key = {};
  Kind kind = Kind::kPlain;
  // The section whose record of the same index each of these belongs to.
  std::string_view parallel_to = {};
  // The fields that hold the value of a named entry, and so go by the entry's name.
  std::string_view value_fields = {};

  bool IsKey(std::string_view field) const { return HasWord(key, field); }
  bool IsValue(std::string_view field) const { return HasWord(value_fields, field); }

 private:
  static bool HasWord(std::string_view words, std::string_view word) {
    while (!words.empty()) {
      const size_t end = std::min(words.find(' '), words.size());
      if (words.substr(0, end) == word) return true;
      words.remove_prefix(std::min(end + 1, words.size()));
    }
    return false;
  }
};

inline ListInfo InfoOf(std::span<const ListInfo> lists, std::string_view path) {
  const auto found = std::ranges::find(lists, path, &ListInfo::path);
  return found != lists.end() ? *found : ListInfo{path};
}

constexpr ListInfo EncodingList(std::string_view path) {
  return {.path = path, .kind = ListInfo::Kind::kEncoding};
}

}  // namespace ftprove
