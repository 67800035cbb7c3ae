#include "invariants/engine.h"

#include "corpus_manifest/load.h"
#include "corpus_manifest/parallel.h"
#include "invariants/verdict.h"

namespace ftprove {
namespace {

// Loose files select the rules that need nothing but what is there.
void KeepApplicable(std::vector<const Claim*>& claims, const Install& install) {
  Inputs present = 0;
  for (const File& file : install.files) present |= file.inputs;
  std::erase_if(claims, [present](const Claim* claim) {
    return claim->kind != ClaimKind::kRule || (claim->inputs & ~present) != 0;
  });
}

void NoteUnusedUserClaims(std::span<const Claim*> claims, const RunOptions& options,
                          Result& result) {
  for (const Claim& claim : options.user_claims) {
    if (options.selection.Includes(claim.rule.id) &&
        std::ranges::find(claims, &claim) == claims.end()) {
      result.notes.push_back(absl::StrFormat(
          "Your claim %s was not run: it needs %s.", claim.rule.id,
          claim.kind == ClaimKind::kFigure ? "an install" : "files of another kind"));
    }
  }
}

FileRecord RecordOf(const File& file) {
  FileRecord record{file.entry.path, file.entry.size.value_or(0), file.digest};
  if (!file.digest) return record;
  for (const Section& section : file.log.sections()) {
    record.sections.push_back(
        {std::string(section.name), section.offset, section.size, section.records});
  }
  return record;
}

// Fills the inventory, and returns the jobs that put the digests into it.
std::vector<std::function<void()>> TakeInventory(Install& install, const ReadPlan& plan,
                                                 Inventory& inventory) {
  if ((plan.needed & PossibleInputs(FileKind::kZip)) != 0) inventory.archives.emplace();
  std::vector<std::pair<const File*, size_t>> to_hash;
  for (File& file : install.files) {
    if (!file.entry.size || file.entry.kind == FileKind::kArchivedManifest) continue;
    if (file.entry.kind == FileKind::kZip) {
      if (inventory.archives) inventory.archives->push_back(RecordOf(file));
      continue;
    }
    if (plan.digests && file.format != nullptr && file.content) {
      file.digest = 0;
      to_hash.emplace_back(&file, inventory.files.size());
    }
    inventory.files.push_back(RecordOf(file));
  }
  std::vector<std::function<void()>> jobs;
  for (const auto& [file, index] : to_hash) {
    FileRecord& record = inventory.files[index];
    const Bytes bytes = file->bytes();
    jobs.emplace_back([&record, bytes] { record.digest = Digest(bytes); });
    jobs.emplace_back([&record, bytes] {
      for (SectionRecord& section : record.sections)
        section.digest = Digest(bytes.subspan(section.offset, section.size));
    });
  }
  return jobs;
}

// Gathers all findings in their files' logs, names their places, and looks for layout changes.
std::vector<Troubled> SettleFindings(Install& install, std::vector<Findings>& findings,
                                     unsigned jobs) {
  std::map<const File*, std::vector<FindingLog*>> logs;
  for (Findings& claim : findings) {
    for (auto& [file, log] : claim.logs) logs[file].push_back(&log);
  }
  std::vector<Troubled> troubled;
  for (File& file : install.files) {
    if (const auto found = logs.find(&file); found != logs.end()) {
      for (FindingLog* log : found->second) file.log.Absorb(std::move(*log));
    }
    if (!file.log.rules().empty()) troubled.push_back({&file, {}});
  }
  ParallelFor(troubled.size(), jobs, [&](size_t index) {
    File& file = *troubled[index].file;
    if (file.format == nullptr || !file.content) return;
    file.log.NamePlaces(*file.format, file.bytes(), file.options);
    troubled[index].changes = FindLayoutChanges(file);
  });
  return troubled;
}

absl::Status NothingToCheck(const Install& install) {
  const bool other_version =
      std::ranges::any_of(install.files, [](const File& file) { return file.inputs == kAnyPvs; });
  return absl::InvalidArgumentError(
      other_version ? "nothing to check: a .pvs of version 0x63 has a layout that no claim is about"
                    : "nothing to check: no selected claim applies to what is there");
}

}  // namespace

absl::StatusOr<Result> RunClaims(Corpus corpus, const RunOptions& options) {
  absl::StatusOr<std::vector<const Claim*>> selected = options.selection.Apply(options.user_claims);
  if (!selected.ok()) return selected.status();
  std::vector<const Claim*>& claims = *selected;

  Result result;
  result.is_install = corpus.is_install;
  result.build = corpus.build;
  result.notes = corpus.notes;
  if (corpus.is_install && options.expected != nullptr)
    result.expected_build = options.expected->build;

  Install install = ArrangeInstall(std::move(corpus), options.assumed);
  if (!result.is_install) KeepApplicable(claims, install);
  ReadPlan plan{0, options.max_findings, options.jobs, options.digests, options.progress};
  for (const Claim* claim : claims) plan.needed |= claim->inputs;
  ReadFiles(install, plan);
  if (!result.is_install) KeepApplicable(claims, install);
  if (claims.empty() || install.files.empty()) return NothingToCheck(install);
  NoteUnusedUserClaims(claims, options, result);

  const Coverage coverage(install);
  std::vector<Findings> findings;
  findings.reserve(claims.size());
  std::vector<std::function<void()>> jobs = TakeInventory(install, plan, result.inventory);
  for (const Claim* claim : claims) {
    Findings& found = findings.emplace_back(claim->rule, options.max_findings);
    found.obstacles = coverage.Obstacles(claim->inputs);
    if (claim->check && (claim->kind != ClaimKind::kFigure || found.obstacles.empty())) {
      jobs.emplace_back([claim, &install, &found] { claim->check(install, found); });
    }
  }
  // From the back: of the claims on a world, which take longest, the slowest come last.
  ParallelFor(jobs.size(), options.jobs, [&](size_t index) { jobs[jobs.size() - 1 - index](); });

  const std::vector<Troubled> troubled = SettleFindings(install, findings, options.jobs);
  for (const Troubled& each : troubled) {
    for (const LayoutChange& change : each.changes)
      result.layout_notes.push_back({each.file->entry.path, change.offset, change.message});
  }
  for (size_t i = 0; i < claims.size(); ++i) {
    result.claims.push_back(Judge(*claims[i], std::move(findings[i]),
                                  {coverage, troubled, options.expected, options.max_findings}));
  }
  return result;
}

}  // namespace ftprove
