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

// The entries of one type in an install's archive 0. It unpacks them with liblz4 itself, so that a
// slow reader cannot make its own yardstick slow.
class EntriesOfType {
 public:
  EntriesOfType(const fs::path& install, uint32_t type) {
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
      if (companions::TypeOf(map[entry].value()) == type)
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
    if (std::cmp_not_equal(size, entry.size)) throw std::runtime_error("an entry is no LZ4 block");
    return unpacked_.bytes();
  }

  std::unique_ptr<ByteSource> archive_;
  std::vector<pgzp::Entry> entries_;
  Buffer packed_;
  Buffer unpacked_;
};

void DecodeModel(Bytes file) {
  const model::Model read = model::ReadModel(file).value();
  for (const model::Mesh& mesh : read.meshes) {
    if (!mesh.geometry) continue;
    benchmark::DoNotOptimize(DecodeIndices(*mesh.geometry));
    benchmark::DoNotOptimize(DecodePositions(*mesh.geometry));
  }
}

struct EntryKind {
  const char* ending;
  const char* unit;
  uint32_t type;
  double target;
  std::span<const char* const> claims;
  void (*read)(Bytes file);
  void (*decode)(Bytes file) = nullptr;
};

constexpr std::array kPlacementClaims = {"pgeo.*", "track.*pgeo*"};
constexpr EntryKind kPlacementEntries{
    ".pgeo", "U of .pgeo",     companions::kPlacementsType,
    1.5,     kPlacementClaims, [](Bytes file) { benchmark::DoNotOptimize(pgeo::ReadPgeo(file)); }};

constexpr std::array kModelClaims = {"model.*", "track.model.*", "track.instance.*",
                                     "track.census.bounds"};
constexpr EntryKind kModelEntries{".modelbin",
                                  "U of .modelbin",
                                  companions::kModelType,
                                  1.7,
                                  kModelClaims,
                                  [](Bytes file) { benchmark::DoNotOptimize(model::ReadModel(file)); },
                                  DecodeModel};

class ArchiveRows : Processes {
 public:
  using Processes::Processes;

  void AddSpeed(const fs::path& install, const std::string& size, int repetitions) {
    for (const EntryKind& kind : {kPlacementEntries, kModelEntries})
      AddSpeedOf(kind, install, size, repetitions);
    Time({"check --deep: every claim" + size, kModelEntries.unit + size},
         {in_.program, "check", install, "--deep"}, repetitions);
  }

  void AddSpeedOf(const EntryKind& kind, const fs::path& install, const std::string& size,
                  int repetitions) {
    const std::string unit = kind.unit + size;
    const auto entries = std::make_shared<EntriesOfType>(install, kind.type);
    const auto in_library = [&](const Row& row, void (*use)(Bytes)) {
      suite_.Time(row, [entries, use] { entries->ForEach(use); }, repetitions);
    };
    in_library({unit, kY}, [](Bytes file) { benchmark::DoNotOptimize(file); });
    in_library({absl::StrFormat("unpack and strict read: all %s%s", kind.ending, size), unit},
               kind.read);
    if (kind.decode != nullptr)
      in_library({absl::StrFormat("unpack, read and decode: all %s%s", kind.ending, size), unit},
                 kind.decode);
    const auto check = [&](const char* jobs) {
      Command command = {in_.program, "check", install, "--deep", "--jobs", jobs};
      for (const char* glob : kind.claims) command.insert(command.end(), {"--only", glob});
      return command;
    };
    const std::string one_thread = absl::StrFormat("%s claims: one thread%s", kind.ending, size);
    Time({one_thread, unit, kind.target}, check("1"), repetitions);
    Time({absl::StrFormat("%s claims: two threads%s", kind.ending, size), one_thread, 1 / 1.6},
         check("2"), repetitions);
  }

  void AddCommands(const fs::path& install) {
    const auto time = [&](const char* name, const EntryKind& kind, const char* command,
                          const char* subject, int repetitions = 3) {
      Time({name, kind.unit}, {in_.program, command, install, subject}, repetitions);
    };
    time("profile: a field of all .pgeo", kPlacementEntries, "profile", "list_b.records.frame");
    time("query: a field of all .pgeo", kPlacementEntries, "query",
         "SELECT max(frame) FROM pgeo_list_b_records");
    time("query: all placements", kPlacementEntries, "query", "SELECT max(y) FROM placements", 1);
    time("profile: a field of all .modelbin", kModelEntries, "profile", "meshes.passes");
    time("query: a field of all .modelbin", kModelEntries, "query",
         "SELECT max(passes) FROM model_meshes");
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
  // It has half a million entries.
  const fs::path large = WriteSample(inputs, "10GB", {"--scale", "1", "--gigabytes", "10"});
  rows.AddSpeed(large, ", at 10 GB", 3);
  rows.AddSizes(large, ", at 10 GB");
}

}  // namespace ftprove::bench
