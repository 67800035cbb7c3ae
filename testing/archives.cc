#include "testing/archives.h"

#include "readers/companions/chunk_index.h"
#include "readers/pgzp/unpack.h"
#include "sample/chunks.h"

namespace ftprove::test {
namespace {

std::array<std::string, 3> ChunkPaths(int chunk) {
  return {absl::StrFormat("media/Tracks/Brio/GeoChunk%d.minizip", chunk),
          absl::StrFormat("media/Tracks/Brio/ChunkMap%d.dat", chunk),
          absl::StrFormat("media/Tracks/Brio/ChunkContentsMiniZip%d.txt", chunk)};
}

}  // namespace

std::vector<ArchivedFile> EntriesOf(const TestInstall& install, int chunk) {
  const auto [archive_path, map_path, list_path] = ChunkPaths(chunk);
  const Bytes archive = install.files.at(archive_path);
  const pgzp::Directory directory = pgzp::ReadDirectory(archive, archive.size()).value();
  FindingLog log;
  const companions::ChunkMap map = companions::CollectChunkMap(install.files.at(map_path), log);
  const companions::ContentsList list =
      companions::CollectContentsList(install.files.at(list_path), log);
  std::vector<ArchivedFile> entries;
  for (uint32_t index = 0; index < directory.entry_count(); ++index) {
    const pgzp::Entry entry = directory.Locate(index).value();
    sample::FileBytes contents(entry.size);
    if (!Unpack(entry, archive.subspan(entry.start, entry.packed_size), contents).ok())
      throw std::invalid_argument("an entry does not unpack");
    entries.push_back({companions::TypeOf(map[index].value()), companions::IdOf(map[index].value()),
                       std::string(list.NameOf(index).value()), entry.method, std::move(contents)});
  }
  return entries;
}

void SetEntries(TestInstall& install, const std::vector<ArchivedFile>& entries, int chunk) {
  std::deque<sample::PackedFile> packed;
  sample::ChunkWriter writer;
  for (const ArchivedFile& entry : entries)
    writer.Add(entry.type, entry.id, entry.name,
               packed.emplace_back(sample::PackEntry(entry.contents, entry.method)));
  const sample::ChunkFiles files = std::move(writer).Finish();
  const auto [archive_path, map_path, list_path] = ChunkPaths(chunk);
  install.files[archive_path] = sample::Joined(files.ArchivePieces());
  install.files[map_path] = files.map;
  install.files[list_path] = files.list;
}

size_t IndexOfEntry(const std::vector<ArchivedFile>& entries, std::string_view part) {
  const auto found = std::ranges::find_if(
      entries, [part](const ArchivedFile& entry) { return entry.name.contains(part); });
  if (found == entries.end()) throw std::invalid_argument("no entry is named " + std::string(part));
  return static_cast<size_t>(found - entries.begin());
}

void ChangeEntry(TestInstall& install, std::string_view part,
                 absl::FunctionRef<void(ArchivedFile&)> change) {
  std::vector<ArchivedFile> entries = EntriesOf(install);
  change(entries[IndexOfEntry(entries, part)]);
  SetEntries(install, entries);
}

std::string EntryNamed(const TestInstall& install, std::string_view part) {
  const std::vector<ArchivedFile> entries = EntriesOf(install);
  std::string name(companions::PathInCache(entries[IndexOfEntry(entries, part)].name));
  std::ranges::replace(name, '\\', '/');
  return name;
}

pgzp::Directory DirectoryOf(const TestInstall& install) {
  const Bytes archive = install.files.at(kArchiveFile);
  return pgzp::ReadDirectory(archive, archive.size()).value();
}

void Garble(TestInstall& install, std::string_view part) {
  const auto index = static_cast<uint32_t>(IndexOfEntry(EntriesOf(install), part));
  // No literal, and then a match from before the first byte.
  Poke(install,
       &install.files.at(kArchiveFile).at(DirectoryOf(install).Locate(index).value().start),
       std::array<uint8_t, 3>{4, 16, 0});
}

std::pair<sample::FileBytes, Bytes> WithGap(const TestInstall& install, uint64_t gap) {
  const pgzp::Directory directory = DirectoryOf(install);
  sample::FileBytes head(directory.bytes.begin(), directory.bytes.end());
  for (uint32_t group = 0; group < directory.group_count(); ++group) {
    const uint64_t base = Load<uint64_t>(directory.GroupAt(group)) + gap;
    std::memcpy(&head[directory.OffsetOf(directory.GroupAt(group))], &base, sizeof base);
  }
  return {head, Bytes(install.files.at(kArchiveFile)).subspan(head.size())};
}

}  // namespace ftprove::test
