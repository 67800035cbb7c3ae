#include "base/digest.h"
#include "fuzz/targets.h"
#include "testing/queries.h"
#include "testing/small_files.h"

namespace ftprove::fuzz {

void FuzzSqlTables(Bytes input) {
  // The input is of the format whose reader gets furthest in it.
  const Format* format = nullptr;
  std::vector<std::string_view> sections;
  for (const Format* each : BuiltIn().formats()) {
    FindingLog log(0);
    each->check(input, log, {});
    if (format != nullptr && log.sections().size() < sections.size()) continue;
    format = each;
    sections.clear();
    for (const Section& section : log.sections()) {
      if (section.name != kSurplusSection && section.name != kUndescribedSection)
        sections.push_back(section.name);
    }
    sections.push_back(log.stop() ? log.stop()->section : "header");
  }
  const uint64_t choice = Digest(input);
  const MemoryFile file{"input" + std::string(format->extension), input};
  // The last is where reading stopped.
  for (const std::string_view section : {sections.back(), sections[choice % sections.size()]}) {
    const std::string difference = test::DifferenceFromDump(file, section, choice >> 8);
    Require(difference.empty(), ("the tables have what a dump has; " + difference).c_str());
  }
}

Seeds SqlTableSeeds() {
  Seeds seeds;
  for (test::SmallFile& file : test::SmallFiles()) {
    if (file.format != &grub::kFormat) seeds.push_back(std::move(file.bytes));
  }
  return seeds;
}

}  // namespace ftprove::fuzz
