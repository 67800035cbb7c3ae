#include <benchmark/benchmark.h>

#include "base/digest.h"
#include "bench/suite.h"
#include "files/load.h"
#include "reports/report.h"
#include "testing/plain_loops.h"
#include "testing/test_install.h"

namespace ftprove::bench {
namespace {

struct Loaded {
  std::vector<Buffer> buffers;
  std::vector<MemoryFile> files;
  Bytes world;
};

// Of the archives only a track's own zip, since the others can be huge.
std::shared_ptr<const Loaded> LoadInstall(const fs::path& install) {
  auto loaded = std::make_shared<Loaded>();
  const fs::path world = WorldOf(install);
  const Listing listing = test::FindOnDisk({&install, 1});
  for (const FoundFile& file : listing.files) {
    if (file.key.ends_with(".minizip")) continue;
    if (file.key.ends_with(".zip") &&
        !(file.key.starts_with("media/tracks/") && file.key.ends_with("/bin.zip")))
      continue;
    loaded->files.push_back(
        {file.path, loaded->buffers.emplace_back(LoadFile(file.location).value()).bytes()});
    if (file.location == world) loaded->world = loaded->files.back().contents;
  }
  return loaded;
}

template <class Read>
void AddReader(const std::shared_ptr<const Loaded>& loaded, std::string_view extension,
               double target, Read read, Suite& suite) {
  std::vector<Bytes> files;
  for (const MemoryFile& file : loaded->files) {
    if (EndsWithIgnoringCase(file.path, extension)) files.push_back(file.contents);
  }
  suite.Time({absl::StrFormat("strict read: all %s", extension), kY, target},
             [loaded, files, read] {
               for (const Bytes file : files) benchmark::DoNotOptimize(read(file).value());
             });
}

void AddHotLoops(const std::shared_ptr<const Loaded>& loaded, Suite& suite) {
  struct State {
    pvs::Pvs world;
    Sink sink = {};
    Buffer out = Buffer(std::max(world.transforms.size() * sizeof(pvs::DecodedTransform),
                                 world.lod_rows.bytes().size()));
    std::span<pvs::DecodedTransform> transforms = {
        reinterpret_cast<pvs::DecodedTransform*>(out.writable().data()), world.transforms.size()};
    std::span<uint32_t> models = {reinterpret_cast<uint32_t*>(out.writable().data()),
                                  world.lod_rows.size()};
    Buffer second_out = Buffer(models.size_bytes());
    std::span<uint32_t> instances = {reinterpret_cast<uint32_t*>(second_out.writable().data()),
                                     models.size()};
    pvs::RowSpans spans = pvs::AvailableHotLoops().front().check_instances(world, sink);
    std::vector<test::Breach> breaches = {};
  };
  const auto s = std::make_shared<State>(State{pvs::ReadPvs(loaded->world).value()});
  const auto add_table = [&](const std::string& table, Bytes bytes, const auto& vector_loop,
                             const auto& plain_loop) {
    const std::string copy = table + ": memcpy";
    suite.Time({copy, kY}, [s, loaded, bytes] {
      std::memcpy(s->out.writable().data(), bytes.data(), bytes.size());
      benchmark::ClobberMemory();
    });
    double target = 2;  // For the set that the reader picks.
    for (const pvs::HotLoops& loops : pvs::AvailableHotLoops()) {
      suite.Time(
          {table + ": check and decode, " + loops.instruction_set, copy, std::exchange(target, 0)},
          [vector_loop, &loops] { vector_loop(loops); });
    }
    suite.Time({table + ": check and decode, plain loop", copy}, plain_loop);
  };
  add_table(
      "transforms", s->world.transforms.bytes(),
      [s](const pvs::HotLoops& loops) { loops.check_transforms(s->world, s->sink, s->transforms); },
      [s] { test::PlainTransforms(s->world, s->breaches, s->transforms); });
  add_table(
      "LOD rows", s->world.lod_rows.bytes(),
      [s](const pvs::HotLoops& loops) {
        loops.check_lod_rows(s->world, s->spans, s->sink, s->models, s->instances);
      },
      [s] { test::PlainLodRows(s->world, s->breaches, s->models, s->instances); });
}

void AddClaimsAndReports(const std::shared_ptr<const Loaded>& loaded, Suite& suite) {
  const auto run = [loaded](const std::string& glob, bool digests) {
    RunOptions options;
    options.selection.only = {glob};
    options.expected = &ReferenceBuild();
    options.digests = digests;
    return RunClaims(BuiltIn(), ListingOf(loaded->files, true), options).value();
  };
  for (const char* glob : {"pvs.*", "track.c*", "track.m*", "plib.*", "ppr.*", "particles.*"}) {
    suite.Time(
        {absl::StrFormat("claims with their readers: %s", glob), kY},
        [run, glob] { benchmark::DoNotOptimize(run(glob, false)); }, 5);
  }
  const auto report = std::make_shared<const Report>(Report{run("*", true)});
  const auto add_format = [&](std::string_view name, auto render) {
    suite.Time(
        {absl::StrFormat("report: %s", name), kY},
        [report, render] { benchmark::DoNotOptimize(render(*report)); }, 5);
  };
  add_format("terminal", [](const Report& each) { return RenderTerminal(each); });
  add_format("JSON", RenderJson);
  add_format("JUnit", RenderJUnit);
  add_format("SARIF", RenderSarif);
  add_format("Markdown", RenderMarkdown);
  add_format("HTML", RenderHtml);
}

}  // namespace

void AddLibraryRows(const fs::path& install, Suite& suite) {
  const std::shared_ptr<const Loaded> loaded = LoadInstall(install);
  suite.Time({kY}, [loaded] { benchmark::DoNotOptimize(Digest(loaded->world)); }, 21);
  suite.Time(
      {"strict read: the world .pvs", kY, 1.15},
      [loaded] { benchmark::DoNotOptimize(pvs::ReadPvs(loaded->world).value()); }, 21);
  AddReader(loaded, ".plib", 2.5, plib::ReadPlib, suite);
  AddReader(loaded, ".ppr", 0.6, ppr::ReadPpr, suite);
  AddReader(loaded, ".particlebin", 0.08, particles::ReadParticles, suite);
  AddHotLoops(loaded, suite);
  AddClaimsAndReports(loaded, suite);
}

}  // namespace ftprove::bench
