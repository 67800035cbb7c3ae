#pragma once

#include "readers/core/finding_log.h"
#include "readers/core/record.h"
#include "readers/pgzp/rules.h"

// Reads the directory at the start of a GeoChunk archive. It has no names: entry i is line i of the
// archive's contents list. Findings are logged by entry, so they need no NamePlaces().
namespace ftprove::pgzp {

inline constexpr uint32_t kVersion = 101;
inline constexpr uint32_t kOlderVersion = 100;

inline constexpr uint32_t kStored = 0;
inline constexpr uint32_t kDeflate = 8;
inline constexpr uint32_t kLz4 = 31;
inline constexpr std::array kMethods = {kStored, kDeflate, kLz4};

struct Header : Record<32> {
  static constexpr Field<uint32_t> kMagic{"magic", 0};
  static constexpr Field<uint32_t> kVersion{"version", 4};
  static constexpr Field<uint32_t> kTableOffset{"table_offset", 8};
  static constexpr Field<uint32_t> kEntryCount{"entry_count", 12};
  static constexpr Field<uint32_t> kFolderCount{"folder_count", 16};
  static constexpr Field<uint32_t> kGroupSize{"group_size", 20};
  static constexpr Field<uint32_t> kGroupCount{"group_count", 24};
  static constexpr Field<uint32_t> kLastWord{"last_word", 28};
  static constexpr auto kFields = FieldTable(kMagic, kVersion, kTableOffset, kEntryCount,
                                             kFolderCount, kGroupSize, kGroupCount, kLastWord);
};

struct EntryRecord : Record<12> {
  static constexpr Field<uint32_t> kOffset{"offset", 0};  // From its group's base.
  static constexpr Field<uint32_t> kUnpackedSize{"size", 4};
  static constexpr Field<uint16_t> kFlags{"flags", 8};
  static constexpr Field<uint16_t> kFolder{"folder", 10};
  static constexpr auto kFields = FieldTable(kOffset, kUnpackedSize, kFlags, kFolder);
};

// Where an entry's bytes are in the file, without its padding.
struct Entry {
  uint64_t start = 0;
  uint64_t packed_size = 0;
  uint32_t size = 0;
  uint32_t method = kStored;
};

// A view of the caller's bytes. Unless it is complete, it has no entries or folders.
struct Directory {
  bool complete = false;
  uint64_t file_size = 0;
  Bytes bytes;  // From the start of the file to the end of the end record.
  Header header;
  Table<Scalar<uint32_t>> folders;  // The first entry of each, and last the number of entries.
  bool has_sound_folders = false;
  const uint8_t* groups = nullptr;

  uint32_t entry_count() const { return complete ? header[Header::kEntryCount] : 0; }
  uint32_t group_count() const { return complete ? header[Header::kGroupCount] : 0; }
  uint64_t OffsetOf(const uint8_t* at) const { return static_cast<uint64_t>(at - bytes.data()); }

  // A group starts with its u64 base.
  const uint8_t* GroupAt(uint32_t group) const {
    return groups +
           group * (sizeof(uint64_t) + uint64_t{header[Header::kGroupSize]} * EntryRecord::kSize);
  }

  // For these two, entry_count() stands for the end record, and so for the end of the data.
  EntryRecord RecordOf(uint32_t entry) const;
  // Nothing if it does not fit in 64 bits.
  std::optional<uint64_t> StartOf(uint32_t entry) const;

  uint32_t MethodOf(EntryRecord record) const {
    return record[EntryRecord::kFlags] & ((1U << method_bits()) - 1);
  }
  uint32_t PaddingOf(EntryRecord record) const {
    return record[EntryRecord::kFlags] >> method_bits();
  }

  // Fails for an entry whose span, method or stored size is wrong, or that ends past the file.
  absl::StatusOr<Entry> Locate(uint32_t entry) const;

  // Calls `visit(entry, folder)` for each entry. The folders must be sound.
  template <class Visit>
  void ForEachEntryInFolders(Visit visit) const {
    assert(has_sound_folders);
    for (uint32_t folder = 0; folder + 1 < folders.size(); ++folder) {
      for (uint32_t entry = folders[folder].value(); entry < folders[folder + 1].value(); ++entry)
        visit(entry, folder);
    }
  }

 private:
  uint32_t method_bits() const { return header[Header::kVersion] == kOlderVersion ? 14 : 12; }
};

// How many bytes from the start of the file the calls below need, given its first Header::kSize or
// all that it has. It is never more than the file's size.
uint64_t HeadSize(Bytes start, uint64_t file_size);

// The strict call: fails with the first finding. An unknown method only makes Locate() fail.
absl::StatusOr<Directory> ReadDirectory(Bytes head, uint64_t file_size);

// The collecting call: reports every finding, and returns what it could read.
Directory CollectDirectory(Bytes head, uint64_t file_size, FindingLog& log);

}  // namespace ftprove::pgzp
