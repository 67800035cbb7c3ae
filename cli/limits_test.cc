// Files built to be slow or hungry, given to the real program under a cap on its memory and on its
// processor time. The caps only tell linear from quadratic: they measure nothing.
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

#include "sample/companions.h"
#include "sample/particles.h"
#include "sample/world.h"
#include "testing/scratch.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using sample::FileBytes;
using sample::Writer;
using testing::HasSubstr;

class Limits : public testing::Test {
 protected:
  int Run(const std::string& arguments, const char* jobs = "--jobs 2") const {
    const std::string command = absl::StrFormat(
        "cd '%s' && ulimit -v 524288 && ulimit -s 1024 && ulimit -t 60 && '%s' %s %s 2>&1",
        scratch_.Name(""), FTPROVE_PROGRAM, arguments, jobs);
    // NOLINTNEXTLINE(bugprone-command-processor): the shell sets the limits.
    const int status = std::system(command.c_str());  // NOLINT(concurrency-mt-unsafe)
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  // Checks the file in every output format, and inspects, dumps and compares it. Returns the
  // terminal report.
  std::string Exercise(const std::string& name, const FileBytes& file, int exit_code) const {
    scratch_.Write(name, file);
    EXPECT_EQ(Run("check " + name + " --json j --junit u --sarif s --html h --markdown m >out"),
              exit_code);
    EXPECT_THAT(Run("inspect " + name + " >/dev/null"), testing::AnyOf(0, 1));
    EXPECT_THAT(Run("dump " + name + " >/dev/null"), testing::AnyOf(0, 1));
    FileBytes other = file;
    other[other.size() / 2] ^= 1;
    scratch_.Write("other-" + name, other);
    EXPECT_THAT(Run("diff other-" + name + " " + name + " --json j --html h >/dev/null"),
                testing::AnyOf(0, 1, 3));
    return scratch_.Read("out");
  }

  Scratch scratch_;
};

TEST_F(Limits, ACountOf0xFFFFFFFFAllocatesNothing) {
  FileBytes file = sample::WriteWorld({}, 1).file;
  sample::Editor(pvs::kFormat, file).Set("instances.count", 0xFFFFFFFF);
  EXPECT_THAT(Exercise("a.pvs", file, 1), HasSubstr("4294967295 entries"));
}

TEST_F(Limits, MillionsOfEmptyLists) {
  Exercise("a.pvs", sample::WriteWorld({.dependencies = 5'000'000}, 1).file, 0);
  constexpr size_t kGroups = 2'000'000;
  Exercise("a.ppr",
           Writer()
               .Put(3)
               .Count(1)
               .Put<uint8_t>(1)
               .Put('A')
               .Put<uint16_t>(0)
               .Count(kGroups)
               .Raw(FileBytes(16 * kGroups))
               .bytes,
           0);
}

TEST_F(Limits, EveryRecordWrong) {
  FileBytes file =
      sample::WriteWorld({.transforms = 200'000, .lod_rows = 400'000, .instances = 200'000}, 1)
          .file;
  const pvs::Pvs world = pvs::ReadPvs(file).value();
  for (const Bytes table :
       {world.transforms.bytes(), world.lod_rows.bytes(), world.instances.bytes()}) {
    std::fill_n(file.begin() + (table.data() - file.data()), table.size(), 0xEE);
  }
  EXPECT_THAT(Exercise("a.pvs", file, 1), HasSubstr("200,000 findings"));
}

TEST_F(Limits, EveryInstanceClaimingAllTheRows) {
  FileBytes file = sample::WriteWorld({.lod_rows = 400'000, .instances = 400'000}, 1).file;
  const pvs::Pvs world = pvs::ReadPvs(file).value();
  for (uint32_t i = 0; i < world.instances.size(); ++i) {
    sample::RecordWriter(file, static_cast<size_t>(world.instances[i].bytes - file.data()))
        .Set(pvs::Instance::kFirstRow, i % 2 * world.lod_rows.size());
  }
  EXPECT_THAT(Exercise("a.pvs", file, 1), HasSubstr("pvs.instance.first-row"));
}

TEST_F(Limits, OneLongStringUsedByEveryRecord) {
  sample::Blob blob =
      sample::ParticleBlob(std::vector<sample::Effect>(50'000, {"x", "x", "x", "x", "x"}));
  blob.data.insert(blob.data.end() - 1, 8'000'000, 'x');
  EXPECT_THAT(Exercise("a.particlebin", sample::WriteBundle({blob}), 3),
              HasSubstr("50,000 findings"));
  EXPECT_EQ(Run("profile a.particlebin particles.route >/dev/null"), 0);
}

TEST_F(Limits, OneNameUsedByEveryLeaf) {
  const sample::Property leaf{std::string(255, 'x'), ppr::LeafType::kBoolean};
  const sample::PropertyFile file{
      "TimeOfDay_Brio", 3, std::vector<sample::PropertyGroup>(3, {"Sky", "", {200'000, leaf}})};
  EXPECT_THAT(Exercise("a.ppr", WriteProperties(file), 1), HasSubstr("ppr.globals-first"));
}

TEST_F(Limits, AFileThatIsTooLargeHidesNoOtherVerdict) {
  scratch_.WriteAll("game", TestInstall().files);
  fs::resize_file(scratch_.Write("game/media/Tracks/Brio/GeoChunk0.minizip", ""),
                  uint64_t{97} << 30);
  fs::resize_file(scratch_.Path("game") / kWorldFile, kMaxFileSize + 1);
  fs::resize_file(scratch_.Path("game") / kWaterFile, kMaxFileSize);
  EXPECT_EQ(Run("check game --skip '*.census.*' >out"), 3);
  EXPECT_THAT(scratch_.Read("out"), HasSubstr("the limit is 2 GiB"));
  EXPECT_THAT(scratch_.Read("out"), HasSubstr("Water.ppr: there is not enough memory"));
  EXPECT_THAT(scratch_.Read("out"), testing::Not(HasSubstr("plib.layout")));
}

TEST_F(Limits, FilesThatDoNotFitInMemoryTogether) {
  for (int number = 0; number < 12; ++number)
    fs::resize_file(scratch_.Write(absl::StrFormat("many/%d.ppr", number), ""), 64 << 20);
  EXPECT_EQ(Run("check many --only ppr.version --json - >out"), 1);
  EXPECT_THAT(scratch_.Read("out"), HasSubstr(R"("finding_count":12)"));
  EXPECT_EQ(Run("profile many groups.leaves.type >out"), 2);
  EXPECT_THAT(scratch_.Read("out"), HasSubstr("expected version 2 or 3"));
}

TEST_F(Limits, RunningOutOfMemoryEndsEveryCommandWithAMessage) {
  constexpr size_t kLeaves = 20'000'000;
  const FileBytes head = Writer()
                             .Put(3)
                             .Count(1)
                             .Put<uint8_t>(1)
                             .Put('A')
                             .Put<uint16_t>(0)
                             .Count(1)
                             .Raw(FileBytes(12))
                             .Count(kLeaves)
                             .bytes;
  fs::resize_file(scratch_.Write("game/media/a.ppr", head), head.size() + 9 * kLeaves);
  fs::resize_file(scratch_.Write("huge.ppr", ""), 1 << 30);
  std::string numbers = "[";
  for (int i = 0; i < 12'000'000; ++i) numbers += "[0],";
  scratch_.Write("a.json", numbers + "0]");
  scratch_.Write("a.toml", "a = [" + numbers + "0]]");
  for (const auto& [command, code] :
       std::initializer_list<std::pair<std::string, int>>{{"check game", 3},
                                                          {"record game -o r.json", 2},
                                                          {"inspect game/media/a.ppr", 2},
                                                          {"profile game groups.leaves.type", 2},
                                                          {"dump huge.ppr", 2},
                                                          {"diff a.json a.json", 2},
                                                          {"check game --baseline a.json", 2},
                                                          {"claims --claims a.toml", 2},
                                                          {"sample big --scale 20", 2}}) {
    EXPECT_EQ(Run(command + " >out", ""), code) << command;
    if (!command.starts_with("record")) {
      EXPECT_THAT(scratch_.Read("out"), HasSubstr("not enough memory")) << command;
    }
  }
}

TEST_F(Limits, ManyFindingsListedOutOfOrder) {
  scratch_.Write("a.pvs", sample::WriteWorld({.transforms = 100'000}, 1).file);
  scratch_.Write("a.toml",
                 "[[claim]]\nid = 'mine'\nconfidence = 'proven'\nstatement = 'So.'\n"
                 "field = 'transforms.position'\nequals = 1e30");
  EXPECT_EQ(Run("check a.pvs --claims a.toml --only mine --max-findings 1000000 >out"), 1);
  EXPECT_THAT(scratch_.Read("out"), HasSubstr("transforms[99999].position[2]"));
}

TEST_F(Limits, AManifestOfTinyElements) {
  std::string text = "<AssetManifest>";
  for (int i = 0; i < 7'000'000; ++i) text += "<a/>";
  text += "</AssetManifest>";
  TestInstall install;
  install.files[kManifestFile].assign(text.begin(), text.end());
  install.files[kBinZipFile] = sample::WriteZip({{"AssetManifest.xml", FileBytes(33 << 20)}});
  scratch_.WriteAll("game", install.files);
  EXPECT_EQ(Run("check game --only track.manifest.layout >out"), 3);
  EXPECT_THAT(scratch_.Read("out"), HasSubstr("AssetManifest.xml: it has too many elements"));
  EXPECT_THAT(scratch_.Read("out"), HasSubstr("the limit is 32 MiB"));
}

TEST_F(Limits, AClaimsFileThatNestsAsDeepAsItMay) {
  std::string key = "a";
  for (int i = 0; i < 999; ++i) key += ".a";
  for (const int levels : {4, 5, 6, 7, 120}) {
    std::string text = "[" + key + "]\n" + key + " = ";
    for (int i = 0; i < levels; ++i) text += "{ b = '''\n''', " + key + " = ";
    scratch_.Write("a.toml", text + "1" + std::string(levels, '}'));
    EXPECT_EQ(Run("claims --claims a.toml >out", ""), 2) << levels;
  }
}

}  // namespace
}  // namespace ftprove::test
