#pragma once

#include <memory>
#include <span>
#include <vector>

#include "readers/pvs/pvs.h"

namespace ftprove::pvs {

struct DecodedTransform {
  Vector position;
  Matrix matrix;
  std::array<float, 4> tint;
};

// Where each instance's rows start, in the form that the check of the rows needs.
struct RowSpans {
  // A first row for each instance, then the number of rows, then padding.
  std::unique_ptr<uint32_t[]> starts;
  size_t invalid = 0;  // How many instances have a span that runs backwards or out of the table.
};

// The loops over the three large tables of a .pvs, for one instruction set. CollectPvs() runs their
// checks itself; call them to get a table decoded in the same pass. An output is either empty, or
// has room for every record; if not, they throw std::length_error.
struct HotLoops {
  const char* instruction_set;
  void (*check_transforms)(const Pvs& pvs, Sink& sink, std::span<DecodedTransform> out);
  RowSpans (*check_instances)(const Pvs& pvs, Sink& sink);
  // `spans` must be of the same file.
  void (*check_lod_rows)(const Pvs& pvs, const RowSpans& spans, Sink& sink,
                         std::span<uint32_t> models, std::span<uint32_t> instances);
  // Box::axes(), faster.
  Matrix (*decode_axes)(Box box);
};

// Those that this processor can run, the fastest first. All give the same results.
const std::vector<HotLoops>& AvailableHotLoops();

}  // namespace ftprove::pvs
