#include "reports/comparison.h"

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
  // There is no old value, so the manifest's has to stand in.
  if (older->status == Status::kUnchecked)
    return newer.status == Status::kHolds ? Change::kRepaired : Change::kNew;
  moved = MovedFigures(*older, newer);
  if (!moved.empty()) return Change::kFiguresMoved;
  return older->status == Status::kBroken ? Change::kRepaired : Change::kNone;
}

Severity SeverityOf(Change change, const ClaimResult& claim) {
  if (claim.known_broken) return claim.is_excused() ? Severity::kFine : Severity::kNeedsLook;
  if (change == Change::kNone || change == Change::kRepaired) return Severity::kFine;
  if (change == Change::kNew && claim.status == Status::kHolds) return Severity::kFine;
  const bool worse = claim.status == Status::kBroken && change != Change::kOtherFindings;
  return worse && claim.is_proven() ? Severity::kBroken : Severity::kNeedsLook;
}

// Calls `visit(old or null, new or null)` for each key of either list, in the order of the keys.
template <class T, class Key, class Visit>
void ForEachPair(const std::vector<T>& older, const std::vector<T>& newer, Key key, Visit visit) {
  std::map<std::string, std::pair<const T*, const T*>> pairs;
  for (const T& each : older) pairs[key(each)].first = &each;
  for (const T& each : newer) pairs[key(each)].second = &each;
  for (const auto& [name, pair] : pairs) visit(pair.first, pair.second);
}

template <class T>
SizeChange Sizes(std::string T::* name, const T* older, const T* newer) {
  SizeChange change;
  if (older != nullptr) change = {older->*name, older->size, {}};
  if (newer != nullptr) change = {newer->*name, change.old_size, newer->size};
  return change;
}

std::vector<SizeChange> CompareSections(const FileRecord& older, const FileRecord& newer) {
  std::multimap<uint64_t, SizeChange> by_offset;
  ForEachPair(
      older.sections, newer.sections, [](const SectionRecord& section) { return section.name; },
      [&](const SectionRecord* a, const SectionRecord* b) {
        if (a != nullptr && b != nullptr && a->size == b->size && a->digest == b->digest) return;
        by_offset.emplace(b != nullptr ? b->offset : UINT64_MAX, Sizes(&SectionRecord::name, a, b));
      });
  std::vector<SizeChange> changes;
  for (auto& [offset, change] : by_offset) changes.push_back(std::move(change));
  return changes;
}

void AddFileChanges(const std::vector<FileRecord>& older, const std::vector<FileRecord>& newer,
                    std::vector<FileChange>& changes) {
  ForEachPair(
      older, newer, [](const FileRecord& file) { return Lower(file.path); },
      [&](const FileRecord* a, const FileRecord* b) {
        const bool both = a != nullptr && b != nullptr;
        const bool hashed = both && a->digest && b->digest;
        if (both && a->size == b->size && (!hashed || a->digest == b->digest)) return;
        changes.push_back({Sizes(&FileRecord::path, a, b),
                           hashed ? CompareSections(*a, *b) : std::vector<SizeChange>()});
      });
}

}  // namespace

Comparison Compare(const Result& older, const Result& newer, const Selection& selection) {
  Comparison comparison{older.build, {}, {}};
  std::map<std::string_view, const ClaimResult*> before;
  for (const ClaimResult& claim : older.claims) before[claim.id] = &claim;
  for (const ClaimResult& claim : newer.claims) {
    const ClaimResult* old_claim = before[claim.id];
    ClaimChange change;
    change.change = ChangeOf(old_claim, claim, change.moved);
    change.severity = SeverityOf(change.change, claim);
    if (old_claim != nullptr) change.before = *old_claim;
    comparison.claims[claim.id] = std::move(change);
  }
  for (const ClaimResult& claim : older.claims) {
    if (selection.Includes(claim.id) && !comparison.claims.contains(claim.id))
      comparison.gone.push_back(claim.id);
  }
  return comparison;
}

std::vector<FileChange> CompareFiles(const Inventory& older, const Inventory& newer) {
  std::vector<FileChange> changes;
  AddFileChanges(older.files, newer.files, changes);
  if (older.archives && newer.archives) AddFileChanges(*older.archives, *newer.archives, changes);
  return changes;
}

}  // namespace ftprove
