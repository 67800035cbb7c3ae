#include "sample/bundle.h"

#include "readers/grub/walk.h"

namespace ftprove::sample {
namespace {

using grub::BlobRecord;
using grub::MetadataRecord;

void Pad(Writer& out) { out.bytes.resize(out.bytes.size() + grub::PaddingAfter(out.bytes.size())); }

void WriteMetadata(Writer& out, const std::vector<BlobMetadata>& metadata) {
  const size_t first = out.bytes.size();
  for (const BlobMetadata& entry : metadata)
    out.Add<MetadataRecord>().Set(MetadataRecord::kTag, entry.tag);
  for (size_t record = first; const BlobMetadata& entry : metadata) {
    const size_t size = std::min<size_t>(entry.payload.size(), MetadataRecord::kLongSize);
    if (size == MetadataRecord::kLongSize) out.Count(entry.payload.size());
    RecordWriter(out.bytes, record)
        .Set(MetadataRecord::kSizeAndVersion, static_cast<uint16_t>(size << 4 | entry.version))
        .Set(MetadataRecord::kPayloadOffset, static_cast<uint16_t>(out.bytes.size() - record));
    out.Raw(entry.payload);
    record += MetadataRecord::kSize;
  }
}

}  // namespace

FileBytes WriteBundle(const std::vector<Blob>& blobs, bool padded) {
  Writer out;
  out.Add<grub::Magic>().Set(grub::Magic::kMagic, grub::Tag("Grub"));
  const RecordWriter header = out.Add<grub::Header>().Set(grub::Header::kOnes, {1, 1});
  std::vector<RecordWriter> records;
  for (const Blob& blob : blobs)
    records.push_back(out.Add<BlobRecord>()
                          .Set(BlobRecord::kTag, blob.tag)
                          .Set(BlobRecord::kMajor, blob.major)
                          .Set(BlobRecord::kMinor, blob.minor));
  for (size_t i = 0; i < blobs.size(); ++i) {
    records[i]
        .Set(BlobRecord::kMetadataCount, static_cast<uint16_t>(blobs[i].metadata.size()))
        .Set(BlobRecord::kMetadataOffset, out.size());
    WriteMetadata(out, blobs[i].metadata);
  }
  if (padded) Pad(out);
  header.Set(grub::Header::kHeaderSize, out.size());
  for (size_t i = 0; i < blobs.size(); ++i) {
    if (i > 0) Pad(out);
    const auto size = static_cast<uint32_t>(blobs[i].data.size());
    records[i]
        .Set(BlobRecord::kDataOffset, out.size())
        .Set(BlobRecord::kDataSize, size)
        .Set(BlobRecord::kDataSizeAgain, size);
    out.Raw(blobs[i].data);
  }
  if (padded) Pad(out);
  header.Set(grub::Header::kFileSize, out.size())
      .Set(grub::Header::kBlobCount, static_cast<uint32_t>(blobs.size()));
  return std::move(out.bytes);
}

std::vector<Blob> BlobsOf(Bytes bundle) {
  Sink ignore;
  const grub::Bundle read = grub::CollectBundle(bundle, ignore);
  std::vector<Blob> blobs;
  for (const Bytes data : read.data) {
    const BlobRecord record = read.blobs[blobs.size()];
    blobs.push_back({record[BlobRecord::kTag],
                     record[BlobRecord::kMajor],
                     Joined({&data, 1}),
                     {},
                     record[BlobRecord::kMinor]});
  }
  for (const auto& [blob, record, payload] : read.metadata) {
    if (blob >= blobs.size()) break;
    blobs[blob].metadata.push_back({record[MetadataRecord::kTag], Joined({&payload, 1}),
                                    static_cast<uint8_t>(record.version())});
  }
  return blobs;
}

}  // namespace ftprove::sample
