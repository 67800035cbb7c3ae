#pragma once

#include <memory>
#include <span>

#include "readers/pvs/pvs.h"

// Checks and decodes the three large tables of a .pvs with the widest vectors that the processor
// has. CollectPvs() runs these checks itself; call them to get the tables decoded in the same pass.
namespace ftprove::pvs {

struct DecodedTransform {
  Vector position;
  Matrix matrix;
  std::array<float, 4> tint;
};

// `out` is empty, or has room for every transform.
void CheckTransforms(const Pvs& pvs, Sink& sink, std::span<DecodedTransform> out = {});

// Where each instance's rows start, in the form that CheckLodRows() needs.
struct RowSpans {
  // A first row for each instance, then the number of rows, then padding.
  std::unique_ptr<uint32_t[]> starts;
};

RowSpans CheckInstances(const Pvs& pvs, Sink& sink);

// `spans` is of the same file. Both outputs are empty, or have room for every row.
void CheckLodRows(const Pvs& pvs, const RowSpans& spans, Sink& sink,
                  std::span<uint32_t> models = {}, std::span<uint32_t> instances = {});

}  // namespace ftprove::pvs
