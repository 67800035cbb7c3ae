#pragma once

#include <absl/status/statusor.h>

#include <stdexcept>
#include <string>

namespace ftprove::cli {

inline constexpr int kCannotRun = 2;

// Ends the command with its message and exit code 2.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `subject` says what the status is about, if its message does not.
inline void Require(const absl::Status& status, const std::string& subject = {}) {
  if (!status.ok())
    throw Failure((subject.empty() ? "" : subject + ": ") + std::string(status.message()));
}

template <class T>
T Require(absl::StatusOr<T> value, const std::string& subject = {}) {
  Require(value.status(), subject);
  return *std::move(value);
}

// Runs `work`, and puts `subject` before the message of its Failure.
template <class Work>
auto About(std::string_view subject, Work work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw Failure(std::string(subject) + ": " + failure.what());
  }
}

}  // namespace ftprove::cli
