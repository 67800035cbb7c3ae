#pragma once

#include "invariants/engine/claim.h"
#include "readers/model/model.h"

// .modelbin files, whose content is a model::Model. They are loose, in a track's archives, or in a
// zip that the user named.
namespace ftprove {

extern const FileType kModelbinType;

extern const Role kModels;
extern const Role kTrackModels;

// An observed rule on each model in a track's archives.
inline Claim TrackModelRule(std::string_view id, std::string_view page, std::string_view fields,
                            std::string_view statement,
                            void (*check)(const Item&, const model::Model&, Judge&)) {
  return {{id, Confidence::kObserved, page, fields, statement},
          ClaimKind::kRule,
          {&kTrackModels},
          OnEachItem(check)};
}

// The topics, a file each.
std::vector<Claim> ElementRules();
std::vector<Claim> TrackModelRules();
std::vector<Claim> LevelRules();
std::vector<Claim> BandRules();
std::vector<Claim> ModelFigures();
std::vector<Claim> BoundsFigures();

}  // namespace ftprove
