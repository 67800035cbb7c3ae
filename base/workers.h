#pragma once

#include <absl/functional/function_ref.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace ftprove {

// Up to `jobs` threads, the caller's included, that share the tasks of loops. A task may start a
// loop of its own. The other threads finish the outer loop first, so that the work which is left at
// the end is work that they can share.
class Workers {
 public:
  explicit Workers(unsigned jobs);
  ~Workers();

  // Runs task(0) to task(count - 1), starting them in that order. If one throws, the rest are not
  // started, and the exception goes to the caller. While it waits, the calling thread may run tasks
  // of other loops, so it must hold no lock.
  void ForEach(size_t count, absl::FunctionRef<void(size_t)> task);

 private:
  struct Loop;

  void StartHelpers(size_t wanted);
  // Runs one task, of `preferred` if that has any left, or else waits for a change.
  void WorkOrWait(std::unique_lock<std::mutex>& lock, Loop* preferred);

  const unsigned jobs_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Loop*> open_;  // Those with tasks that have not started, the newest last.
  std::vector<std::thread> helpers_;
  bool closing_ = false;
};

}  // namespace ftprove
