#pragma once

#include <functional>
#include <mutex>

#include "invariants/engine/judge.h"
#include "invariants/engine/track.h"

namespace ftprove {

class FileReading;

// One run of a claim: over all its items, or over one track. The shapes below make them.
class Check {
 public:
  virtual ~Check() = default;

  // For each item with one of the claim's roles, unless that role stays with a track. Items come in
  // any order and on any thread. A rule also gets those that are not whole, to judge what is there.
  virtual void OnItem(const Item& /*item*/, Judge& /*judge*/) {}
  // Between the items below the track and the entries of its archives. The check gets neither this
  // nor the entries unless its other items are whole.
  virtual void BeforeEntries(const Track& /*track*/, Judge& /*judge*/) {}
  // A check for one thread's share of the entries, whose AtEnd() adds what it has found to this
  // one. Null if this one takes them itself.
  virtual std::unique_ptr<Check> Fork() { return nullptr; }
  // After the items below the track and its entries, and only if all of the claim's items in the
  // track are whole.
  virtual void OnTrack(const Track& /*track*/, Judge& /*judge*/) {}
  // After all items, for a claim that is not on tracks.
  virtual void AtEnd(Judge& /*judge*/) {}
};

using CheckMaker = std::function<std::unique_ptr<Check>()>;

enum class ClaimKind : uint8_t {
  kRule,         // Applies to loose files too.
  kInstallRule,  // Needs a file's place in an install.
  kFigure,
};

struct Claim {
  Rule rule;
  ClaimKind kind;
  std::vector<const Role*> roles;  // They decide what is read, and when the claim is unchecked.
  CheckMaker make_check = {};
  const Rule* reader_rule = nullptr;  // In place of a check: the rule that a reader counts under.
  // In place of a check, the fourth shape: it is handed no item, and opens the files that it needs.
  std::function<void(FileReading&, Judge&)> check_files = {};
  std::string_view sql = {};  // If that is how it is written.
  // What a user's figure should be, unless a record says. One without a name is its only one.
  std::vector<ExpectedFigure> expected = {};
  std::string_view reading = {};  // What we chose, where its source leaves the method open.
  bool is_users = false;
  bool is_deep = false;  // It only runs with --deep, whatever its roles.

  bool chooses_files() const { return check_files != nullptr; }
  bool is_on_tracks() const {
    return !chooses_files() && std::ranges::any_of(roles, &Role::is_of_track);
  }
  bool NeedsDeep(bool in_install) const {
    return is_deep || std::ranges::any_of(roles, [in_install](const Role* role) {
             return role->type->is_deep &&
                    (in_install || role->is_of_track() || role->type->companion != nullptr);
           });
  }
  // What its findings are under in an item's log.
  const Rule& logged_rule() const { return reader_rule != nullptr ? *reader_rule : rule; }
};

inline Claim ReaderClaim(const Rule& rule, std::vector<const Role*> roles) {
  return {rule, ClaimKind::kRule, std::move(roles), {}, &rule};
}

inline Claim OnlyWithDeep(Claim claim) {
  claim.is_deep = true;
  return claim;
}

inline Claim WithReading(Claim claim, std::string_view reading) {
  claim.reading = reading;
  return claim;
}

// A claim for each rule of a format's reader, and then those of each topic.
inline std::vector<Claim> JoinClaims(const Format& format, const Role& (*role_of)(const Rule&),
                                     std::initializer_list<std::vector<Claim> (*)()> topics) {
  std::vector<Claim> claims;
  for (const Rule* rule : format.rules) claims.push_back(ReaderClaim(*rule, {&role_of(*rule)}));
  for (const auto topic : topics) std::ranges::move(topic(), std::back_inserter(claims));
  return claims;
}

// The first shape: `check(item, content, judge)` on each item.
template <class Content>
CheckMaker OnEachItem(void (*check)(const Item&, const Content&, Judge&)) {
  struct OnEach final : Check {
    explicit OnEach(decltype(check) function) : check_item(function) {}
    void OnItem(const Item& item, Judge& judge) override {
      check_item(item, item.as<Content>(), judge);
    }
    decltype(check) check_item;
  };
  return [check] { return std::make_unique<OnEach>(check); };
}

// Merges a Summary of each item into one. A Summary owns its data, and has a Merge(Summary&&) that
// gives the same in any order.
template <class Summary>
class FoldingCheck : public Check {
 public:
  using Summarise = std::function<Summary(const Item&, Judge&)>;

  explicit FoldingCheck(Summarise summarise) : summarise_(std::move(summarise)) {}

  void OnItem(const Item& item, Judge& judge) final {
    Summary part = summarise_(item, judge);
    const std::lock_guard lock(mutex_);
    total_.Merge(std::move(part));
  }

 protected:
  const Summary& total() const { return total_; }

 private:
  Summarise summarise_;
  std::mutex mutex_;
  Summary total_{};
};

// The second shape: `finish(summary, judge)` gets what `summarise(item, judge)` made of all items.
template <class Summarise, class Finish>
CheckMaker Fold(Summarise summarise, Finish finish) {
  using Summary = std::invoke_result_t<Summarise, const Item&, Judge&>;
  struct ToEnd final : FoldingCheck<Summary> {
    ToEnd(const Summarise& each, Finish last)
        : FoldingCheck<Summary>(each), at_end(std::move(last)) {}
    void AtEnd(Judge& judge) override { at_end(this->total(), judge); }
    Finish at_end;
  };
  return [each = std::move(summarise), last = std::move(finish)] {
    return std::make_unique<ToEnd>(each, last);
  };
}

// The commonest Summary: figures of the install that add up over its items.
struct Totals : std::map<std::string, uint64_t> {
  using map::map;

  void Merge(Totals&& other) {
    for (const auto& [name, count] : other) (*this)[name] += count;
  }
};

inline CheckMaker SumUp(Totals (*summarise)(const Item&, Judge&)) {
  return Fold(summarise,
              [](const Totals& totals, Judge& judge) { Census(judge).CountAll(totals); });
}

// The third shape: `check(track, judge)` on each track.
inline CheckMaker OnEachTrack(std::function<void(const Track&, Judge&)> check) {
  struct OnEach final : Check {
    explicit OnEach(decltype(check) function) : check_track(std::move(function)) {}
    void OnTrack(const Track& track, Judge& judge) override { check_track(track, judge); }
    decltype(check) check_track;
  };
  return [check = std::move(check)] { return std::make_unique<OnEach>(check); };
}

// The same, with a summary of the items below the track's folder, which do not stay in memory.
template <class Summary>
CheckMaker OnEachTrack(Summary (*summarise)(const Item&, Judge&),
                       void (*check)(const Track&, const Summary&, Judge&)) {
  struct ToTrack final : FoldingCheck<Summary> {
    ToTrack(decltype(summarise) each, decltype(check) function)
        : FoldingCheck<Summary>(each), check_track(function) {}
    void OnTrack(const Track& track, Judge& judge) override {
      check_track(track, this->total(), judge);
    }
    decltype(check) check_track;
  };
  return [summarise, check] { return std::make_unique<ToTrack>(summarise, check); };
}

// The same for a figure of a track's entries, which are too many for a summary each. `Sums` has
// Add(item, judge), Merge(Sums&&) and Measure(track, judge).
template <class Sums>
CheckMaker SumEntries() {
  struct Summing final : Check {
    std::mutex mutex;
    Sums sums{};

    struct Share final : Check {
      explicit Share(Summing& forked) : whole(forked) {}
      void OnItem(const Item& item, Judge& judge) override { sums.Add(item, judge); }
      void AtEnd(Judge& /*judge*/) override {
        const std::lock_guard lock(whole.mutex);
        whole.sums.Merge(std::move(sums));
      }
      Summing& whole;
      Sums sums{};
    };

    void OnItem(const Item& item, Judge& judge) override {
      const std::lock_guard lock(mutex);
      sums.Add(item, judge);
    }
    std::unique_ptr<Check> Fork() override { return std::make_unique<Share>(*this); }
    void OnTrack(const Track& track, Judge& judge) override { sums.Measure(track, judge); }
  };
  return [] { return std::make_unique<Summing>(); };
}

}  // namespace ftprove
