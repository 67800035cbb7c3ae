#include "layouts/search/placing.h"

#include <set>

namespace ftprove {
namespace {

constexpr Fitter::Sample kLargeSample{1024};
constexpr uint32_t kSampleForPairs = 16;
// Layouts whose scores are closer than this cannot be told apart.
constexpr int64_t kMargin = 6;

std::vector<LayoutChange> ChangesWithout(Attempt attempt, size_t choice) {
  attempt.choices[choice].guess.changes.clear();
  return attempt.Changes();
}

std::vector<LayoutChange> With(std::vector<LayoutChange> changes, const Guess& guess) {
  changes.insert(changes.end(), guess.changes.begin(), guess.changes.end());
  return changes;
}

// Two changes to one run of fields look from outside like one. This tries each pair that adds up to
// the choice, and takes the best if it explains clearly more.
void SplitInTwo(Trial& trial, Attempt& attempt, size_t index) {
  constexpr size_t kLargestRemoval = 16;
  const Guess& single = attempt.choices[index].guess;
  if (single.step == nullptr || !single.growth) return;
  const Shape& known = trial.outline().known_shapes[single.step->number];
  const std::array names = {attempt.choices[index].name, trial.FreeName(attempt)};
  std::array<std::vector<Guess>, 2> guesses;
  for (size_t part = 0; part < 2; ++part) {
    guesses[part] = GuessesAt(
        known, static_cast<size_t>(std::max(*single.growth, 0)) + kLargestRemoval, names[part]);
    std::erase_if(guesses[part],
                  [](const Guess& guess) { return !guess.growth || guess.changes.size() > 1; });
  }
  const std::vector<LayoutChange> others = ChangesWithout(attempt, index);
  const Fitter::Sample sample{kSampleForPairs,
                              trial.outline().sections[single.step->section]->name};
  int64_t best = trial.Try(attempt, With(others, single), sample).scores.evidence +
                 (single.changes.size() == 1 ? kCostOfAChange : 0);
  std::optional<std::array<size_t, 2>> pair;
  for (size_t a = 0; a < guesses[0].size(); ++a) {
    for (size_t b = a + 1; b < guesses[1].size() && !trial.fitter().is_spent(); ++b) {
      if (*guesses[0][a].growth + *guesses[1][b].growth != *single.growth) continue;
      const std::vector<LayoutChange> first = With(others, guesses[0][a]);
      if (!GoesWith(guesses[0][a], others) || !GoesWith(guesses[1][b], first)) continue;
      const Fit fit = trial.Try(attempt, With(first, guesses[1][b]), sample);
      if (fit.scores.evidence <= best) continue;
      best = fit.scores.evidence;
      pair = {a, b};
    }
  }
  if (!pair) return;
  Attempt split = attempt;
  split.choices.emplace_back();
  for (size_t part = 0; part < 2; ++part) {
    Attempt::Choice& choice = split.choices[part == 0 ? index : split.choices.size() - 1];
    choice = {guesses[part][(*pair)[part]], {}, names[part]};
    std::ranges::copy_if(guesses[part], std::back_inserter(choice.rivals),
                         [&](const Guess& guess) { return guess.growth == choice.guess.growth; });
  }
  if (trial.Try(split, split.Changes(), kLargeSample).is_whole) attempt = std::move(split);
}

// The guess and its rivals, and then the same insertions at the other places of their steps.
std::vector<Guess> PlacesFor(const Trial& trial, const Attempt& attempt, size_t chosen) {
  const Attempt::Choice& choice = attempt.choices[chosen];
  std::vector<Guess> places = {choice.guess};
  places.insert(places.end(), choice.rivals.begin(), choice.rivals.end());
  std::set<std::pair<const Step*, int>> done;
  for (size_t index = 0, count = places.size(); index < count; ++index) {
    const Step* step = places[index].step;
    const int growth = places[index].growth.value_or(0);
    if (step == nullptr || growth <= 0 || !done.emplace(step, growth).second) continue;
    std::ranges::move(
        FinerGuesses(trial.outline().known_shapes[step->number], static_cast<size_t>(growth),
                     choice.name, !attempt.given.empty()),
        std::back_inserter(places));
  }
  return places;
}

struct Place {
  Guess guess;
  Fit fit;
  ptrdiff_t rules_lost;
  const Breaches* breaches = nullptr;

  int64_t score() const {
    return fit.scores.order - kCostOfAChange * static_cast<int64_t>(guess.changes.size());
  }
};

// Of two fields that are always equal, it is better to keep the one that more rules read.
ptrdiff_t RulesLost(const Trial& trial, const Guess& guess) {
  const LayoutChange& change = guess.changes.front();
  if (change.kind != LayoutChange::Kind::kRemove) return 0;
  return std::ranges::count_if(trial.question().format.rules, [&](const Rule* rule) {
    return Reads(rule->fields, change.path());
  });
}

// Those under which the file is whole, each reading it in another way, the best first.
std::vector<Place> RankPlaces(Trial& trial, const Attempt& attempt, size_t index) {
  const std::vector<LayoutChange> others = ChangesWithout(attempt, index);
  std::vector<Place> places;
  std::set<uint64_t> readings;
  for (Guess& guess : PlacesFor(trial, attempt, index)) {
    if (!GoesWith(guess, others) || (!places.empty() && trial.fitter().is_spent())) continue;
    Fit fit = trial.Try(attempt, With(others, guess), kLargeSample);
    if (!fit.is_whole || !readings.insert(fit.scores.places).second) continue;
    const ptrdiff_t rules_lost = RulesLost(trial, guess);
    places.push_back({std::move(guess), std::move(fit), rules_lost});
  }
  std::ranges::stable_sort(places, std::greater(), [](const Place& place) {
    return std::tuple(place.score(), place.fit.scores.plainness, -place.rules_lost);
  });
  return places;
}

void PlaceOne(Trial& trial, Attempt& attempt, size_t index) {
  const std::vector<LayoutChange> others = ChangesWithout(attempt, index);
  std::vector<Place> places = RankPlaces(trial, attempt, index);
  if (places.empty()) return;
  // The rules are costly to check, so it stops below the best place at which they mostly hold.
  constexpr size_t kMostOutdoneToCheck = 4;
  const Place* best = nullptr;
  size_t outdone = 0;
  for (Place& place : places) {
    const bool is_outdone = best != nullptr && place.score() < best->score() - kMargin;
    if (is_outdone && (best->breaches->widely_broken == 0 || outdone++ == kMostOutdoneToCheck))
      break;
    if (best != nullptr && trial.fitter().is_spent()) break;
    place.breaches = &trial.Check(attempt, With(others, place.guess), place.fit);
    if (best == nullptr || place.breaches->widely_broken < best->breaches->widely_broken ||
        (!is_outdone && place.breaches->findings < best->breaches->findings))
      best = &place;
  }
  Attempt::Choice& choice = attempt.choices[index];
  choice.rivals.clear();
  for (const Place& place : places) {
    const bool keeps_rules =
        place.breaches == nullptr || place.breaches->findings <= best->breaches->findings;
    if (&place != best && keeps_rules && std::abs(place.score() - best->score()) <= kMargin)
      choice.rivals.push_back(place.guess);
  }
  choice.guess = best->guess;
}

bool SplitAny(Trial& trial, Attempt& attempt) {
  const size_t count = attempt.choices.size();
  for (size_t index = 0; index < count; ++index) SplitInTwo(trial, attempt, index);
  return attempt.choices.size() > count;
}

Placed PlaceAll(Trial& trial, Attempt attempt) {
  for (size_t index = 0; index < attempt.choices.size(); ++index) PlaceOne(trial, attempt, index);
  attempt.fit = trial.Try(attempt, attempt.Changes(), kLargeSample);
  Breaches breaches;
  if (attempt.fit.is_whole) breaches = trial.Check(attempt, attempt.Changes(), attempt.fit);
  return {std::move(attempt), std::move(breaches)};
}

}  // namespace

// Only the old file or a broken rule is reason enough for two changes where one reads the file.
Placed PlaceChanges(Trial& trial, Attempt attempt) {
  Attempt split = attempt;
  if (!SplitAny(trial, split)) return PlaceAll(trial, std::move(attempt));
  Placed with_more = PlaceAll(trial, std::move(split));
  if (trial.question().old) return with_more;
  Placed with_fewer = PlaceAll(trial, std::move(attempt));
  if (with_more.breaches.widely_broken < with_fewer.breaches.widely_broken) return with_more;
  return with_fewer;
}

}  // namespace ftprove
