#include "base/workers.h"

#include <cassert>
#include <exception>

namespace ftprove {

struct Workers::Loop {
  absl::FunctionRef<void(size_t)> task;
  size_t count;
  size_t started = 0;
  size_t running = 0;
  std::exception_ptr failure = {};

  bool done() const { return started == count && running == 0; }
};

Workers::Workers(unsigned jobs) : jobs_(jobs) { assert(jobs >= 1); }

Workers::~Workers() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Workers::ForEach(size_t count, absl::FunctionRef<void(size_t)> task) {
  if (jobs_ == 1 || count <= 1) {
    for (size_t index = 0; index < count; ++index) task(index);
    return;
  }
  Loop loop{task, count};
  std::unique_lock lock(mutex_);
  open_.push_back(&loop);
  StartHelpers(count - 1);
  changed_.notify_all();
  while (!loop.done()) WorkOrWait(lock, &loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

void Workers::StartHelpers(size_t wanted) {
  try {
    for (; wanted > 0 && helpers_.size() + 1 < jobs_; --wanted) {
      helpers_.emplace_back([this] {
        std::unique_lock lock(mutex_);
        while (!closing_) WorkOrWait(lock, nullptr);
      });
    }
  } catch (const std::exception&) {
    return;  // The threads that did start do all the work.
  }
}

void Workers::WorkOrWait(std::unique_lock<std::mutex>& lock, Loop* preferred) {
  if (open_.empty()) return changed_.wait(lock);
  Loop& loop =
      preferred != nullptr && preferred->started < preferred->count ? *preferred : *open_.front();
  const size_t index = loop.started++;
  if (loop.started == loop.count) std::erase(open_, &loop);
  ++loop.running;
  lock.unlock();
  std::exception_ptr failure;
  try {
    loop.task(index);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  --loop.running;
  if (failure) {
    loop.failure = std::move(failure);
    loop.started = loop.count;
    std::erase(open_, &loop);
  }
  if (loop.done()) changed_.notify_all();
}

}  // namespace ftprove
