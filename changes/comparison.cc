#include "changes/comparison.h"

namespace ftprove {
namespace {

std::vector<Figure> MovedFigures(const ClaimResult& older, const ClaimResult& newer) {
  std::map<std::pair<std::string, std::string>, Figure> figures;
  const auto take = [&](const ClaimResult& claim, std::optional<Value> Figure::* side) {
    for (const std::vector<Figure>* list : {&claim.figures, &claim.uncompared_figures}) {
      for (const Figure& figure : *list) {
        figures.try_emplace({figure.scope, figure.name}, Figure{figure.scope, figure.name})
                .first->second.*
            side = figure.found;
      }
    }
  };
  take(older, &Figure::expected);
  take(newer, &Figure::found);
  std::vector<Figure> moved;
  for (auto& [key, figure] : figures) {
    if (figure.differs()) moved.push_back(std::move(figure));
  }
  return moved;
}

Change ChangeOf(const ClaimResult* older, const ClaimResult& newer, std::vector<Figure>& moved) {
  if (newer.status == Status::kUnchecked) return Change::kUnchecked;
  if (older == nullptr) return Change::kNew;
  if (newer.status == Status::kBroken) {
    if (older->status != Status::kBroken) return Change::kNewlyBroken;
    if (newer.finding_count > older->finding_count) return Change::kMoreFindings;
    const bool same = newer.finding_count == older->finding_count &&
                      newer.findings_digest == older->findings_digest;
    return same ? Change::kNone : Change::kOtherFindings;
  }
  if (older->status == Status::kUnchecked) return Change::kNew;
  moved = MovedFigures(*older, newer);
  if (!moved.empty()) return Change::kFiguresMoved;
  return older->status == Status::kBroken ? Change::kRepaired : Change::kNone;
}

}  // namespace

Comparison Compare(const Result& older, const Result& newer, const Selection& selection) {
  Comparison comparison{older.build, older.snapshot.has_value(), {}, {}};
  std::map<std::string_view, const ClaimResult*> before;
  for (const ClaimResult& claim : older.claims) before[claim.id] = &claim;
  for (const ClaimResult& claim : newer.claims) {
    const ClaimResult* old_claim = before[claim.id];
    ClaimChange change;
    change.change = ChangeOf(old_claim, claim, change.moved);
    if (old_claim != nullptr) change.before = *old_claim;
    comparison.claims[claim.id] = std::move(change);
  }
  for (const ClaimResult& claim : older.claims) {
    if (selection.Includes(claim.id) && !comparison.claims.contains(claim.id))
      comparison.gone.push_back(claim.id);
  }
  return comparison;
}

}  // namespace ftprove
