#pragma once

// toml++ asserts on some malformed files, and in an optimised build assumes that they cannot
// happen. With neither, it goes on to report the error.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
// No claim needs more, and each level may add a line's worth of dotted keys to the stack.
#define TOML_MAX_NESTED_VALUES 6
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include <absl/status/status.h>
#include <absl/strings/str_format.h>

#include "base/matching.h"
#include "readers/core/text.h"

namespace ftprove {

// What is wrong with a TOML file.
struct Mistake {
  uint32_t line;
  std::string message;

  // "line 3: ...", as SafeText().
  absl::Status AsStatus() const;
};

// toml::parse(), made safe for any text. Throws Mistake.
toml::table ParseToml(std::string_view text);

// Each of these throws Mistake too.
[[noreturn]] void Refuse(const toml::node& where, std::string message);
std::string ReadString(const toml::node& node);  // It may not be empty.
int64_t ReadInteger(const toml::node& node, int64_t lowest, int64_t highest,
                    std::string_view subject);
// `owner` is what the table is: "the claim".
const toml::node& Required(const toml::table& table, std::string_view key, std::string_view owner);
// Returns `word`, if it is one of the `choices` for a `what`.
std::string Chosen(const toml::node& where, std::string word, std::string_view what,
                   std::span<const std::string> choices);

template <class... Lists>
void RefuseUnknownKeys(const toml::table& table, const Lists&... lists) {
  std::vector<std::string> known;
  (known.insert(known.end(), lists.begin(), lists.end()), ...);
  for (const auto& [key, value] : table) {
    if (!std::ranges::contains(known, key.str()))
      Refuse(value, absl::StrFormat("there is no key %s; the nearest is %s", Quoted(key.str()),
                                    Nearest(key.str(), known)));
  }
}

}  // namespace ftprove
