#include "invariants/engine/item_series.h"

#include "invariants/engine/item_group.h"

namespace ftprove {

ItemSeries::ItemSeries(RunState& run, const Item& first) : run_(run) {
  for (ClaimRun* claim : run.claims_by_type.at(first.type)) {
    const std::vector<const Role*>& roles = claim->claim->roles;
    const Role* role = *std::ranges::find(roles, first.type, &Role::type);
    if (role->by_key != nullptr || role->by_content != nullptr) {
      choosy_roles_.push_back(role);
    } else if (claim->RoleFor(first) == nullptr) {
      continue;
    }
    Check* own = claim->judges_entries ? claim->check.get() : nullptr;
    std::unique_ptr<Check> fork = own != nullptr ? own->Fork() : nullptr;
    Check* check = fork ? fork.get() : own;
    shares_.push_back({claim, role, std::move(fork), check,
                       Judge(claim->claim->rule, run.max_findings, run.listing)});
  }
}

bool ItemSeries::IsPlain(const Item& item) const {
  return item.whole() && !item.translation && item.log.rules().empty() &&
         std::ranges::all_of(choosy_roles_,
                             [&](const Role* role) { return role->Has(item) == Answer::kYes; });
}

uint64_t ItemSeries::Take(Item& item) {
  if (!IsPlain(item)) {
    ItemGroup group(run_, {&item, 1});
    group.Run(false);
    return group.FindingsIn(item);
  }
  ++items_;
  counts_.Add(*item.log.counts());
  for (Share& share : shares_) {
    if (share.check == nullptr) continue;
    share.judge.RunOn(item, *share.check, share.claim->claim->kind == ClaimKind::kFigure);
    if (share.judge.has_findings()) share.judge.MoveFindingsTo({&item, 1});
  }
  return item.log.rules().empty() ? 0 : TallyFindings(item);
}

uint64_t ItemSeries::TallyFindings(Item& item) {
  NamedFindings named = NameFindings(item, run_);
  const std::lock_guard lock(run_.mutex);
  for (const Share& share : shares_) share.claim->AddFindings(item, named);
  run_.AddLayoutNotes(item, named.runs);
  return named.count;
}

void ItemSeries::Finish() && {
  if (items_ == 0) return;
  const std::lock_guard lock(run_.mutex);
  for (Share& share : shares_) {
    if (share.fork) share.fork->AtEnd(share.judge);
    const RuleCounts::Counted counted = counts_.Of(share.claim->claim->logged_rule());
    share.judge.AddCounts(counted.judged, counted.skipped);
    Tally& tally = share.claim->tally;
    tally.roles_met.insert(share.role);
    tally.items += items_;
    tally.Add(std::move(share.judge));
  }
}

}  // namespace ftprove
