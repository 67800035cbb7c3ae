#pragma once

#include "readers/grub/grub.h"
#include "sample/writer.h"

namespace ftprove::sample {

struct BlobMetadata {
  uint32_t tag;
  FileBytes payload;
  uint8_t version = 0;
};

struct Blob {
  uint32_t tag;
  uint8_t major = 1;
  FileBytes data = {};
  std::vector<BlobMetadata> metadata = {};
  uint8_t minor = 0;
};

// A Grub bundle. `padded` rounds the header and the file up to four bytes.
FileBytes WriteBundle(const std::vector<Blob>& blobs, bool padded = true);

// The way back, for the blobs whose data the container's reader reaches.
std::vector<Blob> BlobsOf(Bytes bundle);

}  // namespace ftprove::sample
