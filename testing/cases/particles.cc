#include "sample/particles.h"

#include <cmath>

#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

ClaimCase InParticles(std::string id, const std::string& field, double value, Ids also = {}) {
  return Setting(std::move(id), kParticlesFile, field, value, std::move(also));
}

Damage Bundling(const std::vector<sample::Blob>& blobs) {
  return [blobs](TestInstall& install) { install.files[kParticlesFile] = WriteBundle(blobs); };
}

}  // namespace

std::vector<ClaimCase> ParticleCases() {
  const sample::Blob plain = sample::ParticleBlob({{"a", "b"}});
  const auto changed = [&](auto change) {
    sample::Blob blob = plain;
    change(blob);
    return Bundling({blob});
  };
  const auto with_route = [](const char* route) {
    return Bundling({sample::ParticleBlob({{"a", "b", route}})});
  };
  const auto with_route_file = [](const std::string& stem) -> Damage {
    return [=](TestInstall& install) {
      install.files["media/Stripped/gs/brio/routedefinitions/" + stem + ".particlebin"] =
          sample::WriteParticles({});
    };
  };
  return {
      InParticles("grub.layout", "header.magic", 0),
      InParticles("grub.layout", "header.ones[1]", 2),
      InParticles("grub.layout", "header.zero", 1),
      InParticles("grub.layout", "header.header_size", 48),
      InParticles("grub.layout", "header.file_size", 1),
      InParticles("grub.layout", "blobs[0].metadata_offset", 0),
      InParticles("grub.layout", "blobs[0].data_offset", 48),
      InParticles("grub.layout", "blobs[0].size_again", 1),
      {"particles.container", "header.blob_count", Bundling({plain, plain})},
      InParticles("particles.container", "blobs[0].tag", 1),
      {"particles.container", "blobs[0].metadata_count",
       changed([](sample::Blob& blob) { blob.metadata = {{1, {2}}}; })},
      InParticles("particles.version", "blobs[0].major", 6),
      InParticles("particles.version", "blobs[0].major", 8),
      InParticles("particles.header", "particles_header.eight", 9),
      InParticles("particles.header", "particles_header.sixteen", 20),
      InParticles("particles.header", "particles_header.first", 0xFFFFFFFF),
      InParticles("particles.header", "particles_header.particle_count", 0xFFFFFFFF),
      InParticles("particles.constants", "particles[1].one", 0),
      InParticles("particles.constants", "particles[1].zeros[2]", 1),
      InParticles("particles.constants", "particles[1].one_float", 2),
      InParticles("particles.constants", "particles[1].null_after_extent", 0),
      InParticles("particles.constants", "particles[1].zero", 1),
      InParticles("particles.constants", "particles[1].null_slot", 0),
      InParticles("particles.constants", "particles[1].last_slot", 0),
      InParticles("particles.links", "particles[2].name_link", 0),
      InParticles("particles.links", "particles[2].effect_link", 0),
      InParticles("particles.links", "particles[2].route_link", 0),
      InParticles("particles.links", "particles[2].tag_link", 0),
      InParticles("particles.links", "particles[2].group_link", 0),
      InParticles("particles.links", "particles[2].null_link", 0),
      InParticles("particles.next", "particles[0].next", 0xFFFFFFFF),
      InParticles("particles.next", "particles[5].next", 16),
      InParticles("particles.flag", "particles[3].flag", 2),
      InParticles("particles.finite", "particles[0].position[1]", INFINITY),
      InParticles("particles.finite", "particles[0].rotation[2]", NAN),
      InParticles("particles.finite", "particles[0].extent[0]", NAN),
      InParticles("particles.finite", "particles[0].distance", -HUGE_VAL),
      InParticles("particles.rotation", "particles[4].rotation[0]", 0.01),
      InParticles("particles.string-ref", "particles[1].name_offset", 16 + 6 * 129 + 1),
      InParticles("particles.string-ref", "particles[2].route_offset", 0),
      SettingText("particles.strings", kParticlesFile, "strings[0].text", "\x1B"),
      {"particles.strings", "strings[2].text",
       [](TestInstall& install) {
         sample::Blob blob = sample::ParticleBlob({{"", "b", "", "", "last"}});
         blob.data.pop_back();
         Bundling({blob})(install);
       }},
      {"particles.strings-used", "strings[3].text",
       changed([](sample::Blob& blob) { blob.data.push_back(0); })},
      {"particles.route-name", "file names[0]", with_route_file("route_brio")},
      {"particles.route-name", "file names[0]", with_route_file("route1x_brio")},
      {"particles.route-name", "file names[0]", with_route_file("route1_other")},
      {"particles.route-grammar", "particles[0].route_offset", with_route("1;")},
      {"particles.route-grammar", "particles[0].route_offset", with_route("~~1")},

      {"particles.census.files", "instances", Bundling({plain})},
      {"particles.census.names", "effects", Bundling({plain})},
      {"particles.census.track", "flags set", InParticles("", "particles[3].flag", 1).damage},
  };
}

}  // namespace ftprove::test
