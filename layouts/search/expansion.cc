#include "layouts/search/expansion.h"

#include <ranges>
#include <set>

namespace ftprove {
namespace {

// A record that is too short or too long may only show some sections later. So this goes back from
// one of the fit's sections until those that it has passed confirm that the place was kept.
size_t BackUntilConfirmed(const Fit& fit, size_t from) {
  constexpr int64_t kEnoughToConfirm = 400;
  for (int64_t evidence = 0; from > 0 && evidence < kEnoughToConfirm; --from) {
    const SectionFit& section = *fit.sections[from].second;
    if (section.is_finished && !section.looks_wrong) evidence += section.scores.evidence;
  }
  return from;
}

// Of the fit's sections, the first in which reading may have gone wrong.
size_t FirstSuspect(const Fit& fit) {
  size_t first = 0;
  while (first + 1 < fit.sections.size() && !fit.sections[first].second->looks_wrong) ++first;
  return BackUntilConfirmed(fit, first);
}

bool ReadsText(const Step& step) {
  return std::ranges::contains(step.fields, Type::kText, &FieldInfo::type);
}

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
      if (size > kNearReach.section_bytes && has_whole_child()) break;
      for (const size_t position : suspects) {
        const std::string name(outline.sections[position]->name);
        if (position > 0) TryAll(GuessesOfSections({name}, size, name_));
        if (position == *suspects.begin()) TryAll(GuessesOfSections({name, true}, size, name_));
      }
    }
    // What makes the file whole in the first suspect may do so better just before it.
    const size_t earliest = has_whole_child() ? BackUntilConfirmed(parent_.fit, first) : first;
    for (size_t index = first; index-- > earliest;)
      TryFields(parent_.fit.sections[index].second->position, reach.field_bytes);
    return Children();
  }

  Attempt RunOnWholeFile() && {
    for (const Step& step : trial_.outline().steps) {
      if (ReadsText(step) && step.fields.front().size == 0)
        TryFields(step.section, kNearReach.field_bytes);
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

}  // namespace

int64_t Worth(const Attempt& attempt) {
  int64_t worth = attempt.fit.scores.evidence;
  for (const Attempt::Choice& choice : attempt.choices)
    worth -= kCostOfAChange * static_cast<int64_t>(choice.guess.changes.size());
  return worth;
}

std::vector<Attempt> Expand(Trial& trial, const Attempt& attempt, const Reach& reach) {
  return Expansion(trial, attempt).Run(reach);
}

Attempt ExpandWhole(Trial& trial, const Attempt& attempt) {
  return Expansion(trial, attempt).RunOnWholeFile();
}

}  // namespace ftprove
