#include "invariants/claims/track/shipped_models.h"

#include <absl/strings/ascii.h>

#include "invariants/claims/track/chunk_index_types.h"

namespace ftprove {

ShippedModels::ShippedModels(const Track& track, std::span<const std::string_view> paths,
                             Judge& judge) {
  for (const std::string_view path : paths) unshipped_.insert(StemOf(path));
  std::string stem;
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (entry.type() != companions::kModelType) return Outcome::kNotCovered;
    const auto name = companions::WithoutClusterEnding(entry.name().value_or(""));
    if (!name) return Outcome::kSkipped;
    stem = companions::PathInCache(*name);
    absl::AsciiStrToLower(&stem);
    unshipped_.erase(std::string_view(stem));
    return Outcome::kJudged;
  });
}

bool ShippedModels::Has(std::string_view path) const {
  return !path.empty() && !unshipped_.contains(StemOf(path));
}

std::string_view ShippedModels::StemOf(std::string_view path) {
  const size_t dot = path.find_last_of(".\\");
  return dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path;
}

}  // namespace ftprove
