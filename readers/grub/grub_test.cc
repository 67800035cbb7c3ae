#include "readers/grub/grub.h"

#include <gmock/gmock.h>

#include "sample/editor.h"
#include "sample/particles.h"
#include "testing/small_files.h"

namespace ftprove::grub {
namespace {

using sample::FileBytes;
using testing::ElementsAreArray;

TEST(Grub, FieldsAreWhereTheLayoutPutsThem) {
  sample::Writer out;
  out.Raw(AsBytes("burG")).Put<uint16_t>(0x0101).Put<uint16_t>(0).Put(55).Put(57).Count(1);
  out.Raw(AsBytes("hseM"))
      .Put<uint8_t>(1)
      .Put<uint8_t>(9)
      .Put<uint16_t>(1)
      .Put(44)
      .Put(55)
      .Put(2)
      .Put(2);
  out.Raw(AsBytes("emaN")).Put<uint16_t>(3 << 4 | 2).Put<uint16_t>(8).Raw(AsBytes("abcXY"));
  const Bundle bundle = ReadBundle(out.bytes).value();
  EXPECT_EQ(bundle.blobs[0][BlobRecord::kTag], Tag("Mesh"));
  EXPECT_EQ(bundle.blobs[0][BlobRecord::kMinor], 9);
  EXPECT_EQ(bundle.metadata.at(0).record.version(), 2U);
  EXPECT_EQ(AsText(bundle.metadata.at(0).payload), "abc");
  EXPECT_EQ(AsText(bundle.data.at(0)), "XY");
}

TEST(Grub, RefusesWrongPaddingAndOffsets) {
  for (const char* field : {"header_padding[0].value", "data[0].padding", "padding[1].value",
                            "metadata[1].records[1].payload_offset", "blobs[1].data_offset"}) {
    FileBytes file = test::SmallFileNamed("padded.grub");
    sample::Editor(kFormat, file).Set(field, 1);
    EXPECT_THAT(std::string(ReadBundle(file).status().message()), testing::HasSubstr(field));
  }
}

TEST(Grub, RefusesALongSizeThatIsShort) {
  FileBytes file = test::SmallFileNamed("long.grub");
  sample::Editor(kFormat, file).Set("metadata[0].payloads[0].long_size", 0xFFE);
  EXPECT_THAT(std::string(ReadBundle(file).status().message()),
              testing::HasSubstr("belongs in the record"));
}

TEST(Grub, RandomBundlesReadBackAsWritten) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    sample::Random random(seed);
    const auto some_bytes = [&] {
      FileBytes bytes = sample::Writer().RandomWords(random, 1100).bytes;
      bytes.resize(random.Pick<size_t>({0, 1, 2, 3, 4, 0xFFE, 0xFFF, 0x1000}));
      return bytes;
    };
    std::vector<sample::Blob> blobs(random.Below(4));
    for (sample::Blob& blob : blobs) {
      blob = {random.Word(), 1, some_bytes()};
      while (blob.metadata.size() < 4 && random.OneIn(2))
        blob.metadata.push_back({random.Word(), some_bytes()});
    }
    const FileBytes file = WriteBundle(blobs, random.OneIn(2));
    const Bundle bundle = ReadBundle(file).value();
    ASSERT_EQ(bundle.data.size(), blobs.size());
    size_t next = 0;
    for (size_t i = 0; i < blobs.size(); ++i) {
      EXPECT_THAT(blobs[i].data, ElementsAreArray(bundle.data[i].begin(), bundle.data[i].end()));
      for (const sample::BlobMetadata& written : blobs[i].metadata) {
        EXPECT_EQ(bundle.metadata.at(next).blob, i);
        EXPECT_EQ(AsText(bundle.metadata.at(next++).payload), AsText(written.payload));
      }
    }
    EXPECT_EQ(next, bundle.metadata.size());
  }
}

}  // namespace
}  // namespace ftprove::grub
