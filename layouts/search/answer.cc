#include "layouts/search/answer.h"

#include "base/phrases.h"

namespace ftprove {
namespace {

// Whether the version is one that no layout so far was for.
bool HasNewVersion(const Trial& trial) {
  const LayoutQuestion& question = trial.question();
  return !std::ranges::contains(question.format.guided->versions->layouts, trial.version()) &&
         !(question.old && VersionOf(question.format, question.old->bytes) == trial.version());
}

bool EndAlike(Bytes a, Bytes b) {
  const size_t size = std::min({size_t{16}, a.size(), b.size()});
  return std::ranges::equal(a.last(size), b.last(size));
}

// A file that was cut or padded does not end as the old one does. Nor does a section into which
// bytes have strayed, or whose count is too low.
bool IsBorneOutByOldFile(const Trial& trial, const Attempt& attempt, const LayoutChange& change) {
  const LayoutQuestion& question = trial.question();
  if (!question.old || !EndAlike(question.file, question.old->bytes)) return false;
  const LayoutFile file = trial.LayoutFileOf(attempt);
  const std::vector<Section> sections =
      WalkChanged(*file.layout, question.file, file.options(), nullptr).sections;
  const auto own = std::ranges::find_if(
      sections, [&](const Section& section) { return IsWithin(change.record, section.name); });
  if (own == sections.begin()) return true;
  const Section& before = own[-1];
  const std::vector<Section>& old_sections = question.old->log.sections();
  const auto old = std::ranges::find(old_sections, before.name, &Section::name);
  return old != old_sections.end() && old->records == before.records &&
         EndAlike(question.file.subspan(before.offset, before.size),
                  question.old->bytes.subspan(old->offset, old->size));
}

std::string RivalsComment(const Attempt::Choice& choice) {
  constexpr size_t kMostNamed = 8;
  std::vector<std::string> texts;
  for (const Guess& rival :
       std::span(choice.rivals).first(std::min(kMostNamed, choice.rivals.size()))) {
    const LayoutChange& first = rival.changes.front();
    texts.push_back(rival.changes.size() == 1 ? DescribeChange(first) : first.path() + " shorter");
  }
  if (choice.rivals.size() > kMostNamed)
    texts.push_back(Grouped(choice.rivals.size() - kMostNamed) + " more");
  const std::vector<std::string_view> views(texts.begin(), texts.end());
  return absl::StrFormat("Not settled. This fits equally well: %s.", Listed(views, "or"));
}

}  // namespace

std::string WhyNotBelieved(const Trial& trial, const Placed& placed) {
  constexpr size_t kMostWidelyBroken = 2;
  constexpr uint64_t kOftenEnough = 32;
  const auto& [attempt, breaches] = placed;
  if (!attempt.fit.is_whole) return "no change that was tried makes it read whole";
  const bool is_new = HasNewVersion(trial);
  if (attempt.choices.empty()) {
    if (is_new || !attempt.given.empty() || breaches.broken.empty()) return {};
    return absl::StrFormat("it reads whole in the known layout, and breaks %s there",
                           Listed(breaches.broken, "and"));
  }
  for (const Attempt::Choice& choice : attempt.choices) {
    const LayoutChange& change = choice.guess.changes.front();
    const uint64_t times = attempt.fit.TimesRead(change);
    if (breaches.widely_broken > (times >= kOftenEnough ? kMostWidelyBroken : 0)) {
      return absl::StrFormat("it reads whole with %s, but then breaks %s", DescribeChange(change),
                             Listed(breaches.broken, "and"));
    }
    if (times <= 1 && !is_new && !IsBorneOutByOldFile(trial, attempt, change)) {
      return absl::StrFormat(
          "it reads whole with %s, but its version is the same, and damage can look like that",
          DescribeChange(change));
    }
  }
  return {};
}

std::string AnswerText(const Trial& trial, const Placed& placed, bool reached_bound) {
  const auto& [attempt, breaches] = placed;
  std::vector<std::vector<std::string>> comments(attempt.given.size());
  for (const Attempt::Choice& choice : attempt.choices) {
    const uint64_t times = attempt.fit.TimesRead(choice.guess.changes.front());
    comments.push_back({absl::StrFormat("Found in %s.", Counted(times, "record"))});
    if (!choice.rivals.empty()) comments.back().push_back(RivalsComment(choice));
    if (choice.guess.changes.size() > 1)
      comments.push_back({"What is left of that array. Which elements went is not known."});
  }
  std::string text = CommentText(
      attempt.choices.empty()
          ? "The file reads whole with no further change."
          : "Worked out by `ftprove layout`. Only the size of what is new is known, so name it and "
            "give it its type.");
  if (!attempt.choices.empty() && !trial.question().old) {
    text += CommentText(
        "There was no old file to go by, so a place may be wrong. Pass one with --like.");
  }
  if (!breaches.broken.empty()) {
    text += CommentText(absl::StrFormat("Under this layout the file still breaks %s, in %s.",
                                        Listed(breaches.broken, "and"),
                                        Counted(breaches.findings, "place")));
  }
  if (reached_bound)
    text += CommentText("The search reached the bound on its work, so there may be a better one.");
  return text + LayoutFileText(trial.LayoutFileOf(attempt), comments);
}

}  // namespace ftprove
