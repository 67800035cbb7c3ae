#include "testing/archives.h"

#include "sample/chunks.h"
#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

using pgzp::Directory;
using pgzp::EntryRecord;

// Archive 0 has 6 models, 2 cells and 7 placement files, in 2 folders. Entry 10 is stored.
constexpr uint32_t kStoredEntry = 10;

template <class T>
Damage Raising(const uint8_t* (*place)(const Directory&), T more) {
  return [=](TestInstall& install) {
    const uint8_t* at = place(DirectoryOf(install));
    Poke(install, at, static_cast<T>(Load<T>(at) + more));
  };
}

template <const Field<uint32_t>& F>
const uint8_t* InHeader(const Directory& directory) {
  return directory.header.at(F);
}

template <uint32_t Entry, const auto& F>
const uint8_t* InRecord(const Directory& directory) {
  return directory.RecordOf(std::min(Entry, directory.entry_count())).at(F);
}

template <uint32_t Folder>
const uint8_t* InFolderTable(const Directory& directory) {
  return directory.folders[Folder].bytes;
}

Damage ChangingEntries(void (*change)(std::vector<ArchivedFile>&)) {
  return [=](TestInstall& install) {
    std::vector<ArchivedFile> entries = EntriesOf(install);
    change(entries);
    SetEntries(install, entries);
  };
}

void AddTexture(std::vector<ArchivedFile>& entries) {
  entries.push_back({5, 99, "bare.pb", pgzp::kStored, entries.front().contents});
}

void LeaveGap(TestInstall& install) {
  constexpr size_t kGap = 4096;
  auto [head, data] = WithGap(install, kGap);
  head.resize(head.size() + kGap);
  install.files[kArchiveFile] = sample::Joined(std::array{Bytes(head), data});
}

// Every start stays where it is.
void LowerBase(TestInstall& install) {
  const Directory directory = DirectoryOf(install);
  for (uint32_t entry = 0; entry <= directory.entry_count(); ++entry)
    Poke(install, directory.RecordOf(entry).bytes,
         directory.RecordOf(entry)[EntryRecord::kOffset] + 4);
  Poke(install, directory.GroupAt(0), Load<uint64_t>(directory.GroupAt(0)) - 4);
}

// Into the zeros of the tail.
void PadLastEntry(TestInstall& install) {
  const Directory directory = DirectoryOf(install);
  const EntryRecord last = directory.RecordOf(directory.entry_count() - 1);
  const EntryRecord end = directory.RecordOf(directory.entry_count());
  Poke(install, last.at(EntryRecord::kFlags),
       static_cast<uint16_t>(last[EntryRecord::kFlags] + (4 << 12)));
  Poke(install, end.bytes, end[EntryRecord::kOffset] + 4);
}

}  // namespace

std::vector<ClaimCase> ArchiveCases() {
  using Header = pgzp::Header;
  constexpr uint32_t kEnd = UINT32_MAX;
  return {
      {"pgzp.header", "header.magic", Raising(InHeader<Header::kMagic>, 1)},
      {"pgzp.header", "header.version", Raising(InHeader<Header::kVersion>, 1)},
      {"pgzp.header", "header.table_offset", Raising(InHeader<Header::kTableOffset>, -4)},
      {"pgzp.header", "header.group_size", Raising(InHeader<Header::kGroupSize>, -512)},
      {"pgzp.group-count", "header.group_count", Raising(InHeader<Header::kGroupCount>, 1)},
      {"pgzp.layout", "header",
       [](TestInstall& install) { install.files.at(kArchiveFile).resize(20); }},
      {"pgzp.layout", "header.entry_count", Raising(InHeader<Header::kFolderCount>, 1 << 30)},
      {"pgzp.layout", "end_record", Raising(InRecord<kEnd, EntryRecord::kOffset>, 1 << 20)},
      {"pgzp.layout",
       "entries[0]",
       Raising(InRecord<0, EntryRecord::kOffset>, 4000),
       {"pgzp.group.first-offset", "pgzp.data.start"}},
      {"pgzp.folder.table", "folders[0]", Raising(InFolderTable<0>, 1)},
      {"pgzp.folder.table", "folders[2]", Raising(InFolderTable<1>, 9)},
      {"pgzp.folder.table", "folders[2]", Raising(InFolderTable<2>, 1)},
      {"pgzp.entry.folder", "entries[3]", Raising(InRecord<3, EntryRecord::kFolder>, uint16_t{1})},
      {"pgzp.entry.method", "entries[3]", Raising(InRecord<3, EntryRecord::kFlags>, uint16_t{1})},
      {"pgzp.entry.stored-size", "entries[10]",
       Raising(InRecord<kStoredEntry, EntryRecord::kUnpackedSize>, 1)},
      {"pgzp.entry.unpacks", "", [](TestInstall& install) { Garble(install, "trees_do"); }},
      {"pgzp.entry.unpacks", "", Raising(InRecord<6, EntryRecord::kUnpackedSize>, 1)},
      {"pgzp.header.constants", "header.group_size", Raising(InHeader<Header::kGroupSize>, 512)},
      {"pgzp.folder.not-empty",
       "folders[1]",
       Raising(InFolderTable<1>, 7),
       {"pgzp.entry.folder", "track.archive.folders"}},
      {"pgzp.folder.filler", "filler",
       [](TestInstall& install) { Poke(install, DirectoryOf(install).groups - 4, 7); }},
      {"pgzp.group.first-offset", "entries[0]", LowerBase},
      {"pgzp.data.start", "entries[0]", LeaveGap},
      {"pgzp.end-record", "end_record", Raising(InRecord<kEnd, EntryRecord::kFolder>, uint16_t{1})},
      {"pgzp.entry.alignment", "entries[14]", PadLastEntry},
      {"pgzp.tail", "length", AppendingByte(kArchiveFile)},
      {"pgzp.tail", "tail",
       [](TestInstall& install) { install.files.at(kArchiveFile).back() = 1; }},
      {"pgzp.header.last-word", "header.last_word", Raising(InHeader<Header::kLastWord>, 8)},
      {"track.archive.companions", "lines[15]",
       [](TestInstall& install) {
         const sample::FileBytes archive = install.files.at(kArchiveFile);
         ChangingEntries(AddTexture)(install);
         install.files[kArchiveFile] = archive;
       }},
      {"track.archive.companions",
       "entries[15]",
       AppendingByte(kMapFile),
       {"track.chunk-index.layout"}},
      {"track.archive.folders", "lines[8]", Replacing(kListFile, "|1", "|65537")},
      {"track.chunk-index.forms", "lines[0]", Replacing(kListFile, "<PREZIPPED>", "")},
      {"track.chunk-index.forms", "lines[6]", Replacing(kListFile, "\n__", "\n<PREZIPPED>__")},
      {"track.entry.bundles",
       "",
       ChangingEntries([](auto& entries) { entries[0].contents.resize(3); }),
       {"model.container"}},
      {"track.entry.bundles", "",
       ChangingEntries([](auto& entries) { entries[6].contents = entries[0].contents; })},

      {"pgzp.census.archives", "entries", ChangingEntries(AddTexture)},
      {"pgzp.census.methods", "entries of method 8",
       ChangingEntries([](auto& entries) { entries[0].method = pgzp::kDeflate; })},
      {"track.census.bare-names", "bare names", ChangingEntries(AddTexture)},
      {"track.census.textures", ".pb entries", ChangingEntries(AddTexture)},
  };
}

}  // namespace ftprove::test
