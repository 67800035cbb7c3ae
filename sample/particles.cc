#include "sample/particles.h"

#include <absl/container/flat_hash_map.h>

#include "readers/grub/walk.h"
#include "readers/particles/particles.h"

namespace ftprove::sample {
namespace {

using grub::BlobRecord;
using grub::MetadataRecord;
using particles::Particle;

uint32_t Offset(const Writer& out) { return static_cast<uint32_t>(out.bytes.size()); }

void Pad(Writer& out) { out.bytes.resize(out.bytes.size() + grub::PaddingAfter(out.bytes.size())); }

void WriteMetadata(Writer& out, const std::vector<BlobMetadata>& metadata) {
  const size_t first = out.bytes.size();
  for (const BlobMetadata& entry : metadata)
    out.Add<MetadataRecord>().Set(MetadataRecord::kTag, entry.tag);
  for (size_t record = first; const BlobMetadata& entry : metadata) {
    const size_t size = std::min<size_t>(entry.payload.size(), MetadataRecord::kLongSize);
    if (size == MetadataRecord::kLongSize) out.Count(entry.payload.size());
    RecordWriter(out.bytes, record)
        .Set(MetadataRecord::kSizeAndVersion, static_cast<uint16_t>(size << 4 | 1))
        .Set(MetadataRecord::kPayloadOffset, static_cast<uint16_t>(out.bytes.size() - record));
    out.Raw(entry.payload);
    record += MetadataRecord::kSize;
  }
}

}  // namespace

FileBytes WriteBundle(const std::vector<Blob>& blobs, bool padded) {
  Writer out;
  out.Add<grub::Magic>().Set(grub::Magic::kMagic, grub::Tag("Grub"));
  const RecordWriter header = out.Add<grub::Header>();
  std::vector<RecordWriter> records;
  for (const Blob& blob : blobs)
    records.push_back(
        out.Add<BlobRecord>().Set(BlobRecord::kTag, blob.tag).Set(BlobRecord::kMajor, blob.major));
  for (size_t i = 0; i < blobs.size(); ++i) {
    records[i]
        .Set(BlobRecord::kMetadataCount, static_cast<uint16_t>(blobs[i].metadata.size()))
        .Set(BlobRecord::kMetadataOffset, Offset(out));
    WriteMetadata(out, blobs[i].metadata);
  }
  if (padded) Pad(out);
  header.Set(grub::Header::kHeaderSize, Offset(out));
  for (size_t i = 0; i < blobs.size(); ++i) {
    if (i > 0) Pad(out);
    const auto size = static_cast<uint32_t>(blobs[i].data.size());
    records[i]
        .Set(BlobRecord::kDataOffset, Offset(out))
        .Set(BlobRecord::kDataSize, size)
        .Set(BlobRecord::kDataSizeAgain, size);
    out.Raw(blobs[i].data);
  }
  if (padded) Pad(out);
  header.Set(grub::Header::kFileSize, Offset(out))
      .Set(grub::Header::kBlobCount, static_cast<uint32_t>(blobs.size()));
  return std::move(out.bytes);
}

Blob ParticleBlob(const std::vector<Effect>& effects) {
  using particles::Header;
  const auto strings_offset =
      static_cast<uint32_t>(Header::kSize + effects.size() * Particle::kSize);
  Writer strings;
  absl::flat_hash_map<std::string, uint32_t> offsets;
  const auto offset_of = [&](const std::string& text) {
    const auto [entry, is_new] = offsets.try_emplace(text, strings_offset + Offset(strings));
    if (is_new) strings.Raw(AsBytes(text)).Put<uint8_t>(0);
    return entry->second;
  };
  Writer out;
  out.Add<Header>()
      .Set(Header::kCount, static_cast<uint32_t>(effects.size()))
      .Set(Header::kFirst, effects.empty() ? particles::kNull : Header::kSize);
  for (const Effect& effect : effects) {
    const uint32_t start = Offset(out);
    const RecordWriter particle = out.Add<Particle>();
    particle.Set(Particle::kName, offset_of(effect.name))
        .Set(Particle::kEffect, offset_of(effect.effect))
        .Set(Particle::kRoute, offset_of(effect.route));
    particle.Set(Particle::kTag, offset_of(effect.tag))
        .Set(Particle::kGroup, offset_of(effect.group))
        .Set(Particle::kFlag, effect.flag);
    particle.Set(Particle::kPosition, effect.position)
        .Set(Particle::kRotation, effect.rotation)
        .Set(Particle::kExtent, {3, 6, 3})
        .Set(Particle::kDistance, 80);
    for (size_t slot = 0; slot + 1 < Particle::kChain.size(); ++slot) {
      particle.Set(Field<uint32_t>("link", Particle::kChain[slot].offset + 4),
                   start + Particle::kChain[slot + 1].offset);
    }
    particle.Set(Particle::kNext, Offset(out) == strings_offset ? particles::kNull : Offset(out));
  }
  return {particles::kBlobTag, 7, std::move(out.Raw(strings.bytes).bytes)};
}

FileBytes WriteParticles(const std::vector<Effect>& effects, bool padded) {
  return WriteBundle({ParticleBlob(effects)}, padded);
}

std::vector<Effect> RandomEffects(uint32_t count, uint64_t seed) {
  Random random(seed);
  std::vector<Effect> effects;
  for (uint32_t i = 0; i < count; ++i) {
    const auto [cos, sin] = random.Turn();
    effects.push_back(
        {absl::StrFormat("synthetic_Instance%d", i / 4),
         absl::StrFormat("synthetic_effect_%d", i % 3 == 0 ? i % 50 : 0),
         std::array{"~12;34", "", "", "7"}[i % 4],
         i == 1 ? "[SYNTHETIC]" : "",
         i % 5 == 0 ? "" : absl::StrFormat("group_%d", i % 25),
         static_cast<uint8_t>(i % 16 == 0 ? 1 : 0),
         {random.Between(-9000, 9000), random.Between(1, 900), random.Between(-9000, 9000)},
         {0, sin, 0, cos}});
  }
  return effects;
}

}  // namespace ftprove::sample
