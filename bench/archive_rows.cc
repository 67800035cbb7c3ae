#include <benchmark/benchmark.h>
#include <lz4.h>

#include "bench/processes.h"
#include "cli/failure.h"
#include "files/load.h"
#include "readers/companions/chunk_index.h"
#include "readers/pgeo/pgeo.h"
#include "readers/pgzp/directory.h"
#include "testing/test_install.h"

namespace ftprove::bench {
namespace {

using cli::Require;

// The .pgeo entries of an install's archive 0. It unpacks them with liblz4 itself, so that a slow
// reader cannot make its own yardstick slow.
class PlacementEntries {
 public:
  explicit PlacementEntries(const fs::path& install) {
    const Listing listing = test::FindOnDisk({&install, 1});
    const auto open = [&](std::string_view name) {
      const auto file = std::ranges::find_if(
          listing.files, [&](const FoundFile& each) { return each.key.ends_with(name); });
      if (file == listing.files.end())
        throw std::runtime_error(TextOf(install) + " has no " + std::string(name));
      return file->Open().value();
    };
    archive_ = open("geochunk0.minizip");
    Read(0, pgzp::Header::kSize);
    Read(0, pgzp::HeadSize(packed_.bytes(), archive_->size()));
    const pgzp::Directory directory =
        pgzp::ReadDirectory(packed_.bytes(), archive_->size()).value();
    Buffer words;
    Require(LoadInto(*open("chunkmap0.dat"), words));
    FindingLog log;
    const companions::ChunkMap map = companions::CollectChunkMap(words.bytes(), log);
    for (uint32_t entry = 0; entry < std::min(map.size(), directory.entry_count()); ++entry) {
      if (companions::TypeOf(map[entry].value()) == companions::kPlacementsType)
        entries_.push_back(directory.Locate(entry).value());
    }
  }

  template <class Visit>
  void ForEach(Visit visit) {
    for (const pgzp::Entry& entry : entries_) {
      Read(entry.start, entry.packed_size);
      visit(entry.method == pgzp::kStored ? packed_.bytes() : Unpacked(entry));
    }
  }

 private:
  void Read(uint64_t start, uint64_t size) {
    packed_.Resize(size);
    Require(archive_->ReadAt(start, packed_.writable()));
  }

  Bytes Unpacked(const pgzp::Entry& entry) {
    unpacked_.Resize(entry.size);
    const int size =
        LZ4_decompress_safe(reinterpret_cast<const char*>(packed_.bytes().data()),
                            reinterpret_cast<char*>(unpacked_.writable().data()),
                            static_cast<int>(entry.packed_size), static_cast<int>(entry.size));
    if (std::cmp_not_equal(size, entry.size))
      throw std::runtime_error("a .pgeo entry is no LZ4 block");
    return unpacked_.bytes();
  }

  std::unique_ptr<ByteSource> archive_;
  std::vector<pgzp::Entry> entries_;
  Buffer packed_;
  Buffer unpacked_;
};

class ArchiveRows : Processes {
 public:
  using Processes::Processes;

  void AddSpeed(const fs::path& install, const std::string& size, int repetitions) {
    const std::string unit = "U" + size;
    const auto entries = std::make_shared<PlacementEntries>(install);
    suite_.Time(
        {unit, kY},
        [entries] { entries->ForEach([](Bytes file) { benchmark::DoNotOptimize(file); }); },
        repetitions);
    suite_.Time(
        {"unpack and strict read: all .pgeo" + size, unit},
        [entries] {
          entries->ForEach([](Bytes file) { benchmark::DoNotOptimize(pgeo::ReadPgeo(file)); });
        },
        repetitions);
    const auto check = [&](const char* jobs) {
      return Command{in_.program, "check",  install,        "--deep", "--only",
                     "pgeo.*",    "--only", "track.*pgeo*", "--jobs", jobs};
    };
    const std::string one_thread = ".pgeo claims: one thread" + size;
    Time({one_thread, unit, 1.5}, check("1"), repetitions);
    Time({".pgeo claims: two threads" + size, one_thread, 1 / 1.6}, check("2"), repetitions);
    Time({"check --deep: every claim" + size, unit}, {in_.program, "check", install, "--deep"},
         repetitions);
  }

  void AddCommands(const fs::path& install) {
    Time({"profile: a field of all .pgeo", "U"},
         {in_.program, "profile", install, "list_b.records.frame"}, 3);
    Time({"query: a field of all .pgeo", "U"},
         {in_.program, "query", install, "SELECT max(frame) FROM pgeo_list_b_records"}, 3);
    Time({"query: all placements", "U"},
         {in_.program, "query", install, "SELECT max(y) FROM placements"}, 1);
  }

  void AddSizes(const fs::path& install, const std::string& size) {
    const fs::path report = in_.scratch / "deep.json";
    const Command check = {in_.program, "check", install, "--deep", "--json", report};
    Memory({"memory of check --deep" + size, "", 300}, check);
    suite_.Measure({"report of check --deep" + size, "", 2, "MB"}, [check, report] {
      Spawn(check);
      return static_cast<double>(fs::file_size(report)) / 1e6;
    });
  }
};

}  // namespace

void AddArchiveRows(const ProcessInputs& inputs, Suite& suite) {
  ArchiveRows rows(inputs, suite);
  rows.AddSpeed(inputs.archives, "", 15);
  rows.AddCommands(inputs.archives);
  rows.AddSizes(inputs.archives, "");
  if (!inputs.ten_times) return;
  // It has 600,000 entries.
  const fs::path large = WriteSample(inputs, "10GB", {"--scale", "1", "--gigabytes", "10"});
  rows.AddSpeed(large, ", at 10 GB", 3);
  rows.AddSizes(large, ", at 10 GB");
}

}  // namespace ftprove::bench
