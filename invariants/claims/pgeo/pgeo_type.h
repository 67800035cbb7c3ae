#pragma once

#include "invariants/engine/claim.h"
#include "readers/pgeo/pgeo.h"

// .pgeo files, loose or in a track's archives, whose content is a PlacementFile.
namespace ftprove {

extern const FileType kPgeoType;

extern const Role kPgeo;
extern const Role kTrackPgeo;

// No field has it: it is the first of these among the words of a file's name.
enum class Style : uint8_t { kDo, kSo, kUlc, kUlp, kCwd, kNone };
inline constexpr std::array<std::string_view, 5> kStyleWords = {"do", "so", "ulc", "ulp", "cwd"};

Style StyleOf(std::string_view path);

struct PlacementFile : pgeo::Pgeo {
  Style style = Style::kNone;
};

// A rule on each .pgeo file, wherever it is.
inline Claim PgeoRule(std::string_view id, Confidence confidence, std::string_view fields,
                      std::string_view statement,
                      void (*check)(const Item&, const PlacementFile&, Judge&)) {
  return {{id, confidence, pgeo::rules::kPage, fields, statement},
          ClaimKind::kRule,
          {&kPgeo},
          OnEachItem(check)};
}

// A figure of each track's .pgeo entries, and of the items with the `other_roles`.
template <class Sums>
Claim PlacementFigure(std::string_view id, std::string_view fields, std::string_view statement,
                      std::vector<const Role*> other_roles = {},
                      Confidence confidence = Confidence::kProven) {
  other_roles.push_back(&kTrackPgeo);
  return {{id, confidence, pgeo::rules::kPage, fields, statement},
          ClaimKind::kFigure,
          std::move(other_roles),
          SumEntries<Sums>()};
}

// The topics, a file each.
std::vector<Claim> PlacementRules();
std::vector<Claim> PlacementListRules();
std::vector<Claim> PlacementCellClaims();
std::vector<Claim> PlacementTrackRules();
std::vector<Claim> PlacementFigures();
std::vector<Claim> PlacedTemplateFigures();

}  // namespace ftprove
