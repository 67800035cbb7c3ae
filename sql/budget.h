#pragma once

#include <cstdint>
#include <utility>

namespace ftprove::sql {

// What a claim may use. docs/sql.md states these.
inline constexpr uint64_t kBaseSteps = 50'000'000;
inline constexpr uint64_t kStepsPerRow = 250;  // Of each table and file that it opens.
inline constexpr uint64_t kMostMemory = uint64_t{512} << 20;
inline constexpr int kLongestValue = 16 << 10;
inline constexpr uint64_t kBytesPerStep = 32;  // Of what is allocated, compared or read again.

// Counts the work and the memory of one query. Neither depends on the machine's speed.
class Budget {
 public:
  // SQLite's allocations on this thread count against the budget for as long as this lasts.
  class InUse {
   public:
    explicit InUse(Budget& budget);
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;
    ~InUse();

   private:
    Budget* outer_;
  };

  explicit Budget(bool limited) : is_limited(limited) {}

  // Each returns false once the budget is spent.
  bool TakeSteps(uint64_t steps) {
    steps_ += steps;
    return !is_out_of_steps();
  }
  // For looking for a pattern or one text in another, given their sizes.
  bool TakeStepsToMatch(uint64_t size, uint64_t other) {
    return TakeSteps(size * other / (8 * kBytesPerStep));
  }
  bool TakeMemory(uint64_t bytes);

  void GiveBackMemory(uint64_t bytes) { memory_ -= bytes; }
  void AllowFor(uint64_t rows) { allowed_steps_ += rows * kStepsPerRow; }

  bool is_out_of_steps() const { return is_limited && steps_ > allowed_steps_; }
  bool is_out_of_memory() const { return is_out_of_memory_; }
  uint64_t allowed_steps() const { return allowed_steps_; }

  const bool is_limited;

 private:
  uint64_t steps_ = 0;
  uint64_t allowed_steps_ = kBaseSteps;
  uint64_t memory_ = 0;
  bool is_out_of_memory_ = false;
};

// Gives SQLite the allocator that budgets need. It must come before any other use of SQLite.
void StartSqlite();

}  // namespace ftprove::sql
