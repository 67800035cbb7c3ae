#include "layouts/search/find_layout.h"

#include "layouts/search/answer.h"
#include "layouts/search/expansion.h"

namespace ftprove {
namespace {

constexpr size_t kMostGuesses = 8;

struct Round {
  Reach reach;
  uint64_t percent_of_work;
};

// The first round finds nearly every answer.
constexpr std::array kRounds = {
    Round{kNearReach, 32}, Round{{128, 1024, false}, 16},
    Round{{kNearReach.field_bytes, kNearReach.section_bytes, true}, 14}};
constexpr uint64_t kPercentForPlacing = 38;

// The layouts to start from: the old file's, those of the layout files, and then the known ones.
std::vector<Attempt> StartingPoints(const Trial& trial) {
  const LayoutQuestion& question = trial.question();
  std::vector<uint32_t> bases = VersionsNear(*question.format.guided->versions, trial.version());
  if (!bases.empty() && bases.front() == trial.version()) bases = {trial.version()};
  std::vector<Attempt> attempts;
  const auto add = [&](uint32_t base, std::span<const LayoutChange> changes) {
    const auto is_it = [&](const Attempt& each) {
      return each.based_on == base && std::ranges::equal(each.given, changes);
    };
    if (std::ranges::contains(bases, base) && std::ranges::none_of(attempts, is_it))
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
  void Allow(uint64_t percent) {
    trial_.fitter().Allow(trial_.question().most_work * percent / 100);
  }

  void RunRounds() {
    std::vector<uint32_t> bases;
    for (const Attempt& start : starts_) {
      if (start.fit.is_whole && Consider(start)) return;
      if (!std::ranges::contains(bases, start.based_on)) bases.push_back(start.based_on);
    }
    for (const auto& [reach, percent] : kRounds) {
      Allow(percent);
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
      std::ranges::move(Expand(trial_, attempt, reach), std::back_inserter(waiting));
      reached_bound_ |= trial_.fitter().is_spent();
    }
    return false;
  }

  // Returns whether nothing better is to be expected.
  bool Consider(const Attempt& attempt) {
    if (!std::exchange(has_placed_, true)) Allow(kPercentForPlacing);
    const bool is_unchanged = attempt.choices.empty();
    Placed placed = PlaceChanges(trial_, ExpandWhole(trial_, attempt));
    reached_bound_ |= trial_.fitter().is_spent();
    const bool is_whole = placed.attempt.fit.is_whole;
    const bool is_clean = placed.breaches.findings == 0;
    if (std::string doubt = WhyNotBelieved(trial_, placed); !doubt.empty()) {
      if (why_not_.empty()) why_not_ = std::move(doubt);
      return is_unchanged || (is_whole && is_clean);
    }
    if (!best_ || placed.breaches.widely_broken < best_->breaches.widely_broken)
      best_ = std::move(placed);
    return is_unchanged || best_->breaches.widely_broken == 0;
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
  if (question.file.empty()) return {{}, "it is empty"};
  if (!version) return {{}, "it is too short to have a version"};
  const Versions& versions = *format.guided->versions;
  if (std::ranges::contains(format.undescribed_versions, *version))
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
