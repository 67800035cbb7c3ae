#include "layouts/search/trial.h"

#include "layouts/translation.h"
#include "readers/core/finding_log.h"
#include "readers/core/path.h"

namespace ftprove {
namespace {

OldValues OldValuesOf(const LayoutQuestion& question, const Outline& outline) {
  if (!question.old) return {};
  const OldFile& old = *question.old;
  const ChangedLayout known(outline, {});
  return ReadOldValues(old.layout != nullptr ? *old.layout->layout : known, old.bytes, old.options);
}

struct FindingsByRule final : Sink {
  void Report(const Rule& rule, size_t /*offset*/, Describe /*describe*/) override {
    findings.Add(rule, 1);
  }
  RuleCounts* counts() override { return &judged; }

  RuleCounts findings;
  RuleCounts judged;
};

}  // namespace

std::vector<LayoutChange> Attempt::Changes() const {
  std::vector<LayoutChange> changes(given.begin(), given.end());
  for (const Choice& choice : choices)
    std::ranges::copy(choice.guess.changes, std::back_inserter(changes));
  return changes;
}

Trial::Trial(const LayoutQuestion& question)
    : question_(question),
      outline_(OutlineOf(question.format)),
      version_(VersionOf(question.format, question.file).value()),
      fitter_(outline_, question.file, OldValuesOf(question, outline_)) {}

ReadOptions Trial::OptionsOf(const Attempt& attempt) const {
  return LayoutFile{{}, version_, attempt.based_on, {}}.options();
}

LayoutFile Trial::LayoutFileOf(const Attempt& attempt) const {
  return {{},
          version_,
          attempt.based_on,
          std::make_shared<const ChangedLayout>(outline_, attempt.Changes())};
}

Fit Trial::Try(const Attempt& attempt, std::vector<LayoutChange> changes, Fitter::Sample sample) {
  for (const LayoutChange& change : changes) {
    for (const NamedType& field : change.section_fields) fitter_.Spend(field.count);
  }
  const ChangedLayout layout(outline_, std::move(changes));
  if (layout.FindEmptyRecords() != nullptr) return {};
  return fitter_.Try(layout, OptionsOf(attempt), sample);
}

const Breaches& Trial::Check(const Attempt& attempt, std::vector<LayoutChange> changes,
                             const Fit& fit) {
  constexpr uint64_t kBytesForAUnitOfWork = 32;
  constexpr uint64_t kWidely = 10;  // More than one record in so many.
  const auto [entry, is_new] =
      breaches_.try_emplace(MixDigest(fit.scores.ruled_places, attempt.based_on));
  Breaches& breaches = entry->second;
  if (!is_new) return breaches;
  fitter_.Spend(question_.file.size() / kBytesForAUnitOfWork);
  const Format& format = question_.format;
  const ChangedLayout layout(outline_, std::move(changes));
  const ReadOptions options = OptionsOf(attempt);
  FindingsByRule sink;
  Translation(layout, question_.file, options).Check(sink, [&](Bytes bytes, Sink& moved) {
    format.check(bytes, moved, options);
  });
  for (const Rule* rule : format.rules) {
    const bool is_about_version =
        rule == format.guided->versions->rule && version_ != attempt.based_on;
    const uint64_t findings = sink.findings.Of(*rule).judged - (is_about_version ? 1 : 0);
    if (findings == 0) continue;
    breaches.findings += findings;
    breaches.broken.push_back(rule->id);
    const bool was_broken =
        !is_about_version && question_.old &&
        std::ranges::contains(question_.old->log.rules(), rule, &RuleFindings::rule);
    if (!was_broken && kWidely * findings > sink.judged.Of(*rule).judged) ++breaches.widely_broken;
  }
  return breaches;
}

std::string Trial::FreeName(const Attempt& attempt) const {
  std::set<std::string> taken;
  for (const LayoutFile& file : question_.layouts) {
    for (const LayoutChange& change : file.layout->changes())
      taken.insert({Lower(change.record), Lower(change.field.name)});
  }
  for (const Attempt::Choice& choice : attempt.choices) taken.insert(choice.name);
  for (int number = 1;; ++number) {
    std::string name = absl::StrFormat("new_%d", number);
    if (!taken.contains(name)) return name;
  }
}

}  // namespace ftprove
