#include "invariants/engine/run.h"

#include <absl/strings/str_split.h>

#include "base/phrases.h"
#include "base/safe_text.h"
#include "invariants/engine/inventory.h"
#include "invariants/engine/left_out.h"
#include "invariants/engine/status.h"

namespace ftprove {
namespace {

constexpr std::string_view kHowToOpen = "to look inside a zip, name it and pass --deep";

void StartClaims(const Catalogue& catalogue, const RunOptions& options, const Selection& selection,
                 RunState& run, LeftOutClaims& left_out) {
  for (const Claim* claim : catalogue.ClaimsWith(options.added_claims)) {
    if (selection.HoldsBack(claim->rule.id)) {
      left_out.Add(*claim, Lack::kDeep);
    } else if (!selection.Includes(claim->rule.id)) {
      left_out.Add(*claim, Lack::kSelection);
    } else if (!run.listing.is_install && claim->kind != ClaimKind::kRule) {
      left_out.Add(*claim, Lack::kInstall);
    } else {
      run.claims.emplace_back(*claim, options.max_findings);
    }
  }
  left_out.AddDeep(options.selection.CountDeep());  // Those that were not even loaded.
  for (const FileType* type : catalogue.types()) run.claims_by_type[type];
  for (ClaimRun& claim : run.claims) {
    if (claim.claim->chooses_files()) continue;
    for (const Role* role : claim.claim->roles) {
      std::vector<ClaimRun*>& claims = run.claims_by_type.at(role->type);
      if (claims.empty() || claims.back() != &claim) claims.push_back(&claim);
    }
    const std::span<const HiddenPlace> hidden = run.listing.hidden;
    const size_t named = std::min(hidden.size(), Tally::kMostReasons);
    for (const HiddenPlace& place : hidden.first(named)) claim.AddHidden(place.path, place.why);
    claim.tally.unread.AddUnlisted(hidden.size() - named);
  }
}

ClaimResult FinishClaim(ClaimRun& claim, const Listing& listing, const RunOptions& options) {
  if (claim.check && !claim.on_tracks) {
    Judge judge(claim.claim->rule, options.max_findings, listing);
    claim.check->AtEnd(judge);
    claim.tally.Add(std::move(judge));
  }
  return ResultOf(*claim.claim, std::move(claim.tally), listing.is_install, options.expected);
}

absl::Status NoteStrayCompanions(const Plan& plan, bool is_install, Result& result) {
  const std::vector<const FoundFile*>& strays = plan.stray_companions;
  if (const auto named = std::ranges::find_if(strays, &FoundFile::named); named != strays.end()) {
    return absl::InvalidArgumentError(
        (*named)->path + " can only be checked with its track: give the track's folder");
  }
  if (!is_install && !strays.empty()) {
    result.notes.push_back(absl::StrFormat(
        "%s%s was not checked: it can only be checked with a track, and lies in none.",
        strays.front()->path,
        strays.size() > 1 ? ", like " + Counted(strays.size() - 1, "other file") + "," : ""));
  }
  return absl::OkStatus();
}

std::string WhyNotChecked(const FileOutcome& outcome) {
  return outcome.undescribed ? "its version has a layout that no claim is about"
                             : "no selected claim is about it";
}

void NoteUncheckedNamedFiles(const Listing& listing, std::span<const FileOutcome> outcomes,
                             Result& result) {
  for (size_t index = 0; index < outcomes.size(); ++index) {
    if (!listing.files[index].named || outcomes[index].concerned) continue;
    result.notes.push_back(absl::StrFormat("%s was not checked: %s.", listing.files[index].path,
                                           WhyNotChecked(outcomes[index])));
  }
}

void NoteShutEntries(const Listing& listing, std::span<const FileOutcome> outcomes,
                     Result& result) {
  uint64_t entries = 0;
  std::vector<const FoundFile*> archives;
  for (size_t index = 0; index < outcomes.size(); ++index) {
    entries += outcomes[index].shut_entries;
    if (outcomes[index].shut_entries > 0) archives.push_back(&listing.files[index]);
  }
  if (archives.empty()) return;
  result.notes.push_back(absl::StrFormat(
      "%s inside %s%s went unchecked: %s.", Counted(entries, "game file"), archives.front()->path,
      archives.size() > 1 ? " and " + Counted(archives.size() - 1, "other archive") : "",
      kHowToOpen));
}

void NoteLayouts(std::span<const FileOutcome> outcomes, std::span<const LayoutFile> layouts,
                 RunState& run, Result& result) {
  for (const LayoutFile& layout : layouts) {
    const auto files = std::ranges::count(outcomes, &layout, &FileOutcome::layout);
    result.layouts.push_back({SafeText(layout.name),
                              static_cast<uint64_t>(files) + run.entries_by_layout[&layout],
                              absl::StrSplit(LayoutFileText(layout), '\n', absl::SkipEmpty())});
  }
  result.layout_notes = std::move(run.layout_notes);
  std::ranges::move(std::move(run.notes_on_entries).Sorted(),
                    std::back_inserter(result.layout_notes));
  std::ranges::stable_sort(result.layout_notes, {},
                           [](const LayoutNote& note) { return Lower(note.file); });
  // The largest has the most kinds of record to find a change in.
  auto& [size, largest] = run.largest_stopped_entry;
  for (const FileOutcome& outcome : outcomes) {
    if (outcome.may_have_new_layout && (largest.empty() || outcome.record->size > size))
      run.largest_stopped_entry = {outcome.record->size, outcome.record->path};
  }
  if (largest.empty()) return;
  result.notes.push_back(absl::StrFormat(
      "If a patch changed the layout of %s, `ftprove layout` on that file works out how.",
      largest));
}

absl::Status NothingToCheck(const Catalogue& catalogue, const Listing& listing, bool deep,
                            std::span<const FileOutcome> outcomes) {
  const auto undescribed = std::ranges::find_if(outcomes, &FileOutcome::undescribed);
  if (undescribed == outcomes.end()) {
    const bool has_shut_zip = std::ranges::any_of(listing.files, [&](const FoundFile& file) {
      const FileType* type = catalogue.TypeOfFile(file.key);
      return type != nullptr && type->open != nullptr && type->index == nullptr &&
             !(deep && file.named);
    });
    return absl::InvalidArgumentError(
        absl::StrFormat("nothing to check: no selected claim applies to what is there%s%s",
                        has_shut_zip ? "; " : "", has_shut_zip ? kHowToOpen : ""));
  }
  return absl::InvalidArgumentError(
      absl::StrFormat("nothing to check in %s: %s",
                      listing.files[static_cast<size_t>(undescribed - outcomes.begin())].path,
                      WhyNotChecked(*undescribed)));
}

}  // namespace

Selection SelectionFor(const Catalogue& catalogue, const Listing& listing,
                       const RunOptions& options) {
  Selection selection = options.selection;
  for (const Claim* claim : catalogue.ClaimsWith(options.added_claims)) {
    if (!options.deep && claim->NeedsDeep(listing.is_install))
      selection.deep.emplace_back(claim->rule.id);
  }
  return selection;
}

absl::StatusOr<Result> RunClaims(const Catalogue& catalogue, const Listing& listing,
                                 const RunOptions& options) {
  assert(options.max_findings >= 1);
  const Selection selection = SelectionFor(catalogue, listing, options);
  if (absl::Status status = selection.Validate(catalogue.IdsWith(options.added_claims));
      !status.ok())
    return status;
  if (listing.files.empty() && listing.hidden.empty())
    return NothingToCheck(catalogue, listing, options.deep, {});

  Result result;
  result.is_install = listing.is_install;
  result.build = listing.build;
  result.notes = listing.notes;
  if (listing.is_install && options.expected != nullptr)
    result.expected_build = options.expected->build;

  Workers workers(options.jobs);
  RunState run{listing, workers, options.max_findings, options.deep, options.entry_digests};
  LeftOutClaims left_out;
  StartClaims(catalogue, options, selection, run, left_out);
  const Plan plan = MakePlan(catalogue, run, options.assumed);
  result.notes.insert(result.notes.end(), plan.notes.begin(), plan.notes.end());
  if (absl::Status status = NoteStrayCompanions(plan, listing.is_install, result); !status.ok())
    return status;
  std::vector<FileOutcome> outcomes = Stream(catalogue, run,
                                             {options.assumed, options.digests, options.progress,
                                              options.entry_progress, options.keep})
                                          .Run(plan);

  for (ClaimRun& claim : run.claims) {
    // Loose files choose the rules that need nothing but what is there.
    if (listing.is_install || claim.tally.roles_met.size() == claim.claim->roles.size()) {
      result.claims.push_back(FinishClaim(claim, listing, options));
    } else {
      left_out.Add(*claim.claim, claim.on_tracks ? Lack::kTrack : Lack::kFiles);
    }
  }
  if (result.claims.empty()) return NothingToCheck(catalogue, listing, options.deep, outcomes);
  if (absl::Status status = left_out.AddTo(result, selection); !status.ok()) return status;
  NoteUncheckedNamedFiles(listing, outcomes, result);
  NoteShutEntries(listing, outcomes, result);
  NoteLayouts(outcomes, options.assumed.layouts, run, result);
  result.inventory = TakeInventory(catalogue, run, outcomes);
  return result;
}

}  // namespace ftprove
