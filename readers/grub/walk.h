#pragma once

#include "readers/core/walk.h"
#include "readers/grub/grub.h"

// The parts of a bundle's walk, for the formats that live inside one. The parts lie where the sizes
// before them put them, so a stated offset is checked and never followed. What is wrong with them
// breaks the layout rule of the walk.
namespace ftprove::grub {

inline constexpr WalkRules kWalkRules{&rules::kLayout, &rules::kLayout};

constexpr uint32_t PaddingAfter(size_t offset) { return static_cast<uint32_t>(-offset % 4); }

template <class W, class R, class T, size_t N>
void ExpectStated(W& w, R record, const Field<T, N>& field, size_t actual) {
  for (size_t element = 0; element < N; ++element) {
    const uint8_t* at = record.at(field, element);
    w.Expect(Load<T>(at) == actual, w.layout_rule(), at, "expected %d, found %d", actual,
             Load<T>(at));
  }
}

template <class W>
void WalkPaddingSection(W& w, std::string_view name, uint32_t size) {
  using Byte = Scalar<uint8_t>;
  if (!w.When(size > 0)) return;
  Table<Byte> padding;
  w.TableSection(name, padding, Count{size});
  for (const Byte byte : padding) ExpectStated(w, byte, Byte::kValue, 0);
}

template <class W>
Bytes WalkPayload(W& w, MetadataRecord record) {
  const uint8_t* size_at = record.at(MetadataRecord::kSizeAndVersion);
  uint32_t size = record.short_size();
  if (w.When(size == MetadataRecord::kLongSize)) {
    size_at = w.at();
    size = w.template Number<uint32_t>("long_size");
    w.Expect(size >= MetadataRecord::kLongSize, w.layout_rule(), size_at,
             "a size of %d belongs in the record", size);
  }
  ExpectStated(w, record, MetadataRecord::kPayloadOffset,
               static_cast<size_t>(w.at() - record.bytes));
  return w.template Rows<Scalar<uint8_t>>("bytes", {size, size_at}).bytes();
}

template <class W>
void WalkMetadata(W& w, Bundle& bundle, uint32_t blob_index) {
  const BlobRecord blob = bundle.blobs.Find(blob_index).value_or(BlobRecord{});
  ExpectStated(w, blob, BlobRecord::kMetadataOffset, w.offset());
  const Count count{blob[BlobRecord::kMetadataCount], blob.at(BlobRecord::kMetadataCount), 2};
  const auto records = w.template Rows<MetadataRecord>("records", count);
  w.Each("payloads", {count.value}, nullptr, 0, [&](uint32_t index) {
    const MetadataRecord record = records.Find(index).value_or(MetadataRecord{});
    bundle.metadata.push_back({blob_index, record, WalkPayload(w, record)});
  });
}

// Everything before the first blob's data.
template <class W>
void WalkFrontMatter(W& w, Bundle& bundle) {
  const size_t file_size = w.remaining();
  w.Section("header", [&] {
    const auto magic = w.template Fixed<Magic>();
    w.Require(magic[Magic::kMagic] == Tag("Grub"), w.layout_rule(), magic.bytes,
              "this is not a Grub bundle: it does not start with burG");
    bundle.header = w.template Fixed<Header>();
  });
  const Header header = bundle.header;
  ExpectStated(w, header, Header::kOnes, 1);
  ExpectStated(w, header, Header::kZero, 0);
  ExpectStated(w, header, Header::kFileSize, file_size);
  w.TableSection("blobs", bundle.blobs,
                 Count{header[Header::kBlobCount], header.at(Header::kBlobCount), 4});
  w.EachSection("metadata", bundle.blobs.size(),
                [&](uint32_t blob) { WalkMetadata(w, bundle, blob); });
  const uint32_t padding = PaddingAfter(w.offset());
  WalkPaddingSection(w, "header_padding",
                     header[Header::kHeaderSize] == w.offset() + padding ? padding : 0);
  ExpectStated(w, header, Header::kHeaderSize, w.offset());
}

// Checks a blob's record against the cursor, which is at its data. Returns the data's size.
template <class W>
uint32_t BeginData(W& w, BlobRecord blob) {
  const uint32_t size = blob[BlobRecord::kDataSize];
  ExpectStated(w, blob, BlobRecord::kDataOffset, w.offset());
  ExpectStated(w, blob, BlobRecord::kDataSizeAgain, size);
  w.Require(size <= w.remaining(), w.layout_rule(), blob.at(BlobRecord::kDataSize),
            "the blob has %d bytes, but only %d are left", size, w.remaining());
  return size;
}

// The gap between the data of blob `index` and that of the next.
template <class W>
void EndData(W& w, const Bundle& bundle, uint32_t index) {
  w.Padding(index + 1 < bundle.blobs.size() ? PaddingAfter(w.offset()) : 0);
}

// Everything after the last blob's data.
template <class W>
void WalkEnd(W& w) {
  const uint32_t padding = PaddingAfter(w.offset());
  WalkPaddingSection(w, "padding", w.remaining() == padding ? padding : 0);
  w.ExpectEnd();
}

// For a blob's data that is a bundle itself, and so counts from its own first byte. The earliest of
// its faults is a finding under `rule`. `scratch` saves allocating for each of many.
void CheckNested(Reporter report, const Rule& rule, Bytes nested, Bundle& scratch);

}  // namespace ftprove::grub
