// A .pgeo's header against its records and splines.
#include "invariants/claims/particles/particles_type.h"
#include "invariants/claims/pgeo/pgeo_type.h"
#include "readers/pgeo/region.h"

namespace ftprove {
namespace {

using pgeo::Placement;

void CheckOneSpline(const Item& item, const PlacementFile& file, Judge& judge) {
  if (file.kind != pgeo::kSplineKind || !file.complete) return;
  judge.Once([&] {
    if (file.splines.size() != 1)
      judge.Report(item, file.splines.count_at(), "expected 1, found %d", file.splines.size());
  });
}

void CheckSplineOrigin(const Item& item, const PlacementFile& file, Judge& judge) {
  if (file.kind != pgeo::kSplineKind) return;
  for (const pgeo::Block& block : file.blocks) {
    judge.Each(block.records, [&](Placement record) {
      const std::array<uint32_t, 3> words = record[Placement::kPosition];
      const auto* other = std::ranges::find_if(words, [](uint32_t word) { return word != 0; });
      if (other == words.end()) return;
      judge.Report(item,
                   record.at(Placement::kPosition, static_cast<size_t>(other - words.begin())),
                   "expected 0, found 0x%08X", *other);
    });
  }
}

// A finding for the first axis on which the point lies outside.
template <class Point>
void ExpectInBox(const Item& item, const pgeo::WidenedBox& box, const uint8_t* at,
                 const Point& point, Judge& judge) {
  for (size_t axis = 0; axis < point.size(); ++axis) {
    if (!box.Excludes(axis, point[axis])) continue;
    return judge.Report(
        item, at + axis * sizeof(uint32_t),
        "%.10g is outside the header's box, which once widened runs from %.10g to %.10g",
        point[axis], box.min[axis], box.max[axis]);
  }
}

void CheckRecordsInBox(const Item& item, const PlacementFile& file, Judge& judge) {
  if (file.kind == pgeo::kSplineKind) return;
  pgeo::Region region;
  for (const pgeo::Block& block : file.blocks) {
    judge.AddCounts(block.records.size(), 0);
    region.TakeIn(block.summary.region);
  }
  const pgeo::WidenedBox box(file.box);
  if (box.Covers(region)) return;
  for (const pgeo::Block& block : file.blocks) {
    for (const Placement record : block.records)
      ExpectInBox(item, box, record.at(Placement::kPosition), record.position(), judge);
  }
}

void CheckSplinesInBox(const Item& item, const PlacementFile& file, Judge& judge) {
  judge.Each(file.splines, [&](const pgeo::Spline& spline) {
    for (const Field<float, 3>& corner : {pgeo::SplineBox::kMin, pgeo::SplineBox::kMax})
      ExpectInBox(item, pgeo::WidenedBox(file.box), spline.box.at(corner), spline.box[corner],
                  judge);
  });
}

void CheckPlacementRoute(const Item& item, const PlacementFile& file, Judge& judge) {
  if (!file.has_header) return;
  judge.Once([&] {
    if (!IsRoute(file.route)) judge.Report(item, file.route.at, kNotARoute, Quote{file.route});
  });
}

}  // namespace

std::vector<Claim> PlacementRules() {
  using enum Confidence;
  return {
      PgeoRule("pgeo.spline.one", kProven, "header.kind splines.count",
               "A file of kind 5 has one spline.", CheckOneSpline),
      PgeoRule("pgeo.spline.origin", kProven,
               "header.kind list_a.records.position list_b.records.position",
               "The records of a file of kind 5 have no bit set in their positions.",
               CheckSplineOrigin),
      PgeoRule("pgeo.box.records", kProven,
               "header.kind header.min header.max list_a.records.position list_b.records.position",
               "The records of a file of kind 0 or 2 lie in the header's box, give or take one "
               "step of an f32 and one of 1/65,535.",
               CheckRecordsInBox),
      PgeoRule("pgeo.box.splines", kProven, "header.min header.max splines.min splines.max",
               "Both corners of a spline's box lie in the header's, give or take the same.",
               CheckSplinesInBox),
      {{"pgeo.route-grammar", kObserved, grub::rules::kPage, "header.route",
        "A file's route is empty, or is written like that of a particle instance."},
       ClaimKind::kRule,
       {&kPgeo},
       OnEachItem(CheckPlacementRoute)},
  };
}

}  // namespace ftprove
