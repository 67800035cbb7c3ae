#include <absl/strings/str_format.h>

#include <fstream>

#include "bench/processes.h"
#include "files/load.h"
#include "sample/patch.h"
#include "sample/world.h"
#include "sample/world_records.h"
#include "testing/test_install.h"

namespace ftprove::bench {
namespace {

constexpr double kMiB = 1 << 20;

// A copy of a world in which every record that has a rule breaks one.
void WriteAllWrong(const fs::path& world, const fs::path& copy) {
  Buffer buffer = LoadFile(world).value();
  const pvs::Pvs pvs = pvs::ReadPvs(buffer.bytes()).value();
  const auto spoil = [&](const uint8_t* at) {
    buffer.writable()[static_cast<size_t>(at - buffer.bytes().data())] ^= 0x40;
  };
  for (const pvs::Bound record : pvs.bounds) spoil(record.at(pvs::Bound::kZero));
  for (const pvs::PgeoByte record : pvs.pgeo_bytes) spoil(record.bytes);
  for (const pvs::Cell record : pvs.cells) spoil(record.at(pvs::Cell::kPadding));
  for (const pvs::Transform record : pvs.transforms) spoil(record.at(pvs::Transform::kZero));
  for (const pvs::LodRow record : pvs.lod_rows) spoil(record.at(pvs::LodRow::kModel) + 3);
  for (const pvs::Instance record : pvs.instances) spoil(record.at(pvs::Instance::kMinusOne));
  for (const pvs::ModelBound& record : pvs.model_bounds) spoil(record.box.at(pvs::Box::kFlag));
  for (const pvs::TextureKey record : pvs.texture_keys)
    spoil(record.at(pvs::TextureKey::kDescriptor) + 3);
  std::ofstream(copy, std::ios::binary) << AsText(buffer.bytes());
}

class ProcessRows : Processes {
 public:
  using Processes::Processes;

  void AddInstall() {
    const std::string world = WorldOf(in_.install);
    Time({"xxhsum: the world", kY}, {"xxhsum", "-H3", world}, 21);
    Time({"check: the world", "xxhsum: the world", 2.5}, {in_.program, "check", world}, 21);
    Time({"check: the world, to JSON", "xxhsum: the world"},
         {in_.program, "check", world, "--json", "/dev/null"});
    WriteAllWrong(world, in_.scratch / "wrong.pvs");
    Time({"check: the world, every record wrong", "check: the world", 5},
         {in_.program, "check", in_.scratch / "wrong.pvs"});
    Time({"check: the world, with 20 user claims", "check: the world", 1.5},
         {in_.program, "check", world, "--claims", FTPROVE_BENCH_CLAIMS}, 21);
    Time({"profile: lod_rows.model", "check: the world", 3},
         {in_.program, "profile", world, "lod_rows.model"});
    AddDump(world);

    // Hashing all of a real install would take minutes, so the yardstick leaves out what no claim
    // needs.
    const fs::path list = in_.scratch / "files";
    std::ofstream names(list);
    double bytes = 0;
    const Listing listing = test::FindOnDisk({&in_.install, 1});
    for (const FoundFile& file : listing.files) {
      if (file.key.ends_with(".minizip")) continue;
      names << file.location.native() << '\0';
      bytes += static_cast<double>(fs::file_size(file.location));
    }
    Time({"xxhsum: the install", kY}, {"xargs", "-0", "-a", list, "xxhsum", "-H3"});
    const Command check = {in_.program, "check", in_.install};
    Time({"check: the install", "xxhsum: the install", 3}, check);
    Time({"check: the install, to JSON", "xxhsum: the install"},
         {in_.program, "check", in_.install, "--json", "/dev/null"});
    Time({"record: the install", "xxhsum: the install"},
         {in_.program, "record", in_.install, "-o", "/dev/null"}, 5);
    Memory({"memory of check: the install", "", 400}, check);
    suite_.Measure({"size of the install's checked files", "", 0, "MiB"},
                   [bytes] { return bytes / kMiB; });
    suite_.Measure({"bytes that check reads", "size of the install's checked files", 0, "MiB"},
                   [check, out = in_.scratch / "io"] {
                     Spawn({"sh", "-c", R"("$@" >/dev/null; sed -n 's/^rchar: //p' /proc/$$/io)",
                            "sh", check[0], check[1], check[2]},
                           out);
                     return NumberIn(out) / kMiB;
                   });
  }

  void AddLayouts() {
    const std::string world = WorldOf(in_.install);
    sample::FileBytes bytes = ReadFile(world);
    const std::string cut = Save("cut.pvs", {bytes.begin(), bytes.begin() + std::ssize(bytes) / 2});
    sample::PatchLayout(bytes);
    const std::string wider = Save("wider.pvs", bytes);
    const std::string layout = in_.scratch / "layout.toml";
    Spawn({in_.program, "layout", wider, "-o", layout});
    Time({"layout: a field in each instance", "xxhsum: the world", 150},
         {in_.program, "layout", wider, "--like", world});
    Time({"layout: half a world, up to the bound", "xxhsum: the world", 150},
         {in_.program, "layout", cut, "--like", world}, 3);
    Time({"check: the world, under a layout file", "check: the world", 4},
         {in_.program, "check", wider, "--layout", layout}, 21);
    Time({"diff: two worlds, of two layouts", "xxhsum: the world"},
         {in_.program, "diff", world, wider, "--layout", layout});
  }

  void AddSql() {
    const std::string world = WorldOf(in_.install);
    const auto query = [&](const std::string& what, double target, const std::string& sql) {
      Time({"query: " + what, "xxhsum: the world", target}, {in_.program, "query", world, sql});
    };
    query("one record", 0, "SELECT * FROM pvs_instances WHERE _index = 1000");
    query("a cross table of two instance fields", 20,
          "SELECT flags, parent_flag, count(*) FROM pvs_instances GROUP BY 1, 2");
    const std::string join =
        "FROM pvs_lod_rows r "
        "JOIN pvs_instances i ON i._file = r._file AND i._index = r.instance "
        "JOIN pvs_transforms t ON t._file = i._file AND t._index = i.transform";
    query("a join of LOD rows, instances and transforms", 55,
          "SELECT count(*), max(t.position_1) " + join);
    query("that join, by LOD profile group", 55,
          "SELECT t.[group], count(*) " + join + " GROUP BY 1");
    query("that join, by model", 55, "SELECT r.model, avg(t.position_1) " + join + " GROUP BY 1");
    Time({"query: every instance with its model's name, as CSV", "xxhsum: the world"},
         {in_.program, "query", in_.install, "SELECT * FROM instances", "--csv"}, 5);
    Time({"query: saving the install", "xxhsum: the install"},
         {in_.program, "query", in_.install, "--save", in_.scratch / "install.sqlite"}, 1);
    Command details = {in_.program, "check", in_.install, "--deep"};
    for (const char* of_archives :
         {"pgzp.*", "pgeo.*", "track.*pgeo*", "track.entry.*", "track.archive.*", "model.*",
          "track.model.*", "track.instance.*", "track.census.bounds"})
      details.insert(details.end(), {"--skip", of_archives});
    Time({"check: the install, with the details", "check: the install"}, details, 5);
    Memory({"memory of check: the install, with the details"}, details);
  }

  void AddPatchDay() {
    const std::string world = WorldOf(in_.install);
    const auto diff = [&](const std::string& what, const std::string& older,
                          const std::string& newer) {
      Time({"diff: two worlds, " + what, "xxhsum: the world", 40},
           {in_.program, "diff", older, newer});
    };
    sample::WorldRecords records(ReadFile(world));
    records.AddCopy(records.instances.back(), 0, {1, 2, 3});
    diff("one instance added", world, Save("added.pvs", records.Write()));
    for (sample::WorldRecords::Transform& each : records.transforms)
      each.bytes = records.transforms[0].bytes;
    sample::WorldRecords::Instance model = records.instances[0];
    for (sample::WorldRecords::Instance& each : records.instances)
      each = {each.id, model.bytes, model.transform, {}, model.models};
    const std::string equal = Save("equal.pvs", records.Write());
    records.instances.pop_back();
    diff("all instances equal", equal, Save("equal-2.pvs", records.Write()));
    diff("all records differ", world,
         Save("other.pvs", sample::WriteWorld(sample::WorldShape::AtScale(1), 99).file));

    // Each accept has a folder of its own, so that it writes its snapshot.
    const fs::path project = in_.scratch / "project";
    const Command accept = {"sh",
                            "-c",
                            R"(rm -rf "$1" && mkdir "$1" && cd "$1" && "$2" accept "$3")",
                            "sh",
                            project,
                            fs::absolute(in_.program),
                            fs::absolute(in_.install)};
    Spawn(accept);
    Time({"accept: the install", "xxhsum: the install", 30}, accept, 3);
    Memory({"memory of accept: the install"}, accept);
    suite_.Measure({"size of the snapshot", "", 80, "MB"}, [project] {
      uintmax_t bytes = 0;
      for (const fs::directory_entry& file : fs::directory_iterator(project / "snapshots"))
        bytes += file.file_size();
      return static_cast<double>(bytes) / 1e6;
    });
    Time({"check: the install, beside its snapshot", "xxhsum: the install"},
         {in_.program, "check", in_.install, "--baseline", project / "baseline.json"});
  }

  void AddSamples() {
    AddSample("tiny", "0", "", 0, 5);
    AddSample("1x", "1", "", 0, 3);
    if (in_.ten_times) AddSample("10x", "10", "1x", 12, 3);
  }

 private:
  static sample::FileBytes ReadFile(const fs::path& path) {
    const Buffer file = LoadFile(path).value();
    return {file.bytes().begin(), file.bytes().end()};
  }

  std::string Save(const std::string& name, Bytes contents) const {
    std::ofstream(in_.scratch / name, std::ios::binary) << AsText(contents);
    return in_.scratch / name;
  }

  void AddDump(const std::string& world) {
    const Command dump = {in_.program, "dump", world};
    const fs::path out = in_.scratch / "dump.jsonl";
    Spawn(dump, out);
    const double megabytes = static_cast<double>(fs::file_size(out)) / 1e6;
    fs::remove(out);
    // At least 1 MB for each Y.
    Time({absl::StrFormat("dump: the world, %.0f MB", megabytes), kY, megabytes}, dump);
    Memory({"memory of dump: the world"}, dump);
  }

  void AddSample(const std::string& size, const std::string& scale, const std::string& smaller,
                 double target, int repetitions) {
    const fs::path folder = WriteSample(in_, size, {"--scale", scale});
    const std::string report = in_.scratch / (size + ".json");
    const auto row = [&](const std::string& name) {
      return Row{name + ": sample " + size, smaller.empty() ? kY : name + ": sample " + smaller,
                 target};
    };
    Spawn({in_.program, "check", folder, "--json", report});
    const std::string world = WorldOf(folder);
    Time(row("check"), {in_.program, "check", folder}, repetitions);
    Memory({"memory of check: sample " + size,
            smaller.empty() ? "" : "memory of check: sample " + smaller, target},
           {in_.program, "check", folder});
    Time(row("record"), {in_.program, "record", folder, "-o", "/dev/null"}, repetitions);
    Time(row("diff"), {in_.program, "diff", report, report}, repetitions);
    Time(row("inspect"), {in_.program, "inspect", world}, repetitions);
    Time(row("dump"), {in_.program, "dump", world}, repetitions);
    const auto write = [program = in_.program, folder, scale, run = 0]() mutable {
      Spawn(
          {program, "sample", absl::StrFormat("%s-%d", folder.native(), run++), "--scale", scale});
    };
    suite_.Time(row("sample"), write, 1);
  }
};

}  // namespace

void AddProcessRows(const ProcessInputs& inputs, Suite& suite) {
  ProcessRows rows(inputs, suite);
  rows.AddInstall();
  rows.AddSql();
  rows.AddPatchDay();
  rows.AddLayouts();
  rows.AddSamples();
}

}  // namespace ftprove::bench
