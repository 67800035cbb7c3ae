#include "bench/suite.h"

#include <benchmark/benchmark.h>

#include <iostream>
#include <regex>

#include "invariants/claims/pvs/pvs_type.h"
#include "testing/test_install.h"

namespace ftprove::bench {
namespace {

class Collector final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration)
        times[run.run_name.function_name].push_back(run.GetAdjustedRealTime());
    }
    std::cerr << '.';
  }

  std::map<std::string, std::vector<double>> times;
};

}  // namespace

void Suite::Time(Row row, std::function<void()> work, int repetitions) {
  const auto run = [work = std::move(work)](benchmark::State& state) {
    work();  // Untimed, since other rows have had the caches and the free memory in between.
    while (state.KeepRunning()) work();
  };
  benchmark::RegisterBenchmark(row.name.c_str(), run)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime()
      ->MinTime(0.04)
      ->Repetitions(repetitions);
  rows_.push_back(std::move(row));
}

void Suite::Measure(Row row, std::function<double()> measure) {
  measures_[row.name] = std::move(measure);
  rows_.push_back(std::move(row));
}

std::vector<Row> Suite::Run() {
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector);
  std::cerr << '\n';
  const std::regex filter(benchmark::GetBenchmarkFilter());
  std::vector<Row> done;
  for (Row& row : rows_) {
    if (std::vector<double>& times = collector.times[row.name]; !times.empty()) {
      std::ranges::sort(times);
      row.value = times[times.size() / 2];
    } else if (measures_.contains(row.name) && std::regex_search(row.name, filter)) {
      row.value = measures_[row.name]();
    } else {
      continue;
    }
    done.push_back(row);
  }
  return done;
}

fs::path WorldOf(const fs::path& install) {
  std::vector<FoundFile> files = test::FindOnDisk({&install, 1}).files;
  std::erase_if(files,
                [](const FoundFile& file) { return BuiltIn().TypeOfFile(file.key) != &kPvsType; });
  if (files.empty()) throw std::runtime_error(TextOf(install) + " has no .pvs file");
  return std::ranges::max(files, {}, &FoundFile::Size).location;
}

}  // namespace ftprove::bench
