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

namespace ftprove {

// What is wrong with a TOML file.
struct Mistake {
  uint32_t line;
  std::string message;
};

// toml::parse(), made safe for any text. Throws Mistake.
toml::table ParseToml(std::string_view text);

}  // namespace ftprove
