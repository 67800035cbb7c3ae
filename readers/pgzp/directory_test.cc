#include "readers/pgzp/directory.h"

#include <gmock/gmock.h>

#include "readers/pgzp/unpack.h"
#include "sample/chunks.h"
#include "testing/small_files.h"

namespace ftprove::pgzp {
namespace {

using sample::FileBytes;
using testing::HasSubstr;

// Spelled out byte by byte, so that it owes nothing to the sample's writer.
FileBytes ThreeEntries() {
  FileBytes file = test::FromHex(
      "50475a5065000000200000000300000002000000000200000100000000000000"
      "0000000002000000030000000000000068000000000000000000000005000000"
      "0030000008000000170000001f1000001400000008000000083001001c000000"
      "000000000000000068656c6c6f0000002c61620200506162616261004b4c8400"
      "00000000");
  file.resize(4096);
  return file;
}

absl::StatusOr<std::string> TextOfEntry(const Entry& entry, Bytes packed) {
  if (absl::Status status = CheckSizes(entry); !status.ok()) return status;
  FileBytes out(entry.size);
  if (absl::Status status = Unpack(entry, packed, out); !status.ok()) return status;
  return std::string(AsText(out));
}

std::vector<std::string> TextsOfEntries(Bytes file) {
  const Directory directory = ReadDirectory(file, file.size()).value();
  std::vector<std::string> texts;
  for (uint32_t index = 0; index < directory.entry_count(); ++index) {
    const absl::StatusOr<Entry> entry = directory.Locate(index);
    texts.push_back(
        entry.ok() ? TextOfEntry(*entry, file.subspan(entry->start, entry->packed_size)).value()
                   : "refused");
  }
  return texts;
}

FileBytes ArchiveOf(uint32_t entries) {
  const sample::PackedFile file = sample::PackEntry(AsBytes("x"), kStored);
  sample::ChunkWriter writer;
  for (uint32_t id = 0; id < entries; ++id) writer.Add(1, id, "a", file);
  return sample::Joined(std::move(writer).Finish().ArchivePieces());
}

TEST(Pgzp, ReadsAnEntryOfEachMethod) {
  const FileBytes file = ThreeEntries();
  EXPECT_EQ(HeadSize(Bytes(file).first(Header::kSize), file.size()), 0x68U);
  EXPECT_THAT(TextsOfEntries(file),
              testing::ElementsAre("hello", "abababababababababababa", "aaaaaaaa"));
}

TEST(Pgzp, Version100HasItsPaddingInTheTopTwoBits) {
  FileBytes file = ThreeEntries();
  file[4] = 100;
  for (const size_t high_byte : {0x41, 0x4D, 0x59}) file[high_byte] <<= 2;
  EXPECT_EQ(TextsOfEntries(file), TextsOfEntries(ThreeEntries()));
}

TEST(Pgzp, AnUnknownMethodCostsOnlyItsEntry) {
  FileBytes file = ThreeEntries();
  file[0x4C] = 22;
  EXPECT_THAT(TextsOfEntries(file), testing::ElementsAre("hello", "refused", "aaaaaaaa"));
}

TEST(Pgzp, FindsTheEndOfAnyNumberOfEntries) {
  for (const uint32_t entries : {0, 1, 511, 512, 513, 1024})
    EXPECT_EQ(TextsOfEntries(ArchiveOf(entries)), std::vector<std::string>(entries, "x"))
        << entries;
}

TEST(Pgzp, AFolderNumberWrapsInARecord) {
  const FileBytes file = ArchiveOf(8 * 65'537);
  const Directory directory = ReadDirectory(file, file.size()).value();
  EXPECT_EQ(directory.RecordOf(directory.entry_count() - 1)[EntryRecord::kFolder], 0);
}

TEST(Pgzp, IsRefusedWhereverItIsCutBeforeTheEndOfItsData) {
  const FileBytes file = ThreeEntries();
  for (size_t size = 0; size < 0x84; ++size) {
    EXPECT_THAT(ReadDirectory(Bytes(file).first(size), size).status().ToString(),
                HasSubstr("pgzp.layout"))
        << size;
    // So is a head that is shorter than it was asked to be.
    EXPECT_EQ(ReadDirectory(Bytes(file).first(size), file.size()).ok(), size >= 0x68) << size;
  }
}

TEST(Pgzp, AStartBeyond64BitsIsAFindingAndNoPlace) {
  FileBytes file = ThreeEntries();
  std::fill_n(&file[0x30], 8, 0xFF);
  FindingLog log;
  const Directory directory = CollectDirectory(file, file.size(), log);
  EXPECT_THAT(log.rules().at(0).listed.at(0).Message(),
              HasSubstr("entries[1]: its start does not fit"));
  for (const uint32_t entry : {0, 1, 2}) EXPECT_FALSE(directory.Locate(entry).ok());
}

TEST(Pgzp, AnEntryMustUseAllItsBytesAndGiveJustItsSize) {
  for (const uint32_t method : {kDeflate, kLz4}) {
    for (const std::string& text : {std::string(), std::string(300, 'a') + "bcdefgh"}) {
      FileBytes packed = sample::PackEntry(AsBytes(text), method).bytes;
      const uint64_t size = packed.size() - sample::PackEntry(AsBytes(text), method).padding;
      packed.push_back(0);
      const auto unpack = [&](uint64_t packed_size, size_t stated) {
        return TextOfEntry({0, packed_size, static_cast<uint32_t>(stated), method},
                           Bytes(packed).first(packed_size));
      };
      EXPECT_EQ(unpack(size, text.size()).value(), text);
      for (const auto& wrong : {unpack(size + 1, text.size()), unpack(size - 1, text.size()),
                                unpack(size, text.size() + 1), unpack(size, text.size() - 1)})
        EXPECT_TRUE(absl::IsDataLoss(wrong.status())) << method << " " << text.size();
    }
  }
}

TEST(Pgzp, ASizeIsRefusedByItsRatioOrTheLimitBeforeItIsAllocated) {
  EXPECT_TRUE(CheckSizes({0, 10, 2550, kLz4}).ok());
  EXPECT_TRUE(absl::IsDataLoss(CheckSizes({0, 10, 2551, kLz4})));
  EXPECT_TRUE(CheckSizes({0, 10, 10'320, kDeflate}).ok());
  EXPECT_TRUE(absl::IsDataLoss(CheckSizes({0, 10, 10'321, kDeflate})));
  EXPECT_TRUE(absl::IsDataLoss(CheckSizes({0, 1 << 30, 10, kLz4})));
  EXPECT_THAT(CheckSizes({0, 5'000'000, UINT32_MAX, kDeflate}).ToString(), HasSubstr("2 GiB"));
}

}  // namespace
}  // namespace ftprove::pgzp
