// What the fuzzing scripts need besides the targets. A corpus has a folder for each target.
#include <fstream>
#include <iostream>
#include <set>

#include "fuzz/targets.h"
#include "readers/companions/asset_manifest.h"
#include "readers/companions/chunk_index.h"
#include "readers/pgzp/directory.h"
#include "testing/scratch.h"

namespace ftprove::fuzz {
namespace {

void WriteSeeds(const fs::path& corpus) {
  for (const Target& target : AllTargets()) {
    fs::create_directories(corpus / target.name);
    for (int number = 0; const sample::FileBytes& seed : target.seeds()) {
      std::ofstream(corpus / target.name / absl::StrFormat("seed-%d", number++), std::ios::binary)
          << AsText(seed);
    }
  }
}

// Returns whether the corpus makes every rule of every reader fire.
bool CountFiredRules(const fs::path& corpus) {
  std::set<const Rule*> rules(companions::rules::kAll.begin(), companions::rules::kAll.end());
  rules.insert(pgzp::rules::kOfDirectory.begin(), pgzp::rules::kOfDirectory.end());
  FindingLog log(0);
  for (const Target& target : AllTargets()) {
    if (target.format != nullptr)
      rules.insert(target.format->rules.begin(), target.format->rules.end());
    for (const fs::directory_entry& entry : fs::directory_iterator(corpus / target.name)) {
      const std::string text = test::ReadWhole(entry.path());
      sample::FileBytes file(text.begin(), text.end());
      if (target.format != nullptr) target.format->check(file, log, {});
      if (target.run == FuzzPgzp) pgzp::CollectDirectory(file, file.size(), log);
      if (target.run == FuzzChunkIndex) companions::CollectContentsList(file, log);
      if (target.run == FuzzAssetManifest)
        CollectAssetManifest(file, companions::ManifestKind::kLoose, log);
    }
  }
  std::cout << log.rules().size() << " of " << rules.size() << " reader rules fire.\n";
  for (const RuleFindings& fired : log.rules()) rules.erase(fired.rule);
  for (const Rule* rule : rules) std::cout << "never fires: " << rule->id << '\n';
  return rules.empty();
}

}  // namespace
}  // namespace ftprove::fuzz

int main(int argc, char** argv) try {
  const std::string_view command = argc == 3 ? argv[1] : "";
  if (command == "rules") return ftprove::fuzz::CountFiredRules(argv[2]) ? 0 : 1;
  if (command != "seeds") throw std::invalid_argument("usage: fuzz_kit seeds|rules CORPUS");
  ftprove::fuzz::WriteSeeds(argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
