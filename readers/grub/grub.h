#pragma once

#include <vector>

#include "readers/core/format.h"
#include "readers/core/record.h"
#include "readers/grub/rules.h"

// Reads Grub bundles, the container around a .particlebin, a .modelbin and other assets.
namespace ftprove::grub {

// The number that a tag is stored as: its letters in reverse.
constexpr uint32_t Tag(std::string_view letters) {
  uint32_t tag = 0;
  for (const char letter : letters) tag = tag << 8 | static_cast<uint8_t>(letter);
  return tag;
}

struct Magic : Record<4> {
  static constexpr Field<uint32_t> kMagic{"magic", 0};
  static constexpr auto kFields = FieldTable(kMagic);
};

struct Header : Record<16> {
  static constexpr Field<uint8_t, 2> kOnes{"ones", 0};
  static constexpr Field<uint16_t> kZero{"zero", 2};
  static constexpr Field<uint32_t> kHeaderSize{"header_size", 4};
  static constexpr Field<uint32_t> kFileSize{"file_size", 8};
  static constexpr Field<uint32_t> kBlobCount{"blob_count", 12};
  static constexpr auto kFields = FieldTable(kOnes, kZero, kHeaderSize, kFileSize, kBlobCount);
};

struct BlobRecord : Record<24> {
  static constexpr Field<uint32_t> kTag{"tag", 0};
  static constexpr Field<uint8_t> kMajor{"major", 4};
  static constexpr Field<uint8_t> kMinor{"minor", 5};
  static constexpr Field<uint16_t> kMetadataCount{"metadata_count", 6};
  static constexpr Field<uint32_t> kMetadataOffset{"metadata_offset", 8};
  static constexpr Field<uint32_t> kDataOffset{"data_offset", 12};
  static constexpr Field<uint32_t> kDataSize{"size", 16};
  static constexpr Field<uint32_t> kDataSizeAgain{"size_again", 20};
  static constexpr auto kFields = FieldTable(kTag, kMajor, kMinor, kMetadataCount, kMetadataOffset,
                                             kDataOffset, kDataSize, kDataSizeAgain);
};

struct MetadataRecord : Record<8> {
  static constexpr uint32_t kLongSize = 0xFFF;  // The real size stands before the payload.

  static constexpr Field<uint32_t> kTag{"tag", 0};
  static constexpr Field<uint16_t> kSizeAndVersion{"size_and_version", 4};
  static constexpr Field<uint16_t> kPayloadOffset{"payload_offset", 6};
  static constexpr auto kFields = FieldTable(kTag, kSizeAndVersion, kPayloadOffset);

  uint32_t short_size() const { return (*this)[kSizeAndVersion] >> 4U; }
  uint32_t version() const { return (*this)[kSizeAndVersion] & 0xFU; }
};

struct Metadata {
  uint32_t blob;
  MetadataRecord record;
  Bytes payload;
};

// Views of a bundle, which the caller's bytes must outlive. What the walk did not reach is empty.
struct Bundle {
  bool complete = false;  // The walk kept its place to the end.
  Header header;
  Table<BlobRecord> blobs;
  std::vector<Metadata> metadata;  // Of all blobs, in file order.
  std::vector<Bytes> data;         // Of each blob that was reached.
};

// The strict call: fails with the first finding.
absl::StatusOr<Bundle> ReadBundle(Bytes file);

// The collecting call: reports every finding, and returns what it could read.
Bundle CollectBundle(Bytes file, Sink& sink, const ReadOptions& options = {});

extern const Format kFormat;

}  // namespace ftprove::grub
