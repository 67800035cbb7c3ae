#include "cli/progress_line.h"

#include <absl/strings/str_format.h>

#include "base/phrases.h"

namespace ftprove::cli {

std::string BytesProgressText(uint64_t done, uint64_t total, double seconds) {
  constexpr size_t kWidth = 20;
  const double share = total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 1;
  const bool in_gigabytes = total >= 1'000'000'000;
  const double unit = in_gigabytes ? 1e9 : 1e6;
  std::string bar(static_cast<size_t>(share * kWidth), '#');
  bar.resize(kWidth, '-');
  std::string text = absl::StrFormat("[%s] %.1f of %.1f %s", bar, static_cast<double>(done) / unit,
                                     static_cast<double>(total) / unit, in_gigabytes ? "GB" : "MB");
  // The first moments say little of the speed.
  if (seconds < 0.25 || done == 0) return text;
  const auto left = static_cast<uint64_t>(std::min(seconds * (1 - share) / share + 0.5, 1e9));
  return text + absl::StrFormat(", %d:%02d left", left / 60, left % 60);
}

ProgressLine::~ProgressLine() {
  if (shown_) console_.err("\r\x1B[K");
}

bool ProgressLine::IsDue() {
  const Clock::time_point now = Clock::now();
  if (shown_ && now - *shown_ < std::chrono::milliseconds(50)) return false;
  shown_ = now;
  return true;
}

void ProgressLine::ShowFiles(uint64_t done, uint64_t total) {
  const std::lock_guard lock(mutex_);
  if (bytes_started_ || !IsDue()) return;
  console_.err(absl::StrFormat("\rReading: %s of %s\x1B[K", Grouped(done), Counted(total, "file")));
}

void ProgressLine::ShowBytes(uint64_t done, uint64_t total) {
  const std::lock_guard lock(mutex_);
  const bool is_first = !bytes_started_;
  if (is_first) bytes_started_ = Clock::now();
  const std::chrono::duration<double> elapsed = Clock::now() - *bytes_started_;
  if (IsDue() || is_first)
    console_.err("\rArchives: " + BytesProgressText(done, total, elapsed.count()) + "\x1B[K");
  if (done == total) bytes_started_.reset();
}

}  // namespace ftprove::cli
