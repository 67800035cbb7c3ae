#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/platform.h"

namespace ftprove::bench {

inline constexpr const char* kY = "Y";

// One line of the table.
struct Row {
  std::string name;
  std::string yardstick = {};  // The name of the row that it is a multiple of.
  double target = 0;           // The most that the multiple may be, or 0 for no target.
  std::string unit = "ms";
  double value = 0;
};

class Suite {
 public:
  // Times `work` with Google Benchmark. The row gets the median of the repetitions.
  void Time(Row row, std::function<void()> work, int repetitions = 11);
  // A row whose value is measured once, after the timings.
  void Measure(Row row, std::function<double()> measure);

  // Runs the rows that the benchmark filter selects, and drops the rest.
  std::vector<Row> Run();

 private:
  std::vector<Row> rows_;
  std::map<std::string, std::function<double()>> measures_;
};

// Adds what is timed inside this process, on files in memory.
void AddLibraryRows(const fs::path& install, Suite& suite);

struct ProcessInputs {
  fs::path program;
  fs::path install;
  fs::path archives;  // The install whose archives are timed.
  fs::path scratch;   // For samples and outputs.
  bool ten_times;
};

// Adds what is timed as a whole process.
void AddProcessRows(const ProcessInputs& inputs, Suite& suite);

// Adds what is timed on the GeoChunk archives, beside U.
void AddArchiveRows(const ProcessInputs& inputs, Suite& suite);

// The largest .pvs of an install.
fs::path WorldOf(const fs::path& install);

}  // namespace ftprove::bench
