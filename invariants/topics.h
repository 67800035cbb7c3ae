#pragma once

#include <vector>

#include "invariants/claim.h"

// The claims that no reader checks, a function and a file for each topic.
namespace ftprove {

std::vector<Claim> CellClaims();
std::vector<Claim> WorldRules();
std::vector<Claim> WorldFigures();
std::vector<Claim> ChunkClaims();
std::vector<Claim> AssetManifestClaims();
std::vector<Claim> LibraryClaims();
std::vector<Claim> PropertyRules();
std::vector<Claim> PropertyFigures();
std::vector<Claim> SkyFigures();
std::vector<Claim> ParticleClaims();
std::vector<Claim> ZipClaims();

// A claim about each world file: `check(file, world, findings)`.
template <class CheckOne>
Claim WorldClaim(ClaimKind kind, std::string_view id, Confidence confidence,
                 std::string_view fields, std::string_view statement, CheckOne check) {
  return {{id, confidence, pvs::rules::kPage, fields, statement},
          kWorld,
          kind,
          EachFile<pvs::Pvs>(kWorld, check)};
}

// A claim about each .ppr file with the part `input`: `check(file, properties, findings)`.
template <class CheckOne>
Claim PropertyClaim(ClaimKind kind, Input input, std::string_view id, Confidence confidence,
                    std::string_view fields, std::string_view statement, CheckOne check) {
  return {{id, confidence, ppr::rules::kPage, fields, statement},
          input,
          kind,
          EachFile<Properties>(input, check)};
}

// A claim about each track whose files with these parts are whole: `check(track, findings)`.
template <class CheckOne>
Claim TrackClaim(ClaimKind kind, Inputs inputs, std::string_view id, std::string_view fields,
                 std::string_view statement, CheckOne check) {
  return {{id, Confidence::kProven, pvs::rules::kPage, fields, statement},
          inputs,
          kind,
          [=](const Install& install, Findings& findings) {
            for (const Track& track : install.tracks) {
              if (track.Has(inputs)) check(track, findings);
            }
          }};
}

// The same for each world of the track: `check(track, file, world, findings)`.
template <class CheckOne>
Claim TrackWorldClaim(ClaimKind kind, Inputs inputs, std::string_view id, std::string_view fields,
                      std::string_view statement, CheckOne check) {
  return TrackClaim(kind, inputs | kTrackWorld, id, fields, statement,
                    [=](const Track& track, Findings& findings) {
                      for (const File* file : track.worlds) {
                        if ((file->inputs & kTrackWorld) != 0)
                          check(track, *file, *file->as<pvs::Pvs>(), findings);
                      }
                    });
}

}  // namespace ftprove
