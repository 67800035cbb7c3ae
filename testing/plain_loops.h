#pragma once

#include <string_view>
#include <vector>

#include "readers/model/model.h"
#include "readers/pgeo/region.h"
#include "readers/pvs/hot_loops.h"

// The checks of the three large .pvs tables, of .pgeo records and of meshes said again, a record at
// a time and with their offsets spelled out. Tests and fuzzers compare the vector loops with them,
// and benchmarks time them.
namespace ftprove::test {

// The id of the rule, and the offset.
using Breach = std::pair<std::string_view, size_t>;

void PlainTransforms(const pvs::Pvs& pvs, std::vector<Breach>& breaches,
                     std::span<pvs::DecodedTransform> out);
void PlainLodRows(const pvs::Pvs& pvs, std::vector<Breach>& breaches, std::span<uint32_t> models,
                  std::span<uint32_t> instances);
void PlainInstances(const pvs::Pvs& pvs, std::vector<Breach>& breaches);

// The instruction sets whose findings or decoded bits differ from those of the plain loops.
std::vector<std::string_view> DisagreeingInstructionSets(const pvs::Pvs& pvs);
// The same for the records of a .pgeo block.
std::vector<std::string_view> DisagreeingInstructionSets(Table<pgeo::Placement> records,
                                                         const pgeo::Cell& cell);
// The same for a mesh's indices, and for its positions against a slab that reaches `limit`.
std::vector<std::string_view> DisagreeingInstructionSets(const model::Geometry& geometry,
                                                         uint16_t limit);

}  // namespace ftprove::test
