#include "fuzz/targets.h"

#include <gtest/gtest.h>

#include <set>

#include "fuzz/mutator.h"
#include "readers/core/finding_log.h"
#include "testing/scratch.h"

namespace ftprove::fuzz {
namespace {

const fs::path kFolder = FTPROVE_SOURCE_DIR "/fuzz";

TEST(FuzzTargets, PassOnTheirSeedsAndOnNothing) {
  for (const Target& target : AllTargets()) {
    SCOPED_TRACE(target.name);
    EXPECT_TRUE(fs::exists(kFolder / "dictionaries" / (std::string(target.name) + ".dict")));
    const Seeds seeds = target.seeds();
    EXPECT_FALSE(seeds.empty());
    for (const sample::FileBytes& seed : seeds) EXPECT_NO_THROW(target.run(seed));
    EXPECT_NO_THROW(target.run({}));
  }
}

// Each file in regressions/TARGET/ once made that target fail.
TEST(FuzzTargets, PassOnEveryInputThatOnceFoundABug) {
  for (const fs::directory_entry& folder : fs::directory_iterator(kFolder / "regressions")) {
    for (const fs::directory_entry& input : fs::directory_iterator(folder)) {
      EXPECT_NO_THROW(
          TargetNamed(TextOf(folder.path().filename())).run(AsBytes(test::ReadWhole(input))))
          << input;
    }
  }
}

TEST(Mutator, KeepsCountsAndLinksInStep) {
  for (const char* name : {"pvs", "particles"}) {
    const Target& target = TargetNamed(name);
    const sample::FileBytes seed = target.seeds().front();
    sample::Random random(1);
    for (int round = 0; round < 300; ++round) {
      sample::FileBytes file = seed;
      MutateShape(*target.format, file, random);
      ASSERT_NE(file, seed);
      FindingLog log;
      target.format->check(file, log, {});
      // An index may be left pointing at an entry that went.
      for (const RuleFindings& findings : log.rules()) {
        EXPECT_TRUE(findings.rule->id.ends_with("-range") ||
                    findings.rule->id == "pvs.clip-record.file")
            << findings.rule->id;
      }
    }
  }
}

TEST(Mutator, KeepsTheContainerOfAModelSound) {
  const sample::FileBytes seed = TargetNamed("model").seeds()[1];
  const Format& format = *TargetNamed("model").format;
  sample::Random random(1);
  std::set<std::string_view> broken;
  int accepted = 0;
  for (int round = 0; round < 1000; ++round) {
    sample::FileBytes file = seed;
    MutateShape(format, file, random);
    FindingLog log;
    format.check(file, log, {});
    accepted += log.rules().empty() && file != seed ? 1 : 0;
    for (const RuleFindings& findings : log.rules()) broken.insert(findings.rule->id);
  }
  EXPECT_FALSE(broken.contains("model.container"));
  EXPECT_GT(broken.size(), 10U);
  EXPECT_GT(accepted, 200);
}

}  // namespace
}  // namespace ftprove::fuzz
