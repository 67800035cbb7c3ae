#include <cstdlib>

#include "base/platform.h"
#include "base/xml_memory.h"
#include "cli/commands.h"
#include "cli/out_of_memory.h"

#ifdef _WIN32
// Some builds of MinGW would expand the wildcards in every argument, also in the globs of --only.
extern "C" {
int _dowildcard = 0;
}

int wmain(int argc, wchar_t** argv) {
  ftprove::cli::ExitCleanlyWithoutMemory();
  ftprove::UseHugePagesForXml();
  std::vector<std::string> words;
  for (int i = 1; i < argc; ++i) words.push_back(ftprove::TextOf(argv[i]));
  return ftprove::cli::RunProgram(std::move(words), ftprove::cli::StandardConsole());
}
#else
int main(int argc, char** argv) {
  ftprove::cli::ExitCleanlyWithoutMemory();
  // libzip converts the time of every entry. Without TZ, each conversion looks at /etc/localtime.
  setenv("TZ", "UTC0", 1);
  ftprove::UseHugePagesForXml();
  return ftprove::cli::RunProgram({argv + 1, argv + argc}, ftprove::cli::StandardConsole());
}
#endif
