#include "corpus_manifest/zip_archive.h"

#include <gmock/gmock.h>

#include <fstream>

#include "sample/companions.h"
#include "testing/scratch.h"

namespace ftprove {
namespace {

using sample::FileBytes;
using sample::Writer;
using testing::HasSubstr;

FileEntry InMemory(const FileBytes& zip) {
  return {.path = "a.zip", .key = "a.zip", .kind = FileKind::kZip, .contents = zip};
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
  const fs::path path = scratch.Write("a.zip", "");
  fs::resize_file(path, kGap);
  std::ofstream(path, std::ios::binary | std::ios::app) << AsText(OddDirectory(kGap));
  const ZipListing listing = ListZip({"a.zip", "a.zip", FileKind::kZip, path}).value();
  EXPECT_EQ(listing.names, std::string("sky/\0sky/day.ppr\0", 17));
  EXPECT_EQ(listing.size, fs::file_size(path));
}

TEST(Zip, ThatIsCutCannotBeListed) {
  const FileBytes whole = sample::WriteZip({{"a.txt"}});
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(ListZip(InMemory({whole.data(), whole.data() + size})).ok()) << size;
  }
}

TEST(Zip, EntryIsFoundInAnyLetterCase) {
  const FileBytes zip = sample::WriteZip({{"other"}, {"ASSETS.xml", FileBytes(200'000, 'x')}});
  EXPECT_EQ(AsText(LoadZipEntry(InMemory(zip), "Assets.xml").value().bytes()),
            std::string(200'000, 'x'));
  EXPECT_THAT(LoadZipEntry(InMemory(zip), "absent.xml").status().ToString(),
              HasSubstr("absent.xml"));
}

TEST(Zip, EntryThatInflatesPastTheLimitIsRefusedWhateverSizeItStates) {
  FileBytes zip = sample::WriteZip({{"a.xml", FileBytes(kMaxInflatedSize + 1)}});
  EXPECT_THAT(LoadZipEntry(InMemory(zip), "a.xml").status().ToString(), HasSubstr("256 MiB"));
  zip[AsText(zip).rfind("PK\1\2") + 27] = 0;
  EXPECT_THAT(LoadZipEntry(InMemory(zip), "a.xml").status().ToString(), HasSubstr("256 MiB"));
}

}  // namespace
}  // namespace ftprove
