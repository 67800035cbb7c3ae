#include "invariants/verdict.h"

#include "corpus_manifest/safe_text.h"
#include "readers/core/path.h"
#include "readers/core/schema.h"

namespace ftprove {
namespace {

uint64_t RecordsExamined(const File& file, std::span<const std::string_view> fields) {
  uint64_t records = file.entries;
  for (const Section& section : file.log.sections()) {
    const auto is_in_section = [&](std::string_view field) {
      return field.starts_with('<') || IsWithin(field, section.name);
    };
    if (std::ranges::any_of(fields, is_in_section)) records += section.records;
  }
  return records;
}

// What an incomplete file cannot supply. A zip that cannot be listed can still be counted.
Inputs LostInputs(const File& file) {
  return file.entry.kind == FileKind::kZip ? Inputs{kZipEntries} : file.inputs;
}

bool IsConsequence(size_t offset, std::span<const LayoutChange> changes) {
  return std::ranges::any_of(changes, [offset](const LayoutChange& change) {
    return offset >= change.consequences_begin && offset < change.consequences_end;
  });
}

void ListFindings(const Evidence& evidence, ClaimResult& result) {
  // Each file's first finding is listed before any file's second, so that one file hides no other.
  struct Candidate {
    size_t rank;
    const Troubled* troubled;
    const Finding* finding;
  };
  std::vector<Candidate> candidates;
  for (const Troubled& troubled : evidence.troubled) {
    for (const RuleFindings& findings : troubled.file->log.rules()) {
      if (findings.rule->id != result.id) continue;
      result.finding_count += findings.count;
      result.findings_digest += MixDigest(NameDigest(troubled.file->entry.key), findings.digest);
      for (size_t rank = 0; rank < findings.listed.size(); ++rank)
        candidates.push_back({rank, &troubled, &findings.listed[rank]});
    }
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::rank);
  candidates.resize(std::min(candidates.size(), evidence.max_findings));
  std::ranges::stable_sort(candidates, {}, &Candidate::troubled);
  for (const auto& [rank, troubled, finding] : candidates) {
    result.findings.push_back({troubled->file->entry.path, finding->offset, finding->path,
                               SafeText(finding->Message()),
                               IsConsequence(finding->offset, troubled->changes)});
  }
}

void CompareFigures(std::vector<Figure> measured, const ExpectedFigures& expected,
                    ClaimResult& result) {
  std::map<std::pair<std::string, std::string>, Figure> figures;
  for (Figure& figure : measured) {
    std::pair key(figure.scope, figure.name);
    figures.emplace(std::move(key), std::move(figure));
  }
  for (const ExpectedFigure& known : expected.figures) {
    Figure& figure = figures.try_emplace({known.scope, known.name}, Figure{known.scope, known.name})
                         .first->second;
    figure.expected = known.value;
    figure.tolerance = known.tolerance;
  }
  for (auto& [key, figure] : figures) {
    (expected.partial && !figure.expected ? result.uncompared_figures : result.figures)
        .push_back(std::move(figure));
  }
}

void JudgeFigures(const Claim& claim, std::vector<Figure> measured, const CorpusManifest* manifest,
                  ClaimResult& result) {
  ExpectedFigures expected{{}, true};
  if (manifest != nullptr) {
    if (const auto known = manifest->claims.find(result.id); known != manifest->claims.end()) {
      expected = known->second;
    } else if (claim.expected && !measured.empty()) {
      expected.figures = {{measured.front().scope, measured.front().name, *claim.expected}};
    } else {
      result.unchecked_reasons.emplace_back(
          "the manifest has no value for this figure; record one with `ftprove record`");
    }
  }
  CompareFigures(std::move(measured), expected, result);
}

}  // namespace

Coverage::Coverage(const Install& install) {
  for (const File& file : install.files) {
    present_ |= file.inputs;
    (file.whole() ? whole_[file.inputs] : incomplete_).push_back(&file);
  }
}

std::vector<std::string> Coverage::Obstacles(Inputs inputs) const {
  constexpr size_t kMostNamed = 10;
  std::vector<std::string> reasons;
  size_t unnamed = 0;
  for (const File* file : incomplete_) {
    if ((LostInputs(*file) & inputs) == 0) continue;
    if (reasons.size() < kMostNamed) {
      reasons.push_back(SafeText(file->entry.path + ": " + file->problem));
    } else {
      ++unnamed;
    }
  }
  if (unnamed > 0) reasons.push_back(absl::StrFormat("%d more files could not be read", unnamed));
  ForEachInput(inputs & ~present_, [&](Input input) {
    reasons.push_back("there is no " + std::string(InputName(input)));
  });
  return reasons;
}

void Coverage::CountExamined(const Claim& claim, ClaimResult& result) const {
  const std::vector<std::string_view> fields = FieldsOf(claim.rule);
  const auto count = [&](const File* file) {
    ++result.files_examined;
    result.records_examined += RecordsExamined(*file, fields);
  };
  for (const auto& [inputs, files] : whole_) {
    if ((inputs & claim.inputs) != 0) std::ranges::for_each(files, count);
  }
  for (const File* file : incomplete_) {
    if ((file->inputs & claim.inputs) == 0) continue;
    const bool suffices = (LostInputs(*file) & claim.inputs) == 0;
    if (suffices || (file->content && claim.kind == ClaimKind::kRule)) count(file);
  }
}

ClaimResult Judge(const Claim& claim, Findings findings, const Evidence& evidence) {
  ClaimResult result;
  result.id = claim.rule.id;
  result.confidence = claim.rule.confidence;
  result.statement = claim.rule.statement;
  result.source = claim.rule.source;
  result.unchecked_reasons = std::move(findings.obstacles);
  evidence.coverage.CountExamined(claim, result);
  result.records_examined = findings.records_examined.value_or(result.records_examined);
  ListFindings(evidence, result);
  if (claim.kind == ClaimKind::kFigure && result.unchecked_reasons.empty()) {
    JudgeFigures(claim, std::move(findings.figures), evidence.expected, result);
  }

  if (result.finding_count > 0) {
    result.status = Status::kBroken;
  } else if (!result.unchecked_reasons.empty()) {
    result.status = Status::kUnchecked;
  } else if (std::ranges::any_of(result.figures, &Figure::differs)) {
    result.status = Status::kDrifted;
  }
  return result;
}

}  // namespace ftprove
