#include <gmock/gmock.h>

#include <atomic>

#include "base/buffer.h"
#include "base/digest.h"
#include "base/earliest.h"
#include "base/matching.h"
#include "base/safe_text.h"
#include "base/shell.h"
#include "base/word_set.h"
#include "base/workers.h"

namespace ftprove {
namespace {

TEST(Digest, IsXxh3) { EXPECT_EQ(Digest({}), 0x2D06800538D394C2U); }

TEST(SafeText, SpellsOutWhatCouldDoHarm) {
  const std::string safe = SafeText("地\x1B[2J\xFF\xC2\x9B\xE2\x80\xA8\n<b>");
  EXPECT_EQ(safe, R"(地\x1B[2J\xFF\u009B\u2028\x0A<b>)");
  EXPECT_EQ(SafeText(safe), safe);
}

TEST(Glob, MatchesTheWholeText) {
  EXPECT_TRUE(MatchesGlob("pvs.*.ra?ge*", "pvs.a.b.range"));
  EXPECT_FALSE(MatchesGlob("pvs.*.range", "pvs.a.ranges"));
}

TEST(Earliest, KeepsTheLowestAndCountsAll) {
  Earliest<int> earliest(3);
  for (int step = 0; step < 101; ++step) earliest.Add((step * 37 + 50) % 101);
  EXPECT_EQ(earliest.count(), 101U);
  EXPECT_THAT(std::move(earliest).Sorted(), testing::ElementsAre(0, 1, 2));
}

TEST(WordSet, CountsASharedWordOnceInAMerge) {
  WordSet a;
  WordSet b;
  for (const uint64_t word : {1, 2, 500}) a.Insert(word);
  for (const uint64_t word : {2, 3, 9000}) b.Insert(word);
  a.Merge(b);
  EXPECT_EQ(a.size(), 5U);
  EXPECT_TRUE(a.Contains(9000));
}

TEST(Buffer, KeepsItsMemoryForWhatFits) {
  Buffer buffer(100);
  const uint8_t* first = buffer.bytes().data();
  buffer.Resize(10);
  buffer.Resize(100);
  EXPECT_EQ(buffer.bytes().data(), first);
  buffer.Resize(101);
  EXPECT_EQ(buffer.bytes().size(), 101U);
}

TEST(Shell, GetsAPathAsOneHarmlessWordOrNotAtAll) {
  EXPECT_EQ(PathForShell("a/b-1.x", Shell::kPosix), "a/b-1.x");
  EXPECT_EQ(PathForShell("-rf", Shell::kPosix), "./-rf");
  EXPECT_EQ(PathForShell("$(id) `id` ~*", Shell::kPosix), "'$(id) `id` ~*'");
  EXPECT_EQ(PathForShell("it's", Shell::kPosix), R"('it'\''s')");
  EXPECT_EQ(PathForShell("a\nb", Shell::kPosix), std::nullopt);
  EXPECT_EQ(PathForShell(R"(C:\A & B\)", Shell::kWindows), R"("C:\A & B\.")");
  for (const char* path : {"%PATH%", "$(id)", "a`b", "a”b"})
    EXPECT_EQ(PathForShell(path, Shell::kWindows), std::nullopt) << path;
}

TEST(Workers, RunEveryTaskOfNestedLoopsOnce) {
  for (const unsigned jobs : {1, 2, 7}) {
    Workers workers(jobs);
    std::vector<int> runs(size_t{30} * 30);
    workers.ForEach(30, [&](size_t outer) {
      workers.ForEach(30, [&](size_t inner) { ++runs[outer * 30 + inner]; });
    });
    EXPECT_THAT(runs, testing::Each(1)) << jobs;
  }
}

TEST(Workers, HandAnExceptionToTheCallerAndStayUsable) {
  Workers workers(3);
  const auto inner = [](size_t index) {
    if (index == 5) throw std::bad_alloc();
  };
  EXPECT_THROW(workers.ForEach(9, [&](size_t /*index*/) { workers.ForEach(9, inner); }),
               std::bad_alloc);
  std::atomic<size_t> sum = 0;
  workers.ForEach(4, [&](size_t index) { sum += index; });
  EXPECT_EQ(sum, 6U);
}

}  // namespace
}  // namespace ftprove
