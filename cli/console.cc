#include "cli/console.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "cli/failure.h"

#ifdef _WIN32
#include <conio.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace ftprove::cli {
namespace {

#ifdef _WIN32
HANDLE HandleOf(FILE* stream) {
  return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

bool TakesEscapeCodes(FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(HandleOf(stream), &mode) != 0 &&
         SetConsoleMode(HandleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

// A console takes UTF-16, whatever its code page. Anything else gets the bytes as they are.
bool Write(FILE* stream, std::string_view text) {
  if (DWORD mode = 0; GetConsoleMode(HandleOf(stream), &mode) != 0) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    DWORD length = MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size);
    return length == 0 ||
           WriteConsoleW(HandleOf(stream), wide.data(), length, &length, nullptr) != 0;
  }
  _setmode(_fileno(stream), _O_BINARY);
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

void ReadInputAsBytes() { _setmode(_fileno(stdin), _O_BINARY); }

std::function<void()> WindowHolder() {
  DWORD unused = 0;
  // A shell would be a second process on the console, and a service has no window.
  if (GetConsoleProcessList(&unused, 1) != 1 || GetConsoleWindow() == nullptr ||
      GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &unused) == 0 ||
      GetConsoleMode(HandleOf(stdout), &unused) == 0)
    return {};
  return [] {
    Write(stdout, "\nPress any key to close this window.\n");
    _getwch();
  };
}
#else
void ReadInputAsBytes() {}

std::function<void()> WindowHolder() { return {}; }

bool TakesEscapeCodes(FILE* stream) {
  const char* terminal = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

bool Write(FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}
#endif

}  // namespace

Console StandardConsole() {
  // Text comes in whole reports or large pieces, and a failure must show before the exit code.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  ReadInputAsBytes();
  const char* no_colour = std::getenv("NO_COLOR");
  const bool terminal = TakesEscapeCodes(stdout);
  return {[](std::string_view text) {
            if (!Write(stdout, text))
              throw Failure("cannot write to standard output: " +
                            std::generic_category().message(errno));
          },
          [](std::string_view text) { Write(stderr, text); },
          terminal && (no_colour == nullptr || *no_colour == '\0'),
          terminal && TakesEscapeCodes(stderr),
          kThisSystemsShell,
          WindowHolder()};
}

}  // namespace ftprove::cli
