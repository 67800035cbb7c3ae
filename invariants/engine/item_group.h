#pragma once

#include <deque>

#include "invariants/engine/claim_run.h"

namespace ftprove {

// A claim and an item that has, or may have, one of its roles.
struct Match {
  ClaimRun* claim;
  const Item* item;
  const Role* role;
  bool has_role;
  bool whole;        // As far as the role needs it, and with all the claim's fields.
  std::string lack;  // Why the claim cannot be checked in the item's layout, if so.
};

// Nothing if the claim is not about the item.
std::optional<Match> MatchOf(ClaimRun& claim, const Item& item);

// Call it once the item's log has all its findings, and without the run's lock.
NamedFindings NameFindings(Item& item, RunState& run);

// Takes items that are in memory together through every selected claim, and into the tallies. That
// is one item, or those that stay with a track. They have been read, or have their problem.
class ItemGroup {
 public:
  ItemGroup(RunState& run, std::span<Item> items, const TrackFolder* track = nullptr);

  // Something else to do beside the checks.
  void AddTask(std::function<void()> task) { tasks_.push_back(std::move(task)); }

  // Call it once. Spreading the checks over the workers only pays for large items.
  void Run(bool spread);

  // Whether some claim was about the item, or may have been.
  bool Concerned(const Item& item) const;
  // After Run().
  uint64_t FindingsIn(const Item& item) const { return named_[IndexOf(item)].count; }

 private:
  struct Judging {
    ClaimRun* claim;
    Judge judge;
  };

  size_t IndexOf(const Item& item) const { return static_cast<size_t>(&item - items_.data()); }
  void MatchItem(const Item& item);
  void MatchTrack();
  Judge& NewJudge(ClaimRun& claim);
  void AddToTally(const Match& match);

  RunState& run_;
  std::span<Item> items_;
  std::optional<Track> track_;
  std::vector<Match> matches_;
  std::deque<Judging> judgings_;
  std::vector<std::function<void()>> tasks_;
  std::vector<NamedFindings> named_;  // Of each item.
};

}  // namespace ftprove
