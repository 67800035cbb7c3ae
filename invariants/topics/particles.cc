// The routes of particle instances, and what is counted in .particlebin files.
#include <absl/container/flat_hash_map.h>

#include <ranges>

#include "invariants/topics.h"

namespace ftprove {
namespace {

using particles::Particle;
using particles::Particles;

bool IsRoute(std::string_view route) {
  return std::ranges::all_of(std::views::split(route, ';'), [](const auto& part) {
    const std::string_view id(part.begin(), part.end());
    return IsDecimal(id.starts_with('~') ? id.substr(1) : id);
  });
}

void CheckRouteGrammar(const File& file, const Particles& content, Findings& findings) {
  // By offset, since every instance may share one long string. Nothing for a route that is valid.
  absl::flat_hash_map<uint32_t, std::optional<std::string_view>> wrong_routes;
  for (const Particle particle : content.particles) {
    const auto [entry, is_new] = wrong_routes.try_emplace(particle[Particle::kRoute]);
    std::optional<std::string_view>& wrong = entry->second;
    if (is_new) {
      const std::string_view route = content.StringAt(entry->first).value_or("");
      if (!IsRoute(route)) wrong = route;
    }
    if (wrong)
      findings.Add(file, particle.at(Particle::kRoute), "%s is not a list of route ids",
                   Quote{*wrong});
  }
}

// How many instances have each text in a string field.
std::map<std::string_view, size_t> Uses(const Particles& content, const Field<uint32_t>& field) {
  absl::flat_hash_map<uint32_t, size_t> by_offset;
  for (const Particle particle : content.particles) ++by_offset[particle[field]];
  std::map<std::string_view, size_t> uses;
  for (const auto& [offset, count] : by_offset) {
    if (const std::optional<std::string_view> text = content.StringAt(offset)) uses[*text] += count;
  }
  return uses;
}

bool IsRouteFile(const File& file) {
  return FileName(ParentOf(file.entry.key)) == "routedefinitions";
}

// A track's own file, unless it is empty like the home space's.
bool IsTrackFile(const File& file, const Particles& content) {
  return !IsRouteFile(file) && !content.particles.empty();
}

void MeasureParticleFiles(const Install& install, Findings& findings) {
  std::map<std::string_view, size_t> totals;
  std::vector<size_t> route_sizes;
  install.ForEach<Particles>(kParticles, [&](const File& file, const Particles& content) {
    const size_t size = content.particles.size();
    totals["files"] += 1;
    totals["instances"] += size;
    totals["empty files"] += size == 0 ? 1 : 0;
    totals["route files"] += IsRouteFile(file) ? 1 : 0;
    totals["instances in route files"] += IsRouteFile(file) ? size : 0;
    if (IsRouteFile(file) && size > 0) route_sizes.push_back(size);
    if (IsTrackFile(file, content)) Census(findings, file).Count("instances", size);
  });
  totals["route files with instances"] = route_sizes.size();
  totals["fewest instances in those"] = route_sizes.empty() ? 0 : std::ranges::min(route_sizes);
  totals["most instances in those"] = route_sizes.empty() ? 0 : std::ranges::max(route_sizes);
  Census(findings).CountAll(totals);
}

void MeasureNames(const Install& install, Findings& findings) {
  install.ForEach<Particles>(kParticles, [&](const File& file, const Particles& content) {
    if (!IsTrackFile(file, content)) return;
    const Census census(findings, file);
    census.Count("names", Uses(content, Particle::kName).size());
    census.Count("effects", Uses(content, Particle::kEffect).size());
  });
  if (findings.figures.empty())
    findings.CannotCheck("no track has a .particlebin file with instances");
}

void MeasureTrackFile(const Particles& content, const Census& census) {
  constexpr size_t kCommonest = 5;
  std::map<std::string_view, size_t> groups = Uses(content, Particle::kGroup);
  census.Count("groups", groups.size());
  census.Count("instances with an empty group", groups[""]);
  census.Count("instances with an empty tag", Uses(content, Particle::kTag)[""]);
  census.Count("flags set", std::ranges::count_if(content.particles, [](Particle particle) {
                 return particle[Particle::kFlag] == 1;
               }));
  const std::map<std::string_view, size_t> uses = Uses(content, Particle::kEffect);
  std::vector<std::pair<std::string_view, size_t>> effects(uses.begin(), uses.end());
  std::ranges::stable_sort(effects, std::greater(),
                           [](const auto& effect) { return effect.second; });
  effects.resize(std::min(effects.size(), kCommonest));
  for (const auto& [effect, count] : effects)
    census.Count("instances of " + std::string(effect), count);
}

void MeasureTracks(const Install& install, Findings& findings) {
  size_t old_files = 0;
  install.ForEach<Particles>(kParticles, [&](const File& file, const Particles& content) {
    const grub::BlobRecord blob = content.bundle.blobs[0];
    old_files += blob[grub::BlobRecord::kMajor] == 6 && blob[grub::BlobRecord::kMinor] == 0 ? 1 : 0;
    if (IsTrackFile(file, content)) MeasureTrackFile(content, Census(findings, file));
  });
  Census(findings).Count("files of version 6.0", old_files);
}

}  // namespace

std::vector<Claim> ParticleClaims() {
  using enum ClaimKind;
  using enum Confidence;
  using grub::rules::kPage;
  return {
      {{"particles.route-grammar", kObserved, kPage, "particles.route_offset",
        "A route string, unless empty, lists numbers with semicolons between them, each with an "
        "optional ~ in front."},
       kParticles,
       kRule,
       EachFile<Particles>(kParticles, CheckRouteGrammar)},
      {{"particles.census.files", kProven, kPage, "particles_header.particle_count",
        "How many particle files and instances there are, for tracks and for routes."},
       kParticles,
       kFigure,
       MeasureParticleFiles},
      {{"particles.census.names", kProven, kPage, "particles.name_offset particles.effect_offset",
        "How many different names and effects a track's particle file has."},
       kParticles,
       kFigure,
       MeasureNames},
      {{"particles.census.track", kObserved, kPage,
        "particles.group_offset particles.tag_offset particles.flag",
        "How many files have version 6.0, and the groups, tags, flags and commonest effects of a "
        "track's particle file."},
       kParticles,
       kFigure,
       MeasureTracks},
  };
}

}  // namespace ftprove
