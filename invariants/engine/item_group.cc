#include "invariants/engine/item_group.h"

namespace ftprove {
namespace {

// Users' claims read the file itself, and the others its translation.
std::string WhyLayoutFails(const Claim& claim, const Item& item) {
  if (!item.translation) return {};
  return claim.is_users ? item.WhyFieldIsGone(claim.rule.fields)
                        : item.translation->WhyNotChecked(claim.rule.fields);
}

}  // namespace

std::optional<Match> MatchOf(ClaimRun& claim, const Item& item) {
  const Role* role = claim.RoleFor(item);
  const Answer answer = role != nullptr ? role->Has(item) : Answer::kNo;
  if (answer == Answer::kNo) return std::nullopt;
  const bool has_role = answer == Answer::kYes;
  std::string lack = WhyLayoutFails(*claim.claim, item);
  const bool whole = has_role && (item.whole() || !role->needs_content) && lack.empty();
  return Match{&claim, &item, role, has_role, whole, std::move(lack)};
}

NamedFindings NameFindings(Item& item, RunState& run) {
  if (item.log.rules().empty() || item.type->format == nullptr) return {};
  item.NamePlaces();
  return {FindWrongRuns(item), NameRecordsOfFindings(item, item.log, run.listing)};
}

ItemGroup::ItemGroup(RunState& run, std::span<Item> items, const TrackFolder* track)
    : run_(run), items_(items), named_(items.size()) {
  for (const Item& item : items_) MatchItem(item);
  if (track == nullptr) return;
  track_.emplace(Track{*track, items});
  MatchTrack();
}

void ItemGroup::MatchItem(const Item& item) {
  for (ClaimRun* claim : run_.claims_by_type.at(item.type)) {
    std::optional<Match> found = MatchOf(*claim, item);
    if (!found) continue;
    const Match& match = matches_.emplace_back(*std::move(found));
    const bool is_figure = claim->claim->kind == ClaimKind::kFigure;
    if (!claim->check || !match.has_role || !match.lack.empty() || match.role->stays_with_track ||
        (is_figure && !match.whole) ||
        (item.tie == Item::Tie::kInTrackArchive && !claim->judges_entries))
      continue;
    AddTask([claim, &item, is_figure, &judge = NewJudge(*claim)] {
      judge.RunOn(item, *claim->check, is_figure);
    });
  }
}

void ItemGroup::MatchTrack() {
  std::set<const ClaimRun*> incomplete;
  for (const Match& match : matches_) {
    if (!match.whole) incomplete.insert(match.claim);
  }
  for (ClaimRun& claim : run_.claims) {
    if (!claim.on_tracks || !claim.check || !claim.track_is_whole || incomplete.contains(&claim))
      continue;
    AddTask([this, &claim, &judge = NewJudge(claim)] { claim.check->OnTrack(*track_, judge); });
  }
}

Judge& ItemGroup::NewJudge(ClaimRun& claim) {
  judgings_.push_back({&claim, Judge(claim.claim->rule, run_.max_findings, run_.listing)});
  return judgings_.back().judge;
}

bool ItemGroup::Concerned(const Item& item) const {
  // The matches are in the order of the items.
  return std::ranges::binary_search(matches_, &item, {}, &Match::item);
}

void ItemGroup::Run(bool spread) {
  const auto for_each = [&](size_t count, absl::FunctionRef<void(size_t)> task) {
    if (spread) return run_.workers.ForEach(count, task);
    for (size_t index = 0; index < count; ++index) task(index);
  };
  // From the back, where the longest tasks are.
  for_each(tasks_.size(), [&](size_t index) { tasks_[tasks_.size() - 1 - index](); });

  for (Judging& judging : judgings_) judging.judge.MoveFindingsTo(items_);
  for_each(items_.size(), [&](size_t index) { named_[index] = NameFindings(items_[index], run_); });

  const std::lock_guard lock(run_.mutex);
  for (const Match& match : matches_) AddToTally(match);
  for (Judging& judging : judgings_) judging.claim->tally.Add(std::move(judging.judge));
  for (const Item& item : items_) run_.AddLayoutNotes(item, named_[IndexOf(item)].runs);
}

void ItemGroup::AddToTally(const Match& match) {
  const Item& item = *match.item;
  Tally& tally = match.claim->tally;
  tally.roles_met.insert(match.role);
  if (!match.whole) {
    const bool only_lacks = item.whole() && !match.lack.empty();
    tally.AddUnread(item.name(), only_lacks ? match.lack : match.role->WhyUnread(item));
    if (match.claim->on_tracks) match.claim->track_is_whole = false;
  }
  if (match.has_role) ++tally.items;
  const RuleCounts::Counted counted = item.log.CountsOf(match.claim->claim->logged_rule());
  if (match.lack.empty()) {
    tally.judged += counted.judged;
    tally.skipped += counted.skipped;
  }
  match.claim->AddFindings(item, named_[IndexOf(item)]);
}

}  // namespace ftprove
