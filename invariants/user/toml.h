#pragma once

// toml++ 3.3 asserts on some malformed files, and in an optimised build assumes that they cannot
// happen. With neither, it goes on to report the error.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")
