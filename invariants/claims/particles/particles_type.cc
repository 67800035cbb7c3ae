#include "invariants/claims/particles/particles_type.h"

#include "invariants/engine/record_names.h"

namespace ftprove {
namespace {

// The strings take whatever follows the instances, so a count that is too small leaves no byte
// over. The chain shows it: it then goes on where the strings should start.
void ReadParticleFile(Item& item) {
  using particles::Particle;
  ReadWith<particles::CollectParticles>(item);
  const auto& file = item.as<particles::Particles>();
  const uint32_t last_link = file.particles.empty()
                                 ? file.header[particles::Header::kFirst]
                                 : file.particles[file.particles.size() - 1][Particle::kNext];
  if (file.complete && last_link == file.strings_offset &&
      file.strings_offset + Particle::kSize <= file.blob.size())
    item.problem = "its chain of instances goes on beyond their count";
}

class ParticleLabels final : public RecordLabels {
 public:
  explicit ParticleLabels(const particles::Particles& file) : particles_(file.particles) {}

  Positions PositionsIn(std::string_view section) const override {
    if (!IsOnMap(section)) return nullptr;
    return [this](uint32_t index) {
      const std::optional<particles::Particle> particle = particles_.Find(index);
      return particle ? std::optional((*particle)[particles::Particle::kPosition]) : std::nullopt;
    };
  }

  bool IsOnMap(std::string_view section) const override { return section == "particles"; }

 private:
  Table<particles::Particle> particles_;
};

std::vector<Claim> AllParticleClaims() {
  return JoinClaims(particles::kFormat,
                    [](const Rule& /*rule*/) -> const Role& { return kParticles; },
                    {ParticleClaims});
}

}  // namespace

constinit const FileType kParticlesType{
    .name = ".particlebin",
    .claims = AllParticleClaims,
    .read = ReadParticleFile,
    .format = &particles::kFormat,
    .role_with_section = [](std::string_view /*section*/) -> const Role& { return kParticles; },
    .labels = [](const Item& item, const Listing& /*listing*/) -> std::unique_ptr<RecordLabels> {
      return std::make_unique<ParticleLabels>(item.as<particles::Particles>());
    }};

constinit const Role kParticles{.type = &kParticlesType, .name = ".particlebin file"};

}  // namespace ftprove
