#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Numbers and lists as messages spell them.
namespace ftprove {

// "1,234"
std::string Grouped(uint64_t number);
// "1 finding", "2,000 findings"
std::string Counted(uint64_t count, std::string_view noun);
// "2 GiB", "32 MiB". `bytes` is a whole number of MiB.
std::string LimitText(uint64_t bytes);
// "a, b or c", where `conjunction` is "or".
std::string Listed(std::span<const std::string_view> words, std::string_view conjunction);

}  // namespace ftprove
