// What holds for the readers of all binary formats alike.
#include <gmock/gmock.h>

#include "readers/core/finding_log.h"
#include "readers/core/path.h"
#include "readers/pvs/pvs.h"
#include "sample/editor.h"
#include "testing/small_files.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using sample::FileBytes;
using testing::HasSubstr;

absl::Status Strictly(const Format& format, Bytes file) {
  return FirstFinding(format, file, [&](Sink& sink) { format.check(file, sink, {}); });
}

FindingLog Collect(const Format& format, Bytes file, const ReadOptions& options = {}) {
  FindingLog log;
  format.check(file, log, options);
  log.NamePlaces(format, file, options);
  return log;
}

class EveryFormat : public testing::TestWithParam<SmallFile> {
 protected:
  const Format& format_ = *GetParam().format;
  const FileBytes& bytes_ = GetParam().bytes;
};

TEST_P(EveryFormat, AcceptsAValidFileWhoseSectionsCoverIt) {
  EXPECT_EQ(Strictly(format_, bytes_), absl::OkStatus());
  size_t end = 0;
  const FindingLog log = Collect(format_, bytes_);
  for (const Section& section : log.sections()) {
    EXPECT_EQ(section.offset, end) << section.name;
    end = section.offset + section.size;
  }
  EXPECT_EQ(end, bytes_.size());
}

TEST_P(EveryFormat, RefusesEveryCutAtAnOffsetInsideIt) {
  for (size_t size = 0; size < bytes_.size(); ++size) {
    const FileBytes cut(bytes_.data(), bytes_.data() + size);
    ASSERT_FALSE(Strictly(format_, cut).ok()) << size;
    const FindingLog log = Collect(format_, cut);
    ASSERT_FALSE(log.rules().empty()) << size;
    for (const RuleFindings& findings : log.rules())
      ASSERT_LT(findings.offsets.back(), std::max<size_t>(size, 1)) << size;
  }
}

TEST_P(EveryFormat, RefusesAByteTooMany) {
  FileBytes longer = bytes_;
  longer.push_back(0);
  EXPECT_FALSE(Strictly(format_, longer).ok());
  longer.resize(bytes_.size() + 4);
  EXPECT_TRUE(Collect(format_, longer).WhyNotWhole().has_value());
  EXPECT_EQ(Collect(format_, bytes_).WhyNotWhole(), std::nullopt);
}

TEST_P(EveryFormat, StopsAtEachCountOf0xFFFFFFFF) {
  struct Counts final : Observer {
    void Enter(const Scope& scope) override {
      if (scope.count.size == 4) places.push_back(scope.count.at);
    }
    std::vector<const uint8_t*> places;
  } counts;
  format_.observe(bytes_, counts, {});
  ASSERT_FALSE(counts.places.empty());
  for (const uint8_t* at : counts.places) {
    FileBytes file = bytes_;
    std::fill_n(file.begin() + (at - bytes_.data()), 4, 0xFF);
    const Stop stop = Collect(format_, file).stop().value_or(Stop{});
    EXPECT_EQ(stop.offset, static_cast<size_t>(at - bytes_.data()));
    EXPECT_THAT(stop.reason, HasSubstr("4294967295 entries"));
  }
}

TEST_P(EveryFormat, IsRefusedByTheOtherReaders) {
  for (const Format* other : BuiltIn().formats()) {
    if (other != &format_) {
      EXPECT_TRUE(Collect(*other, bytes_).stop().has_value()) << other->name;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryFormat, testing::ValuesIn(SmallFiles()), [](const auto& each) {
  std::string name = each.param.name;
  std::ranges::replace(name, '.', '_');
  return name;
});

TEST(Formats, StrictCallNamesTheRuleTheOffsetAndTheField) {
  FileBytes file = SmallFileNamed("textures.pvs");
  file[21] = 7;
  EXPECT_EQ(Strictly(pvs::kFormat, file),
            absl::DataLossError("pvs.header at 0x15: header.six: expected 6, found 7"));
}

TEST(Formats, AnUnknownVersionIsOnlyReadIfItIsAssumed) {
  struct Raised {
    const char* file;
    const char* field;
    AssumedVersion version;
    const char* option;
  };
  for (const Raised& each :
       {Raised{"world.pvs", "header.version", {0xA5, 0xA4}, "pvs:0xA5=0xA4"},
        Raised{"templates.plib", "header.version", {39, 38}, "plib:39=38"},
        Raised{"grass.plib", "header.version", {10, 9}, "plib:10=9"},
        Raised{"version3.ppr", "header.version", {4, 3}, "ppr:4=3"},
        Raised{"effects.particlebin", "blobs[0].major", {8, 7}, "particles:8.0=7.0"}}) {
    const Format& format = FormatOfFile(each.file);
    FileBytes file = SmallFileNamed(each.file);
    sample::Editor(format, file).Set(each.field, each.version.found);
    EXPECT_THAT(Collect(format, file).stop().value_or(Stop{}).reason,
                HasSubstr(std::string("--assume-version ") + each.option));
    const FindingLog assumed = Collect(format, file, {each.version});
    EXPECT_FALSE(assumed.stop().has_value()) << each.file;
    ASSERT_EQ(assumed.rules().size(), 1U);
    EXPECT_EQ(assumed.rules()[0].listed[0].path, each.field);
  }
}

TEST(Formats, AVersionThatIsFarOffGetsNoAdvice) {
  for (const char* name : {"world.pvs", "templates.plib", "version3.ppr"}) {
    for (const uint32_t version : {0U, 1000U, 0x6C6C6548U}) {
      FileBytes file = SmallFileNamed(name);
      sample::Editor(FormatOfFile(name), file).Set("header.version", version);
      EXPECT_THAT(Collect(FormatOfFile(name), file).stop().value_or(Stop{}).reason,
                  testing::AllOf(HasSubstr("expected version"), testing::Not(HasSubstr(";"))));
    }
  }
}

TEST(Formats, AFileOfAnotherFormatIsNamedAsThat) {
  const std::map<std::string, std::string> kinds = {
      {"world.pvs", "a .pvs file"},    {"templates.plib", "a .plib file"},
      {"grass.plib", "a .plib file"},  {"version2.ppr", "a .ppr file"},
      {"version3.ppr", "a .ppr file"}, {"effects.particlebin", "a Grub bundle"}};
  for (const auto& [name, kind] : kinds) {
    for (const auto& [wrong_name, wrong_kind] : kinds) {
      if (kind == wrong_kind) continue;
      EXPECT_THAT(
          Collect(FormatOfFile(wrong_name), SmallFileNamed(name)).stop().value_or(Stop{}).reason,
          testing::AllOf(HasSubstr("it starts like " + kind),
                         testing::Not(HasSubstr("--assume-version"))))
          << name << " as " << wrong_name;
    }
  }
}

TEST(FindingLog, CountsAllAndListsTheEarliest) {
  constexpr Rule kRule{"a.rule", Confidence::kProven, "", "", ""};
  FindingLog log(2);
  for (const size_t offset : {30, 10, 40, 20})
    log.Report(kRule, offset, [&] { return std::to_string(offset); });
  const RuleFindings& findings = log.rules().at(0);
  EXPECT_EQ(findings.count, 4U);
  ASSERT_EQ(findings.listed.size(), 2U);
  EXPECT_EQ(findings.listed[0].what, "10");
  EXPECT_EQ(findings.listed[1].what, "20");
}

TEST(FindingLog, ListsTheEarliestOfManyInAnyOrder) {
  constexpr Rule kRule{"a.rule", Confidence::kProven, "", "", ""};
  FindingLog log(3);
  for (size_t step = 0; step < 101; ++step)
    log.Report(kRule, (step * 37 + 50) % 101, [] { return std::string(); });
  std::vector<uint32_t> offsets;
  for (const Finding& finding : log.rules().at(0).listed) offsets.push_back(finding.offset);
  EXPECT_THAT(offsets, testing::ElementsAre(0, 1, 2));
}

TEST(FindingLog, CountsWhatEachRuleJudgedAndSkipped) {
  using Counts = std::pair<uint64_t, uint64_t>;
  FileBytes file = SmallFileNamed("world.pvs");
  const auto counts = [&](const Rule& rule) {
    const RuleCounts::Counted counted = Collect(pvs::kFormat, file).CountsOf(rule);
    return Counts(counted.judged, counted.skipped);
  };
  EXPECT_EQ(counts(pvs::rules::kHeader), Counts(1, 0));
  EXPECT_EQ(counts(pvs::rules::kTransformZero), Counts(20, 0));
  EXPECT_EQ(counts(pvs::rules::kLodProfileConstants), Counts(3, 0));
  EXPECT_EQ(counts(pvs::rules::kModelBoundFlag), Counts(9, 0));
  EXPECT_EQ(counts(pvs::rules::kLodRowOwner), Counts(41, 0));

  // One wrong start spoils the spans on both sides of it.
  const pvs::Pvs clean = pvs::ReadPvs(file).value();
  const uint64_t rows = clean.RowsOf(4).size() + clean.RowsOf(5).size();
  ASSERT_GT(rows, 0U);
  sample::Editor(pvs::kFormat, file).Set("instances[5].first_row", 42);
  EXPECT_EQ(counts(pvs::rules::kInstanceBandRows), Counts(19, 2));
  EXPECT_EQ(counts(pvs::rules::kLodRowOwner), Counts(41 - rows, rows));
}

TEST(FindingLog, DigestFollowsPathsAndNotOffsets) {
  const Format& format = pvs::kFormat;
  const auto digest = [&](const char* field, bool moved) {
    FileBytes file = SmallFileNamed("world.pvs");
    const sample::Editor edit(format, file);
    edit.Set(field, 1);
    if (moved) edit.Duplicate("bounds[0]");
    return Collect(format, file).rules().at(0).digest;
  };
  EXPECT_EQ(digest("transforms[3].zero", false), digest("transforms[3].zero", true));
  EXPECT_NE(digest("transforms[3].zero", false), digest("transforms[4].zero", false));
}

TEST(Text, EveryUnprintableByteIsFoundAtEveryPlace) {
  FileBytes text(120, ' ');
  for (const size_t size : {1, 15, 16, 31, 32, 33, 64, 70, 120}) {
    for (size_t at = 0; at < text.size(); ++at) {
      for (const uint8_t byte : FileBytes{0x00, 0x1F, 0x20, 0x7E, 0x7F, 0x80, 0xFF}) {
        text[at] = byte;
        ASSERT_EQ(IsPrintable(text.data(), size, text.data() + text.size()),
                  at >= size || byte == 0x20 || byte == 0x7E)
            << size << " " << at << " " << int{byte};
      }
      text[at] = ' ';
    }
  }
}

}  // namespace
}  // namespace ftprove::test
