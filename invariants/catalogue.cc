#include "invariants/catalogue.h"

#include <numeric>

#include "invariants/topics.h"
#include "readers/formats.h"

namespace ftprove {
namespace {

// The files that a reader's rule is about. The first matching start of its id decides.
Inputs InputsOfReaderRule(std::string_view id) {
  static constexpr std::array<std::pair<std::string_view, Inputs>, 13> kStarts = {{
      {"pvs.layout", kPvs},
      {"pvs.header", kPvs},
      {"pvs.", kWorld},
      {"plib.layout", kPlib},
      {"plib.version", kPlib},
      {"plib.strings", kPlib},
      {"plib.group.", kGrassGroups},
      {"plib.", kTemplates},
      {"ppr.", kPpr},
      {"grub.", kParticles},
      {"particles.", kParticles},
      {"track.chunk-index.", kChunkMaps | kContentsLists},
      {"track.manifest.", kLooseManifest | kArchivedManifest},
  }};
  return std::ranges::find_if(kStarts,
                              [id](const auto& start) { return id.starts_with(start.first); })
      ->second;
}

std::vector<Claim> JoinClaims() {
  std::vector<Claim> claims;
  for (const Format* format : AllFormats()) {
    for (const Rule* rule : format->rules) claims.push_back({*rule, InputsOfReaderRule(rule->id)});
  }
  for (const Rule* rule : companions::rules::kAll)
    claims.push_back({*rule, InputsOfReaderRule(rule->id), ClaimKind::kInstallRule});
  for (const auto topic :
       {CellClaims, WorldRules, WorldFigures, ChunkClaims, AssetManifestClaims, LibraryClaims,
        PropertyRules, PropertyFigures, SkyFigures, ParticleClaims, ZipClaims}) {
    std::ranges::move(topic(), std::back_inserter(claims));
  }
  static constexpr std::array<std::string_view, 7> kFamilies = {"pvs",  "track",     "plib", "ppr",
                                                                "grub", "particles", "zip"};
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) {
    const std::string_view id = claim.rule.id;
    return std::pair(std::ranges::find(kFamilies, id.substr(0, id.find('.'))),
                     claim.kind == ClaimKind::kFigure);
  });
  return claims;
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(
          row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

const std::vector<Claim>& BuiltInClaims() {
  static const std::vector<Claim> kClaims = JoinClaims();
  return kClaims;
}

std::vector<const Claim*> AllClaims(std::span<const Claim> user_claims) {
  std::vector<const Claim*> claims;
  for (const Claim& claim : BuiltInClaims()) claims.push_back(&claim);
  for (const Claim& claim : user_claims) claims.push_back(&claim);
  return claims;
}

std::vector<std::string> ClaimIds(std::span<const Claim> user_claims) {
  std::vector<std::string> ids;
  for (const Claim* claim : AllClaims(user_claims)) ids.emplace_back(claim->rule.id);
  return ids;
}

std::span<const Uncovered> UncoveredStatements() {
  static constexpr std::array<Uncovered, 7> kUncovered = {{
      {"Model bounds contain their vertices; band k shows a model's LOD k; what the backdrops "
       "cover",
       "ftprove does not read the geometry in .modelbin files."},
      {"Placements that .pgeo files make too; impostors and proxies; placed templates that have no "
       "model",
       "ftprove does not read .pgeo files."},
      {"Which instances the main view draws", "Only part of the rule is known."},
      {"Particular keys of curves, particular LOD bands, routes and tags, and that most words by "
       "pgeo id are -1",
       "They are examples, with no set to count over."},
      {"The axes of frames; how stems and grass differ by season; that range ends are among the "
       ".pvs distances; templates with a zero box; "
       "what version 9 names refer to; the other sun and emissive counts; the bounds of particle "
       "positions",
       "They are observations that nobody has written a rule for yet."},
      {"What shaders do with the scales; RTTI names; AnimatedCollisionMeshes.xml",
       "They need shaders, the executable, or a file whose format is not described."},
      {"Whatever is marked Inferred or Unknown", "It says nothing that bytes could contradict."},
  }};
  return kUncovered;
}

bool MatchesGlob(std::string_view glob, std::string_view text) {
  // Where to take up again, one character further on, if what follows the last * does not match.
  std::optional<std::pair<std::string_view, std::string_view>> retry;
  while (!text.empty()) {
    if (glob.starts_with('*')) {
      glob.remove_prefix(1);
      retry = {glob, text};
    } else if (glob.starts_with('?') || glob.starts_with(text[0])) {
      glob.remove_prefix(1);
      text.remove_prefix(1);
    } else if (retry) {
      retry->second.remove_prefix(1);
      std::tie(glob, text) = *retry;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*') == std::string_view::npos;
}

std::string Nearest(std::string_view name, std::span<const std::string> names) {
  constexpr size_t kLongest = 200;
  const std::string wanted = Lower(name.substr(0, kLongest));
  const auto nearest = std::ranges::min_element(
      names, {}, [&](const std::string& each) { return EditDistance(wanted, Lower(each)); });
  return nearest == names.end() ? "" : *nearest;
}

bool Selection::Includes(std::string_view id) const {
  const auto matches = [id](const std::string& glob) { return MatchesGlob(glob, id); };
  return (only.empty() || std::ranges::any_of(only, matches)) &&
         std::ranges::none_of(skip, matches);
}

absl::Status Selection::Validate(std::span<const std::string> ids) const {
  for (const std::vector<std::string>* globs : {&only, &skip}) {
    for (const std::string& glob : *globs) {
      if (std::ranges::none_of(ids, [&](const std::string& id) { return MatchesGlob(glob, id); })) {
        return absl::InvalidArgumentError(
            absl::StrFormat("no claim matches '%s'; the nearest is %s", glob, Nearest(glob, ids)));
      }
    }
  }
  if (std::ranges::none_of(ids, [this](const std::string& id) { return Includes(id); })) {
    return absl::InvalidArgumentError("no claim is selected");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<const Claim*>> Selection::Apply(
    std::span<const Claim> user_claims) const {
  if (absl::Status status = Validate(ClaimIds(user_claims)); !status.ok()) return status;
  std::vector<const Claim*> claims = AllClaims(user_claims);
  std::erase_if(claims, [this](const Claim* claim) { return !Includes(claim->rule.id); });
  return claims;
}

}  // namespace ftprove
