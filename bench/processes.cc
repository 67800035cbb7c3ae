#include "bench/processes.h"

#include <absl/strings/str_join.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

namespace ftprove::bench {

void Spawn(Command command, const fs::path& output) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0644);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = 0;
  const bool ran = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ) == 0 &&
                   waitpid(child, &status, 0) == child;
  posix_spawn_file_actions_destroy(&actions);
  if (!ran || !WIFEXITED(status) || WEXITSTATUS(status) == 2 || WEXITSTATUS(status) > 3)
    throw std::runtime_error("this failed: " + absl::StrJoin(command, " "));
}

double NumberIn(const fs::path& file) {
  double number = 0;
  std::ifstream(file) >> number;
  return number;
}

fs::path WriteSample(const ProcessInputs& inputs, const std::string& name, const Command& options) {
  fs::path folder = inputs.scratch / name;
  Command command = {inputs.program, "sample", folder};
  command.insert(command.end(), options.begin(), options.end());
  if (!fs::exists(folder)) Spawn(command);
  return folder;
}

void Processes::Time(Row row, const Command& command, int repetitions) {
  suite_.Time(std::move(row), [command] { Spawn(command); }, repetitions);
}

// Through GNU time, because a child of this process would be charged with this one's memory.
void Processes::Memory(Row row, Command command) {
  const fs::path out = in_.scratch / "memory";
  command.insert(command.begin(), {"time", "-q", "-f", "%M", "-o", out});
  row.unit = "MiB";
  suite_.Measure(std::move(row), [command, out] {
    Spawn(command);
    return NumberIn(out) / 1024;
  });
}

}  // namespace ftprove::bench
