#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "cli/console.h"

namespace ftprove::cli {

// "[#####---------------] 24.3 of 97.4 GB, 1:05 left", after `seconds` of work.
std::string BytesProgressText(uint64_t done, uint64_t total, double seconds);

// One line on the terminal that is gone again when the work is done. Any thread may call.
class ProgressLine {
 public:
  explicit ProgressLine(const Console& console) : console_(console) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void ShowFiles(uint64_t done, uint64_t total);
  // Of a track's archives. Until they are done, the files are not shown.
  void ShowBytes(uint64_t done, uint64_t total);

 private:
  using Clock = std::chrono::steady_clock;

  bool IsDue();

  const Console& console_;
  std::mutex mutex_;
  std::optional<Clock::time_point> shown_;
  std::optional<Clock::time_point> bytes_started_;
};

}  // namespace ftprove::cli
