#pragma once

#include <gmock/gmock.h>

#include "cli/commands.h"
#include "testing/scratch.h"
#include "testing/test_install.h"

namespace ftprove::test {

using Words = std::vector<std::string>;

// Runs in a folder with the installs `old` and `new`, and the manifest `old.json` of the first.
class Program : public testing::Test {
 protected:
  Program() {
    fs::current_path(scratch_.Path(""));
    EXPECT_EQ(Run({"sample", "old", "--scale", "0"}), 0);
    EXPECT_EQ(Run({"sample", "new", "--scale", "0", "--patched"}), 0);
    EXPECT_EQ(Run({"record", "old", "-o", "old.json"}), 0);
  }

  ~Program() override { fs::current_path(start_); }

  int Run(const Words& words, bool terminal = false) {
    out_ = err_ = "";
    return cli::RunProgram(words, {[this](std::string_view text) { out_ += text; },
                                   [this](std::string_view text) { err_ += text; }, terminal,
                                   terminal, shell_, hold_window_});
  }

  void ExpectRefusal(const Words& words, const char* cause) {
    EXPECT_EQ(Run(words), 2) << cause;
    EXPECT_THAT(err_, testing::HasSubstr(cause));
  }

  const fs::path start_ = fs::current_path();
  const Scratch scratch_;
  const std::string old_world_ = std::string("old/") + kWorldFile;
  const std::string new_world_ = std::string("new/") + kWorldFile;
  Shell shell_ = kThisSystemsShell;
  std::function<void()> hold_window_;
  std::string out_;
  std::string err_;
};

}  // namespace ftprove::test
