#include "sample/particles.h"

#include <absl/container/flat_hash_map.h>

#include "readers/particles/particles.h"

namespace ftprove::sample {

using particles::Particle;

Blob ParticleBlob(const std::vector<Effect>& effects) {
  using particles::Header;
  const auto strings_offset =
      static_cast<uint32_t>(Header::kSize + effects.size() * Particle::kSize);
  Writer strings;
  absl::flat_hash_map<std::string, uint32_t> offsets;
  const auto offset_of = [&](const std::string& text) {
    const auto [entry, is_new] = offsets.try_emplace(text, strings_offset + strings.size());
    if (is_new) strings.Raw(AsBytes(text)).Put<uint8_t>(0);
    return entry->second;
  };
  Writer out;
  out.Add<Header>()
      .Set(Header::kCount, static_cast<uint32_t>(effects.size()))
      .Set(Header::kFirst, effects.empty() ? particles::kNull : Header::kSize);
  for (const Effect& effect : effects) {
    const uint32_t start = out.size();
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
    particle.Set(Particle::kNext, out.size() == strings_offset ? particles::kNull : out.size());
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
