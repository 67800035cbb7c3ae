#pragma once

#include "readers/pgzp/directory.h"
#include "testing/test_install.h"

// Ways to change the GeoChunk archives of a TestInstall::WithArchives().
namespace ftprove::test {

inline constexpr const char* kArchiveFile = "media/Tracks/Brio/GeoChunk0.minizip";

struct ArchivedFile {
  uint32_t type;
  uint32_t id;
  std::string name;  // As in the contents list.
  uint32_t method;
  sample::FileBytes contents;
};

std::vector<ArchivedFile> EntriesOf(const TestInstall& install, int chunk = 0);
// Writes the archive, its chunk map and its contents list.
void SetEntries(TestInstall& install, const std::vector<ArchivedFile>& entries, int chunk = 0);

// The first entry with `part` in its name. It throws if there is none.
size_t IndexOfEntry(const std::vector<ArchivedFile>& entries, std::string_view part);
// Changes that entry of archive 0.
void ChangeEntry(TestInstall& install, std::string_view part,
                 absl::FunctionRef<void(ArchivedFile&)> change);
// What a finding calls that entry.
std::string EntryNamed(const TestInstall& install, std::string_view part);

// Of archive 0, which must be sound.
pgzp::Directory DirectoryOf(const TestInstall& install);

// Overwrites a value of archive 0, at a place that its directory gave.
template <class T>
void Poke(TestInstall& install, const uint8_t* at, T value) {
  sample::FileBytes& file = install.files.at(kArchiveFile);
  std::memcpy(&file.at(static_cast<size_t>(at - file.data())), &value, sizeof value);
}

// Spoils the packed bytes of that entry, which has method 31.
void Garble(TestInstall& install, std::string_view part);

// The same archive with its data so much further on. The result is what lies before the gap, and
// what lies after it.
std::pair<sample::FileBytes, Bytes> WithGap(const TestInstall& install, uint64_t gap);

}  // namespace ftprove::test
