#include "readers/particles/particles.h"

#include <gmock/gmock.h>

#include "sample/particles.h"

namespace ftprove::particles {
namespace {

using sample::FileBytes;
using testing::ElementsAre;

TEST(Particles, FieldsAreWhereTheNotesPutThem) {
  sample::Writer out;
  out.Raw(AsBytes("burG")).Put(0x0101).Put(44).Put(44 + 157).Count(1);
  out.Raw(AsBytes("BLCP")).Put(7).Put(44).Put(44).Put(157).Put(157);
  out.Put(8).Count(1).Put(16).Put(16);
  out.Put(145).Put(16 + 8).Put(147).Put(16 + 112).Put(1).Put(0).Put(0).Put(0).Put(1.0F);
  out.Put(1.0F).Put(2.0F).Put(3.0F).Put(0.0F).Put(0.6F).Put(0.0F).Put(0.8F).Put(4.0F).Put(5.0F).Put(
      6.0F);
  out.Put(kNull).Put(80.0F).Put(0).Put(kNull).Put(16 + 96).Put(kNull).Put(kNull);
  out.Put(153).Put(16 + 121).Put(150).Put(16 + 104).Put<uint8_t>(1).Put(154).Put(16 + 88);
  out.Raw(AsBytes({"n\0fx\0~7\0\0gr\0", 12}));
  const Particles file = ReadParticles(out.bytes).value();
  const Particle particle = file.particles[0];
  EXPECT_EQ(file.StringAt(particle[Particle::kEffect]), "fx");
  EXPECT_EQ(file.StringAt(particle[Particle::kRoute]), "~7");
  EXPECT_EQ(file.StringAt(particle[Particle::kTag]), "");
  EXPECT_EQ(file.StringAt(particle[Particle::kGroup]), "gr");
  EXPECT_EQ(file.StringAt(148), std::nullopt);
  EXPECT_THAT(particle[Particle::kPosition], ElementsAre(1, 2, 3));
  EXPECT_THAT(particle[Particle::kExtent], ElementsAre(4, 5, 6));
  EXPECT_EQ(particle[Particle::kDistance], 80);
}

TEST(Particles, RotationMayBeOffByOneHundredThousandth) {
  const auto accepts = [](float length) {
    return ReadParticles(sample::WriteParticles(
                             {{.name = "a", .effect = "b", .rotation = {0, 0, 0, length}}}))
        .ok();
  };
  EXPECT_TRUE(accepts(1.000009F));
  EXPECT_TRUE(accepts(0.999991F));
  EXPECT_FALSE(accepts(1.000011F));
  EXPECT_FALSE(accepts(0.999989F));
}

TEST(Particles, RandomFilesReadBackAsWritten) {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const std::vector<sample::Effect> effects = sample::RandomEffects(seed, seed);
    const FileBytes bytes = WriteParticles(effects, seed % 2 == 0);
    const Particles file = ReadParticles(bytes).value();
    ASSERT_EQ(file.particles.size(), effects.size());
    for (size_t i = 0; i < effects.size(); ++i) {
      const Particle particle = file.particles[i];
      EXPECT_EQ(file.StringAt(particle[Particle::kName]), effects[i].name);
      EXPECT_EQ(file.StringAt(particle[Particle::kRoute]), effects[i].route);
      EXPECT_EQ(file.StringAt(particle[Particle::kGroup]), effects[i].group);
      EXPECT_EQ(particle[Particle::kPosition], effects[i].position);
      EXPECT_EQ(particle[Particle::kRotation], effects[i].rotation);
      EXPECT_EQ(particle[Particle::kFlag], effects[i].flag);
    }
  }
}

}  // namespace
}  // namespace ftprove::particles
