#include "fuzz/model_mutator.h"

#include "sample/models.h"

namespace ftprove::fuzz {
namespace {

using sample::Blob;
using sample::FileBytes;
using sample::Random;

void ResizeByAFew(FileBytes& bytes, Random& random) {
  const size_t change = random.Pick<size_t>({1, 2, 4, 12, bytes.size()});
  bytes.resize(random.OneIn(2) ? bytes.size() + change
                               : bytes.size() - std::min(change, bytes.size()));
}

// A buffer's own count and size follow.
void ResizeData(Blob& blob, Random& random) {
  using model::BufferFields;
  ResizeByAFew(blob.data, random);
  if (!InfoOf(model::KindOf(blob.tag)).section.ends_with("buffers") ||
      blob.data.size() < BufferFields::kSize)
    return;
  const auto size = static_cast<uint32_t>(blob.data.size() - BufferFields::kSize);
  const uint16_t stride = BufferFields{{blob.data.data()}}[BufferFields::kStride];
  sample::RecordWriter(blob.data, 0)
      .Set(BufferFields::kPayloadSize, size)
      .Set(BufferFields::kElements, stride > 0 ? size / stride : 0);
}

void MutateMetadata(std::vector<sample::BlobMetadata>& records, Random& random) {
  if (records.empty() || random.OneIn(4)) {
    records.push_back(
        {random.Pick({model::kNameTag, model::kIdTag, model::kTexturesTag}), FileBytes(4)});
  } else if (random.OneIn(3)) {
    records.erase(records.begin() + random.Below(records.size()));
  } else {
    ResizeByAFew(records[random.Below(records.size())].payload, random);
  }
}

}  // namespace

void MutateBlobs(FileBytes& file, Random& random) {
  std::vector<Blob> blobs = sample::BlobsOf(file);
  if (blobs.empty()) return;
  const auto chosen = blobs.begin() + random.Below(blobs.size());
  const auto other = blobs.begin() + random.Below(blobs.size());
  switch (random.Below(6)) {
    case 0:
      blobs.insert(other, Blob(*chosen));
      break;
    case 1:
      blobs.erase(chosen);
      break;
    case 2:
      std::iter_swap(chosen, other);
      break;
    case 3:
      *chosen = sample::BlobOfKind(static_cast<model::Kind>(random.Below(model::kKinds.size())),
                                   chosen->data, random.Below(4));
      break;
    case 4:
      ResizeData(*chosen, random);
      break;
    default:
      MutateMetadata(chosen->metadata, random);
  }
  sample::Recount(blobs);
  file = WriteBundle(blobs, random.OneIn(2));
}

bool ResizeInBlob(FileBytes& file, sample::EntryPlace entry, bool grow) {
  Sink ignore;
  const grub::Bundle bundle = grub::CollectBundle(file, ignore);
  for (size_t index = 0; index < bundle.data.size(); ++index) {
    const Bytes data = bundle.data[index];
    const auto start = static_cast<size_t>(data.data() - file.data());
    if (entry.count_size == 0 || entry.count_at < start || entry.end > start + data.size())
      continue;
    std::vector<Blob> blobs = sample::BlobsOf(file);
    (grow ? sample::DuplicateEntry : sample::EraseEntry)(
        blobs[index].data,
        {entry.begin - start, entry.end - start, entry.count_at - start, entry.count_size});
    file = WriteBundle(blobs);
    return true;
  }
  return false;
}

}  // namespace ftprove::fuzz
