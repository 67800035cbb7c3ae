// Runs the benchmarks and prints one table. scripts/bench is the way to call it.
#include <absl/strings/str_format.h>
#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "base/xml_memory.h"
#include "bench/processes.h"
#include "cli/output_guard.h"
#include "cli/outputs.h"

namespace ftprove::bench {
namespace {

using Json = nlohmann::ordered_json;

// Only multiples compare between runs, since the machine's speed differs.
Json Results(const std::vector<Row>& rows) {
  Json results = Json::object();
  for (const Row& row : rows) {
    Json& result = results[row.name] = {{"value", row.value}, {"unit", row.unit}};
    const auto yardstick = std::ranges::find(rows, row.yardstick, &Row::name);
    if (yardstick == rows.end()) continue;
    result["yardstick"] = row.yardstick;
    result["ratio"] = row.value / yardstick->value;
  }
  return results;
}

// Returns whether any ratio is worse than the saved one by more than `slack`.
bool PrintTable(const std::vector<Row>& rows, const Json& results, const Json& saved,
                double slack) {
  bool slower = false;
  std::cout << absl::StrFormat(
      "| Work | Measured | Ratio | Of | Target |%s\n|---|--:|--:|---|---|%s\n",
      saved.empty() ? "" : " Since saved |", saved.empty() ? "" : "---|");
  for (const Row& row : rows) {
    const double ratio = results[row.name].value("ratio", 0.0);
    const double judged = row.yardstick.empty() ? row.value : ratio;
    const std::string target =
        row.target > 0 && judged > 0
            ? absl::StrFormat("%.4g, %s", row.target, judged <= row.target ? "met" : "MISSED")
            : "";
    std::cout << absl::StrFormat(
        "| %-40s | %9.3f %-3s | %7s | %-24s | %-12s |", row.name, row.value, row.unit,
        ratio > 0 ? absl::StrFormat("%.3f", ratio) : "", row.yardstick, target);
    const double before = saved.value(row.name, Json::object()).value("ratio", 0.0);
    if (before > 0 && ratio > 0) {
      const bool worse = ratio > before * (1 + slack / 100);
      std::cout << absl::StrFormat(" %+.0f%%%s |", 100 * (ratio / before - 1),
                                   worse ? ", SLOWER" : "");
      slower |= worse && row.target > 0;
    }
    std::cout << '\n';
  }
  return slower;
}

int Main(int argc, char** argv) {
  CLI::App app("Times ftprove against yardsticks that are measured in the same run.",
               "scripts/bench");
  ProcessInputs inputs{};
  std::string filter = ".";
  std::string save;
  std::string compare;
  double slack = 25;
  bool library_only = false;
  bool quick = false;
  app.add_option("--program", inputs.program)->required()->group("");
  app.add_option("--scratch", inputs.scratch)->required()->group("");
  app.add_option("INSTALL", inputs.install, "The install to time (default: a full-size sample)");
  app.add_option("--archives", inputs.archives,
                 "The install whose archives to time (default: a sample with 1 GB in them)");
  app.add_option("--filter", filter, "Run only the rows that match this regular expression");
  app.add_option("--save", save, "Save the results as JSON");
  app.add_option("--compare", compare,
                 "Compare with saved results; exit 1 if a row with a target got slower")
      ->check(CLI::ExistingFile);
  app.add_option("--slack", slack, "How many percent slower is still the same")
      ->capture_default_str();
  app.add_flag("--quick", quick, "Leave out the samples of ten times the size");
  app.add_flag("--library", library_only, "Leave out whole processes");
  CLI11_PARSE(app, argc, argv);
  inputs.ten_times = !quick;
  if (inputs.install.empty()) inputs.install = WriteSample(inputs, "1x", {"--scale", "1"});
  if (inputs.archives.empty() && !library_only)
    inputs.archives = WriteSample(inputs, "1GB", {"--scale", "0.1", "--gigabytes", "1"});
  if (!save.empty()) cli::RequireOutsideInstalls(save, std::array{inputs.install, inputs.archives});
  const Json saved = compare.empty() ? Json::object() : Json::parse(std::ifstream(compare));

  // Interleaving spreads a noisy neighbour over all rows and their yardsticks alike.
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::array<char*, 2> words = {argv[0], interleave.data()};
  int count = words.size();
  benchmark::Initialize(&count, words.data());
  benchmark::SetBenchmarkFilter("^Y($|/)|" + filter);
  UseHugePagesForXml();
  Suite suite;
  AddLibraryRows(inputs.install, suite);
  if (!library_only) {
    AddProcessRows(inputs, suite);
    AddArchiveRows(inputs, suite);
  }
  const std::vector<Row> rows = suite.Run();
  const Json results = Results(rows);
  if (!save.empty()) cli::WriteOutput(save, results.dump(1) + "\n", cli::StandardConsole());
  return PrintTable(rows, results, saved, slack) ? 1 : 0;
}

}  // namespace
}  // namespace ftprove::bench

int main(int argc, char** argv) {
  try {
    return ftprove::bench::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 2;
  }
}
