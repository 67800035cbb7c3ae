#include "files/zip_archive.h"

#include <gmock/gmock.h>

#include "sample/companions.h"
#include "testing/counting_source.h"
#include "testing/scratch.h"

namespace ftprove {
namespace {

using sample::FileBytes;
using sample::Writer;
using testing::HasSubstr;

// `zip` must outlive it.
OpenedArchive InMemory(const FileBytes& zip) { return OpenZip(OpenInMemory(zip)); }

absl::StatusOr<std::string> Unpacked(const FileBytes& zip, std::string_view name) {
  const std::unique_ptr<Archive> archive = InMemory(zip).value();
  const absl::StatusOr<size_t> entry = archive->Find(name);
  if (!entry.ok()) return entry.status();
  Buffer buffer;
  if (absl::Status status = archive->Read(*entry, 1 << 20, buffer); !status.ok()) return status;
  return std::string(AsText(buffer.bytes()));
}

// A ZIP64 directory as a mod tool might leave it, for a place `offset` bytes into the file: with a
// folder entry, an encrypted one, extra fields and a comment.
FileBytes OddDirectory(uint64_t offset) {
  Writer out;
  for (const auto& [name, method] :
       {std::pair<std::string_view, uint16_t>("sky/", 0), {"sky/day.ppr", 22}}) {
    out.Put(0x02014B50)
        .Put(0x002D002D)
        .Put<uint16_t>(0)
        .Put(method)
        .Put(0x00210000)
        .Put(0)
        .Put(0)
        .Put(0);
    out.Put(static_cast<uint16_t>(name.size()))
        .Put<uint16_t>(8)
        .Put(0)
        .Put<uint16_t>(0)
        .Put(0)
        .Put(100);
    out.Raw(AsBytes(name)).Put<uint16_t>(0x1123).Put<uint16_t>(4).Put(7);
  }
  const uint64_t size = out.bytes.size();
  out.Put(0x06064B50)
      .Put<uint64_t>(44)
      .Put(0x002D002D)
      .Put<uint64_t>(0)
      .Put<uint64_t>(2)
      .Put<uint64_t>(2)
      .Put(size)
      .Put(offset);
  out.Put(0x07064B50).Put(0).Put(offset + size).Put(1);
  return out.Put(0x06054B50)
      .Put(0)
      .Put(-1)
      .Put(-1)
      .Put(-1)
      .Put<uint16_t>(3)
      .Raw(AsBytes("mod"))
      .bytes;
}

TEST(Zip, OfManyGigabytesIsListedFromItsDirectoryAlone) {
  constexpr uint64_t kGap = uint64_t{60} << 30;  // A hole, so it takes no room.
  const test::Scratch scratch;
  const fs::path path = PathFromText(scratch.WriteWithHole("a.zip", {}, kGap, OddDirectory(kGap)));
  EXPECT_THAT(OpenZip(OpenOnDisk(path).value()).value()->names().back(), "sky/day.ppr");
}

TEST(Zip, ThatIsCutCannotBeListed) {
  const FileBytes whole = sample::WriteZip({{"a.txt"}});
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(OpenZip(OpenInMemory(Bytes(whole).first(size))).ok()) << size;
  }
}

TEST(Zip, EntryIsFoundInAnyLetterCaseUnlessItHasANamesake) {
  const FileBytes zip =
      sample::WriteZip({{"b"}, {"B"}, {"empty"}, {"ASSETS.xml", FileBytes(200'000, 'x')}});
  EXPECT_EQ(Unpacked(zip, "Assets.xml").value(), std::string(200'000, 'x'));
  EXPECT_EQ(Unpacked(zip, "empty").value(), "");
  EXPECT_THAT(Unpacked(zip, "absent.xml").status().ToString(), HasSubstr("missing"));
  EXPECT_THAT(Unpacked(zip, "b").status().ToString(), HasSubstr("several entries"));
}

TEST(Zip, EntryThatUnpacksPastTheLimitIsRefusedWhateverSizeItStates) {
  FileBytes zip = sample::WriteZip({{"a.xml", FileBytes((1 << 20) + 1)}});
  EXPECT_THAT(Unpacked(zip, "a.xml").status().ToString(), HasSubstr("1 MiB"));
  zip[AsText(zip).rfind("PK\1\2") + 26] = 0;
  EXPECT_FALSE(Unpacked(zip, "a.xml").ok());
}

TEST(Zip, EntryWithAWrongChecksumIsRefused) {
  FileBytes zip = sample::WriteZip({{"a.xml", FileBytes(99, 'x')}});
  zip[AsText(zip).rfind("PK\1\2") + 16] ^= 1;
  EXPECT_THAT(Unpacked(zip, "a.xml").status().ToString(), HasSubstr("CRC"));
}

// An older libzip tries every end record, and so meets the limit. A newer one takes the last.
TEST(Zip, RepeatedEndRecordsCostOnlyAFewPasses) {
  std::vector<sample::ZipEntry> entries;
  for (int i = 0; i < 2000; ++i) entries.push_back({std::to_string(i)});
  // The rest of the file buys it no more passes.
  sample::Random random(1);
  entries.push_back({"large", Writer().RandomWords(random, 1 << 20).bytes});
  FileBytes zip = sample::WriteZip(entries);
  EXPECT_EQ(InMemory(zip).value()->names().size(), entries.size());
  const FileBytes end(zip.end() - 22, zip.end());
  for (int i = 0; i < 40; ++i) zip.insert(zip.end(), end.begin(), end.end());
  uint64_t bytes_read = 0;
  const OpenedArchive archive = OpenZip(std::make_unique<test::CountingSource>(zip, bytes_read));
  EXPECT_LT(bytes_read, 2U << 20);  // The directory has 100 kB.
  if (archive.ok()) {
    EXPECT_EQ((*archive)->names().size(), entries.size());
  } else {
    EXPECT_THAT(archive.status().ToString(), HasSubstr("past the limit"));
  }
}

}  // namespace
}  // namespace ftprove
