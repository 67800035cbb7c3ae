#pragma once

#include "invariants/claims/pvs/pvs_type.h"

namespace ftprove {

// A proven claim about each track.
inline Claim TrackClaim(ClaimKind kind, std::vector<const Role*> roles, std::string_view id,
                        std::string_view fields, std::string_view statement,
                        std::function<void(const Track&, Judge&)> check) {
  return {{id, Confidence::kProven, pvs::rules::kPage, fields, statement},
          kind,
          std::move(roles),
          OnEachTrack(std::move(check))};
}

// For one that the notes do not mark Proven.
inline Claim Enforced(Claim claim) {
  claim.rule.confidence = Confidence::kEnforced;
  return claim;
}

// TrackClaim() for each world of the track.
inline Claim TrackWorldClaim(ClaimKind kind, const Role& companion, std::string_view id,
                             std::string_view fields, std::string_view statement,
                             void (*check)(const Track&, const Item&, const pvs::Pvs&, Judge&)) {
  return TrackClaim(kind, {&kTrackWorld, &companion}, id, fields, statement,
                    [check](const Track& track, Judge& judge) {
                      for (const Item* item : track.ItemsWith(kTrackWorld))
                        check(track, *item, item->as<pvs::Pvs>(), judge);
                    });
}

}  // namespace ftprove
