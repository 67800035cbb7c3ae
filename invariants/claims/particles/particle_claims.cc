// The routes of particle instances, and what is counted in .particlebin files.
#include <absl/container/flat_hash_map.h>

#include <ranges>

#include "invariants/claims/particles/particles_type.h"

namespace ftprove {
namespace {

using particles::Particle;
using particles::Particles;

void CheckRouteGrammar(const Item& item, const Particles& content, Judge& judge) {
  // By offset, since every instance may share one long string. Nothing for a route that is valid.
  absl::flat_hash_map<uint32_t, std::optional<std::string_view>> wrong_routes;
  judge.Each(content.particles, [&](Particle particle) {
    if (!content.IsStringStart(particle[Particle::kRoute])) return Outcome::kSkipped;
    const auto [entry, is_new] = wrong_routes.try_emplace(particle[Particle::kRoute]);
    std::optional<std::string_view>& wrong = entry->second;
    if (is_new) {
      const std::string_view route = content.StringAt(entry->first).value_or("");
      if (!IsRoute(route)) wrong = route;
    }
    if (wrong) judge.Report(item, particle.at(Particle::kRoute), kNotARoute, Quote{*wrong});
    return Outcome::kJudged;
  });
}

// In lower case. The path of a loose file may start below the folders that say what it is.
std::string WithFolders(const FoundFile& file) {
  if (file.place == file.key || file.location.empty()) return file.key;
  const fs::path folder = AbsolutePath(file.location).parent_path();
  return Lower(absl::StrFormat("%s/%s/%s", TextOf(folder.parent_path().filename()),
                               TextOf(folder.filename()), FileName(file.key)));
}

bool IsRouteFile(const Item& item) {
  return FileName(ParentOf(WithFolders(*item.file))) == "routedefinitions";
}

constinit const Role kRouteFiles{
    .type = &kParticlesType,
    .name = ".particlebin file in a routedefinitions folder",
    .by_content = [](const Item& item) { return YesIf(IsRouteFile(item)); }};

void CheckRouteName(const Item& item, const Particles& /*content*/, Judge& judge) {
  constexpr std::string_view kStart = "route";
  const std::string path = WithFolders(*item.file);
  const std::string ending = absl::StrFormat("_%s.particlebin", FileName(ParentOf(ParentOf(path))));
  judge.Once([&] {
    const std::string_view name = FileName(path);
    if (name.starts_with(kStart) && name.ends_with(ending) &&
        IsDecimal(name.substr(kStart.size(), name.size() - kStart.size() - ending.size())))
      return;
    judge.Report(item, {0, "file names", 0}, "expected route, a number and %s", Quote{ending});
  });
}

// Makes each instance a record of a figure that counts the texts of these fields.
void JudgeStringFields(const Particles& content, std::initializer_list<Field<uint32_t>> fields,
                       Judge& judge) {
  judge.Each(content.particles, [&](Particle particle) {
    const auto resolves = [&](const Field<uint32_t>& field) {
      return content.IsStringStart(particle[field]);
    };
    return std::ranges::all_of(fields, resolves) ? Outcome::kJudged : Outcome::kSkipped;
  });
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

// A track's own file, unless it is empty like the home space's.
bool IsTrackFile(const Item& item) {
  return !IsRouteFile(item) && !item.as<Particles>().particles.empty();
}

struct ParticleFiles {
  Totals totals;
  uint32_t smallest_route = UINT32_MAX;  // Of those with instances.
  uint32_t largest_route = 0;

  void Merge(ParticleFiles&& other) {
    totals.Merge(std::move(other.totals));
    smallest_route = std::min(smallest_route, other.smallest_route);
    largest_route = std::max(largest_route, other.largest_route);
  }
};

ParticleFiles SummariseParticleFile(const Item& item, Judge& judge) {
  const uint32_t size = item.as<Particles>().particles.size();
  const uint32_t in_route = IsRouteFile(item) ? size : 0;
  if (IsTrackFile(item)) Census(judge, item).Count("instances", size);
  return {{{"files", 1},
           {"instances", size},
           {"empty files", size == 0 ? 1 : 0},
           {"route files", IsRouteFile(item) ? 1 : 0},
           {"instances in route files", in_route},
           {"route files with instances", in_route > 0 ? 1 : 0}},
          in_route > 0 ? in_route : UINT32_MAX,
          in_route};
}

void MeasureParticleFiles(const ParticleFiles& files, Judge& judge) {
  const Census census(judge);
  census.CountAll(files.totals);
  census.Count("fewest instances in those", std::min(files.smallest_route, files.largest_route));
  census.Count("most instances in those", files.largest_route);
}

void MeasureNames(const Item& item, const Particles& content, Judge& judge) {
  if (!IsTrackFile(item)) return;
  JudgeStringFields(content, {Particle::kName, Particle::kEffect}, judge);
  const Census census(judge, item);
  census.Count("names", Uses(content, Particle::kName).size());
  census.Count("effects", Uses(content, Particle::kEffect).size());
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

Totals MeasureVersionAndTrack(const Item& item, Judge& judge) {
  const auto& content = item.as<Particles>();
  if (IsTrackFile(item)) {
    JudgeStringFields(content, {Particle::kGroup, Particle::kTag, Particle::kEffect}, judge);
    MeasureTrackFile(content, Census(judge, item));
  }
  const grub::BlobRecord blob = content.bundle.blobs[0];
  const bool is_old = blob[grub::BlobRecord::kMajor] == 6 && blob[grub::BlobRecord::kMinor] == 0;
  return {{"files of version 6.0", is_old ? 1 : 0}};
}

}  // namespace

bool IsRoute(std::string_view route) {
  return std::ranges::all_of(std::views::split(route, ';'), [](const auto& part) {
    const std::string_view id(part.begin(), part.end());
    return IsDecimal(id.starts_with('~') ? id.substr(1) : id);
  });
}

std::vector<Claim> ParticleClaims() {
  using enum ClaimKind;
  using enum Confidence;
  using grub::rules::kPage;
  return {
      {{"particles.route-name", kProven, kPage, "",
        "A file in TRACK/routedefinitions is called routeID_TRACK.particlebin, in any letter "
        "case."},
       kRule,
       {&kRouteFiles},
       OnEachItem(CheckRouteName)},
      {{"particles.route-grammar", kObserved, kPage, "particles.route_offset",
        "A route string, unless empty, lists numbers with semicolons between them, each with an "
        "optional ~ in front."},
       kRule,
       {&kParticles},
       OnEachItem(CheckRouteGrammar)},
      {{"particles.census.files", kProven, kPage, "particles_header.particle_count",
        "How many particle files and instances there are, for tracks and for routes."},
       kFigure,
       {&kParticles},
       Fold(SummariseParticleFile, MeasureParticleFiles)},
      {{"particles.census.names", kProven, kPage, "particles.name_offset particles.effect_offset",
        "How many different names and effects a track's particle file has."},
       kFigure,
       {&kParticles},
       OnEachItem(MeasureNames)},
      {{"particles.census.track", kObserved, kPage,
        "particles.group_offset particles.tag_offset particles.flag",
        "How many files have version 6.0, and the groups, tags, flags and commonest effects of a "
        "track's particle file."},
       kFigure,
       {&kParticles},
       SumUp(MeasureVersionAndTrack)},
  };
}

}  // namespace ftprove
