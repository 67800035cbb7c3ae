#pragma once

#include <absl/strings/str_join.h>

#include "invariants/user/user_claim.h"
#include "tables/scan.h"

namespace ftprove {

// For each row of a Batch: 1 or 0.
using Marks = std::array<uint8_t, Batch::kCapacity>;

// A ValueTest whose constants are all keys.
class Matcher {
 public:
  Matcher(const ValueTest& test, Type type, TextPool& texts)
      : test_(test),
        type_(type),
        texts_(texts),
        one_of_(KeysOf(test.one_of, texts)),
        none_of_(KeysOf(test.none_of, texts)) {}

  // Clears the marks of the rows that fail. One part at a time keeps each loop free of branches.
  void Keep(std::span<const Key> keys, Marks& marks) const {
    const auto keep_if = [&](auto passes) {
      for (size_t row = 0; row < keys.size(); ++row)
        marks[row] &= static_cast<uint8_t>(passes(keys[row]));
    };
    if (!one_of_.empty()) KeepMembers(one_of_, true, keep_if);
    if (!none_of_.empty()) KeepMembers(none_of_, false, keep_if);
    if (test_.min || test_.max) {
      const auto low = static_cast<uint64_t>(test_.min.value_or(std::numeric_limits<Key>::min()));
      const auto high = static_cast<uint64_t>(
          test_.max.value_or(ClassOf(type_) == ValueClass::kReal ? kNaNKey - 1 : kNaNKey));
      keep_if([low, high](Key key) { return static_cast<uint64_t>(key) - low <= high - low; });
    }
    if (const uint64_t tested = test_.bits_set | test_.bits_clear; tested != 0) {
      keep_if([tested, set = test_.bits_set](Key key) {
        return (static_cast<uint64_t>(key) & tested) == set;
      });
    }
  }

  // "0 or 1", "at least 2 and at most 7"
  std::string Text() const {
    static constexpr size_t kMostShown = 12;
    const auto list = [this](std::span<const Key> keys) {
      const auto append = [this](std::string* out, Key key) {
        *out += KeyText(key, type_, texts_);
      };
      return absl::StrJoin(keys.first(std::min(keys.size(), kMostShown)), " or ", append) +
             (keys.size() > kMostShown ? " or ..." : "");
    };
    std::vector<std::string> parts;
    if (!one_of_.empty()) parts.push_back(list(one_of_));
    if (!none_of_.empty()) parts.push_back("anything but " + list(none_of_));
    if (test_.min) parts.push_back("at least " + KeyText(*test_.min, type_, texts_));
    if (test_.max) parts.push_back("at most " + KeyText(*test_.max, type_, texts_));
    if (test_.bits_set != 0) parts.push_back(absl::StrFormat("bits 0x%X set", test_.bits_set));
    if (test_.bits_clear != 0)
      parts.push_back(absl::StrFormat("bits 0x%X clear", test_.bits_clear));
    return absl::StrJoin(parts, " and ");
  }

 private:
  static std::vector<Key> KeysOf(const std::vector<Constant>& constants, TextPool& texts) {
    std::vector<Key> keys;
    for (const Constant& constant : constants) {
      const auto* text = std::get_if<std::string>(&constant);
      keys.push_back(text != nullptr ? texts.Intern(*text) : std::get<Key>(constant));
    }
    std::ranges::sort(keys);
    return keys;
  }

  template <class KeepIf>
  static void KeepMembers(std::span<const Key> set, bool wanted, KeepIf keep_if) {
    if (set.size() <= 2)
      return keep_if([wanted, a = set.front(), b = set.back()](Key key) {
        return (std::min(key ^ a, key ^ b, Unsigned) == 0) == wanted;
      });
    keep_if([set, wanted](Key key) {
      // A binary search without branches, since valid values come in any order.
      const Key* first = set.data();
      for (size_t size = set.size(); size > 1; size -= size / 2)
        first += first[size / 2] <= key ? size / 2 : 0;
      return (*first == key) == wanted;
    });
  }

  static bool Unsigned(Key a, Key b) { return static_cast<uint64_t>(a) < static_cast<uint64_t>(b); }

  const ValueTest& test_;
  Type type_;
  const TextPool& texts_;
  std::vector<Key> one_of_;
  std::vector<Key> none_of_;
};

}  // namespace ftprove
