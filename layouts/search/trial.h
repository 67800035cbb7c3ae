#pragma once

#include <map>

#include "layouts/search/find_layout.h"
#include "layouts/search/fit.h"
#include "layouts/search/guesses.h"

namespace ftprove {

// How many bits of evidence a change must bring.
inline constexpr int64_t kCostOfAChange = 40;

// A layout that the search has arrived at.
struct Attempt {
  // A guess, and the others that led to the same place in the file.
  struct Choice {
    Guess guess;
    std::vector<Guess> rivals = {};
    std::string name = {};  // That they give to what is new.
  };

  uint32_t based_on = 0;
  std::span<const LayoutChange> given = {};  // Of the layout file that it starts from.
  std::vector<Choice> choices = {};
  Fit fit = {};

  std::vector<LayoutChange> Changes() const;
};

// What the reader's rules say of a file that is read whole. The version does not count.
struct Breaches {
  uint64_t findings = 0;
  std::vector<std::string_view> broken;
  size_t widely_broken = 0;  // How many of them fail in many records, and did not in the old file.
};

// One file on which layouts are tried, with the bound on that work.
class Trial {
 public:
  explicit Trial(const LayoutQuestion& question);

  const LayoutQuestion& question() const { return question_; }
  const Outline& outline() const { return outline_; }
  uint32_t version() const { return version_; }
  Fitter& fitter() { return fitter_; }

  LayoutFile LayoutFileOf(const Attempt& attempt) const;
  // With `changes` in place of the attempt's. It is empty if they leave a record without bytes.
  Fit Try(const Attempt& attempt, std::vector<LayoutChange> changes, Fitter::Sample sample);
  // `fit` is that of the changes, and is whole.
  const Breaches& Check(const Attempt& attempt, std::vector<LayoutChange> changes, const Fit& fit);

  // "new_3", which neither the attempt nor any layout file has.
  std::string FreeName(const Attempt& attempt) const;

 private:
  ReadOptions OptionsOf(const Attempt& attempt) const;

  const LayoutQuestion& question_;
  const Outline& outline_;
  uint32_t version_;
  Fitter fitter_;
  std::map<uint64_t, Breaches> breaches_;
};

}  // namespace ftprove
