#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ftprove {

enum class Shell : uint8_t { kPosix, kWindows };  // kWindows is both cmd.exe and PowerShell.

#ifdef _WIN32
inline constexpr Shell kThisSystemsShell = Shell::kWindows;
#else
inline constexpr Shell kThisSystemsShell = Shell::kPosix;
#endif

// Whether every shell takes `word` as it stands.
bool IsPlainWord(std::string_view word);

// With - for everything but ASCII letters, digits and dots.
std::string PlainFileName(std::string name);

// A file's name as one word of a command that is safe to paste. Nothing if it has no such spelling,
// or none that is fit to show.
std::optional<std::string> PathForShell(std::string_view path, Shell shell = kThisSystemsShell);

}  // namespace ftprove
