#pragma once

#include "bench/suite.h"

// Runs ftprove and its yardsticks as whole processes.
namespace ftprove::bench {

using Command = std::vector<std::string>;

// Throws unless the command did its work, which any exit code of ftprove but 2 means.
void Spawn(Command command, const fs::path& output = "/dev/null");

double NumberIn(const fs::path& file);

// The folder of a sample in the scratch folder. It is written if it is not there yet.
fs::path WriteSample(const ProcessInputs& inputs, const std::string& name, const Command& options);

// The base of a class that adds rows.
class Processes {
 public:
  Processes(ProcessInputs inputs, Suite& suite) : in_(std::move(inputs)), suite_(suite) {}

 protected:
  void Time(Row row, const Command& command, int repetitions = 11);
  void Memory(Row row, Command command);

  ProcessInputs in_;
  Suite& suite_;
};

}  // namespace ftprove::bench
