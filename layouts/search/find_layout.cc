#include "layouts/search/find_layout.h"

#include <ranges>
#include <set>

#include "layouts/search/answer.h"

namespace ftprove {
namespace {

constexpr Fitter::Sample kSmallSample{24};
constexpr size_t kMostGuesses = 8;

// How far afield one round of the search looks.
struct Reach {
  size_t field_bytes;
  size_t section_bytes;
  bool tries_all_sections;
};

constexpr std::array kRounds = {Reach{32, 64, false}, Reach{128, 1024, false}, Reach{32, 64, true}};

int64_t Worth(const Attempt& attempt) {
  int64_t worth = attempt.fit.scores.evidence;
  for (const Attempt::Choice& choice : attempt.choices)
    worth -= kCostOfAChange * static_cast<int64_t>(choice.guess.changes.size());
  return worth;
}

// The layouts to start from: the old file's, those of the layout files, and then the known ones.
std::vector<Attempt> StartingPoints(const Trial& trial) {
  const LayoutQuestion& question = trial.question();
  std::vector<uint32_t> bases = VersionsNear(*question.format.guided->versions, trial.version());
  if (!bases.empty() && bases.front() == trial.version()) bases.resize(1);
  std::vector<Attempt> attempts;
  const auto add = [&](uint32_t base, std::span<const LayoutChange> changes) {
    const auto is_it = [&](const Attempt& each) {
      return each.based_on == base && std::ranges::equal(each.given, changes);
    };
    if (std::ranges::count(bases, base) > 0 && std::ranges::none_of(attempts, is_it))
      attempts.push_back({base, changes});
  };
  if (const std::optional<OldFile>& old = question.old) {
    add(old->options.LayoutFor(VersionOf(question.format, old->bytes).value()),
        old->layout != nullptr ? old->layout->layout->changes() : std::span<const LayoutChange>());
  }
  for (const LayoutFile& file : question.layouts) {
    if (&file.layout->format() == &question.format) add(file.based_on, file.layout->changes());
  }
  for (const uint32_t base : bases) add(base, {});
  return attempts;
}

// Of the fit's sections, the first in which reading may have gone wrong. A record that is too short
// or too long may only show in a later section.
size_t FirstSuspect(const Fit& fit) {
  constexpr int64_t kEnoughToConfirm = 400;
  size_t first = 0;
  while (first + 1 < fit.sections.size() && !fit.sections[first].second->looks_wrong) ++first;
  for (int64_t evidence = 0; first > 0 && evidence < kEnoughToConfirm; --first) {
    const SectionFit& section = *fit.sections[first].second;
    if (section.is_finished && !section.looks_wrong) evidence += section.scores.evidence;
  }
  return first;
}

bool ReadsText(const Step& step) {
  return std::ranges::count(step.fields, Type::kText, &FieldInfo::type) > 0;
}

// Adds one guess to an attempt, in every way that gets further.
class Expansion {
 public:
  Expansion(Trial& trial, const Attempt& parent)
      : trial_(trial), parent_(parent), changes_(parent.Changes()), name_(trial.FreeName(parent)) {}

  std::vector<Attempt> Run(const Reach& reach) && {
    const Outline& outline = trial_.outline();
    const size_t first = reach.tries_all_sections ? 0 : FirstSuspect(parent_.fit);
    std::set<size_t, std::greater<>> suspects;
    for (const auto& [name, section] : std::span(parent_.fit.sections).subspan(first))
      suspects.insert(section->position);

    for (const size_t position : suspects) TryFields(position, reach.field_bytes);
    for (size_t size = 1; size <= reach.section_bytes; ++size) {
      if (size > kRounds.front().section_bytes && has_whole_child()) break;
      for (const size_t position : suspects) {
        const std::string name(outline.sections[position]->name);
        if (position > 0) TryAll(GuessesOfSections({name}, size, name_));
        if (position == *suspects.begin()) TryAll(GuessesOfSections({name, true}, size, name_));
      }
    }
    return Children();
  }

  // A text that ends with a zero byte takes in new bytes before it, and the file stays whole. Gives
  // the attempt with those as a field, if that explains clearly more.
  Attempt RunOnWholeFile() && {
    for (const Step& step : trial_.outline().steps) {
      if (ReadsText(step) && step.fields.front().size == 0)
        TryFields(step.section, kRounds.front().field_bytes);
    }
    for (Attempt& child : Children()) {
      if (child.fit.is_whole && Worth(child) > Worth(parent_)) return std::move(child);
    }
    return parent_;
  }

 private:
  // The guesses after which the file is read up to one place.
  struct Group {
    Attempt best;
    std::set<uint64_t> readings = {};
  };

  bool has_whole_child() const { return !groups_.empty() && groups_.rbegin()->first.first; }

  std::vector<Attempt> Children() {
    std::vector<Attempt> children;
    for (auto& [end, group] : groups_) children.push_back(std::move(group.best));
    return children;
  }

  // The gaps come last, since each is also the place before or after some field.
  void TryFields(size_t position, size_t most_bytes) {
    for (const bool gaps : {false, true}) {
      for (const Shape& known : trial_.outline().known_shapes | std::views::reverse) {
        if (known.step->section == position && (known.step->kind == Step::Kind::kGap) == gaps)
          TryAll(GuessesAt(known, most_bytes, name_));
      }
    }
  }

  void TryAll(std::vector<Guess> guesses) {
    bool is_out_of_reach = false;
    for (Guess& guess : guesses) {
      if (trial_.fitter().is_spent()) return;
      // Only shorter records can make a step be read that was not.
      if (!GoesWith(guess, changes_) || (is_out_of_reach && guess.growth > 0)) continue;
      std::vector<LayoutChange> changes = changes_;
      changes.insert(changes.end(), guess.changes.begin(), guess.changes.end());
      Fit fit = trial_.Try(parent_, std::move(changes), kSmallSample);
      if (fit.TimesRead(guess.changes.front()) > 0) {
        Keep(std::move(guess), std::move(fit));
      } else if (guess.step != nullptr && guess.growth == 1) {
        // The first read of a text may fail for the very bytes that are to be stepped over.
        is_out_of_reach = !ReadsText(*guess.step) && fit.scores.places == parent_.fit.scores.places;
      }
    }
  }

  void Keep(Guess guess, Fit fit) {
    const int64_t gain = fit.scores.evidence - parent_.fit.scores.evidence;
    if (!fit.is_whole && gain <= kCostOfAChange) return;
    const auto [entry, is_new] = groups_.try_emplace({fit.is_whole, fit.end()}, Group{parent_});
    Group& group = entry->second;
    if (!group.readings.insert(fit.scores.places).second) return;
    Attempt& best = group.best;
    if (is_new) {
      best.choices.push_back({guess, {}, name_});
      best.fit = fit;
    }
    Attempt::Choice& choice = best.choices.back();
    const auto worth = [](const Guess& each, const Fit& its) {
      return its.scores.evidence - kCostOfAChange * static_cast<int64_t>(each.changes.size());
    };
    choice.rivals.push_back(guess);
    if (worth(guess, fit) <= worth(choice.guess, best.fit)) return;
    choice.guess = std::move(guess);
    best.fit = std::move(fit);
  }

  Trial& trial_;
  const Attempt& parent_;
  std::vector<LayoutChange> changes_;
  std::string name_;
  std::map<std::pair<bool, size_t>, Group> groups_;
};

class Search {
 public:
  explicit Search(Trial& trial) : trial_(trial), starts_(StartingPoints(trial)) {
    for (Attempt& start : starts_) start.fit = trial.Try(start, start.Changes(), kSmallSample);
  }

  LayoutAnswer Run() && {
    RunRounds();
    LayoutAnswer answer{{}, std::move(why_not_), reached_bound_};
    if (best_) answer.text = AnswerText(trial_, *best_, reached_bound_);
    return answer;
  }

 private:
  // Placing what has been found counts as one more.
  uint64_t work_of_a_round() const { return trial_.question().most_work / (kRounds.size() + 1); }

  void RunRounds() {
    std::vector<uint32_t> bases;
    for (const Attempt& start : starts_) {
      if (start.fit.is_whole && Consider(start)) return;
      if (std::ranges::count(bases, start.based_on) == 0) bases.push_back(start.based_on);
    }
    for (const Reach& reach : kRounds) {
      trial_.fitter().Allow(work_of_a_round());
      for (const uint32_t base : bases) {
        if (RunRound(reach, base) || best_) return;
      }
    }
  }

  // Takes any attempt that reads the file whole, and else goes on from the one that explains most.
  // Returns whether the search is over.
  bool RunRound(const Reach& reach, uint32_t base) {
    constexpr size_t kMostExpansions = kMostGuesses + 2;
    std::vector<Attempt> waiting = starts_;
    std::erase_if(waiting, [base](const Attempt& start) {
      return start.based_on != base || start.fit.is_whole;
    });
    for (size_t expansions = 0; !waiting.empty();) {
      const auto next = std::ranges::max_element(waiting, {}, [](const Attempt& each) {
        return std::pair(each.fit.is_whole, Worth(each));
      });
      Attempt attempt = std::move(*next);
      waiting.erase(next);
      if (attempt.fit.is_whole) {
        if (Consider(attempt)) return true;
        continue;
      }
      reached_bound_ |= trial_.fitter().is_spent() || attempt.choices.size() == kMostGuesses;
      if (trial_.fitter().is_spent()) return false;
      if (attempt.choices.size() == kMostGuesses || expansions++ >= kMostExpansions) continue;
      std::ranges::move(Expansion(trial_, attempt).Run(reach), std::back_inserter(waiting));
    }
    reached_bound_ |= trial_.fitter().is_spent();
    return false;
  }

  // Returns whether nothing better is to be expected.
  bool Consider(const Attempt& attempt) {
    if (!std::exchange(has_placed_, true)) trial_.fitter().Allow(work_of_a_round());
    const bool is_unchanged = attempt.choices.empty();
    Placed placed = PlaceChanges(trial_, Expansion(trial_, attempt).RunOnWholeFile());
    // A round that ran out of work does not matter once a later one has found the answer.
    reached_bound_ = trial_.fitter().is_spent();
    const bool is_whole = placed.attempt.fit.is_whole;
    const bool is_clean = placed.verdict.findings == 0;
    if (std::string doubt = WhyNotBelieved(trial_, placed); !doubt.empty()) {
      if (why_not_.empty()) why_not_ = std::move(doubt);
      return is_unchanged || (is_whole && is_clean);
    }
    if (!best_ || placed.verdict.widely_broken < best_->verdict.widely_broken)
      best_ = std::move(placed);
    return is_unchanged || best_->verdict.widely_broken == 0;
  }

  Trial& trial_;
  std::vector<Attempt> starts_;
  std::optional<Placed> best_;
  std::string why_not_;
  bool has_placed_ = false;
  bool reached_bound_ = false;
};

}  // namespace

LayoutAnswer FindLayout(const LayoutQuestion& question) {
  const Format& format = question.format;
  const std::optional<uint32_t> version = VersionOf(format, question.file);
  if (!version) return {{}, "it is too short to have a version"};
  const Versions& versions = *format.guided->versions;
  if (std::ranges::count(format.undescribed_versions, *version) > 0)
    return {{}, "no claim is about files of its version"};
  if (VersionsNear(versions, *version).empty()) {
    return {{},
            absl::StrFormat("its version would be %s, which is far from %s",
                            versions.text(*version), versions.known)};
  }
  Trial trial(question);
  LayoutAnswer answer = Search(trial).Run();
  if (!answer.text.empty()) {
    answer.why_not.clear();
  } else if (answer.why_not.empty()) {
    answer.why_not = "no change that was tried makes it read whole, so it may be damaged";
  }
  return answer;
}

}  // namespace ftprove
