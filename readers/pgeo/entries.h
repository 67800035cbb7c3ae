#pragma once

#include "readers/core/list.h"
#include "readers/core/list_info.h"
#include "readers/pgeo/hot_loops.h"

// The entries of a .pgeo whose sizes vary.
namespace ftprove::pgeo {

// The placement template that a run of a block's records came from.
struct Source {
  static constexpr size_t kMinSize = 4 + SourceSpan::kSize;
  Text name;
  SourceSpan span;

  template <class W>
  static Source Read(W& w) {
    return {w.String("name"), w.template Fixed<SourceSpan>()};
  }
};

// The placements of one model template.
struct Block {
  static constexpr size_t kMinSize = 16;
  Text name;
  Table<Placement> records;
  Table<Curve> curves;
  List<Source> sources;
  RecordsSummary summary = {};  // Only in Pgeo::blocks.

  template <class W>
  static Block Read(W& w) {
    Block block{w.String("name"), w.template Rows<Placement>("records"), {}, {}};
    if constexpr (W::kChecks) {
      block.summary = FastestLoops().summarise(block.records);
      if (block.summary.has_wrong_constant) [[unlikely]] {
        for (const Placement record : block.records) CheckAllowedValues(w.report, record);
      }
      ForEachRuleOf<Placement>(
          [&](const Rule& rule) { w.report.Judged(rule, block.records.size()); });
    }
    block.curves = w.template Rows<Curve>("curves");
    block.sources = w.template Entries<Source>("sources");
    if constexpr (W::kChecks) {
      w.Expect(block.curves.empty() || block.curves.size() == block.records.size(),
               rules::kBlockCurves, block.curves.count_at(), "is %d, but the block has %d records",
               block.curves.size(), block.records.size());
      if (!block.sources.empty()) w.Judged(rules::kBlockSources);
      block.CheckSources(w.report);
    }
    return block;
  }

 private:
  // One wrong number puts those after it out of step, so only the first is a finding.
  void CheckSources(Reporter report) const {
    uint64_t end = 0;
    for (uint32_t left = sources.size(); const Source& source : sources) {
      const SourceSpan span = source.span;
      if (span[SourceSpan::kFirst] != end) [[unlikely]] {
        return report(rules::kBlockSources, span.at(SourceSpan::kFirst), "expected %d, found %d",
                      end, span[SourceSpan::kFirst]);
      }
      end += span[SourceSpan::kRecords];
      if (--left == 0 ? end != records.size() : end > records.size()) [[unlikely]] {
        return report(rules::kBlockSources, span.at(SourceSpan::kRecords),
                      "the source ends at record %d, but the block has %d", end, records.size());
      }
    }
  }
};

struct Spline {
  static constexpr size_t kMinSize = 4 + SplineBox::kSize + 12;
  Text id;
  SplineBox box;
  Table<SplinePoint> points;
  Table<Scalar<float>> first_floats;
  Table<Scalar<float>> second_floats;

  template <class W>
  static Spline Read(W& w) {
    return {w.String("id"), w.template Fixed<SplineBox>(),
            w.template CheckedRows<SplinePoint>("points"),
            w.template Rows<Scalar<float>>("first_floats"),
            w.template Rows<Scalar<float>>("second_floats")};
  }
};

inline constexpr std::array kLists = {
    ListInfo{"list_a", "name"}, ListInfo{"list_a.sources", "name"},
    ListInfo{"list_b", "name"}, ListInfo{"list_b.sources", "name"},
    ListInfo{"splines", "id"},
};

}  // namespace ftprove::pgeo
