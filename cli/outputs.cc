#include "cli/outputs.h"

#include <absl/strings/str_format.h>

#include <fstream>
#include <random>
#include <set>

#include "cli/failure.h"
#include "corpus_manifest/corpus.h"
#include "corpus_manifest/game.h"

namespace ftprove::cli {
namespace {

Failure CannotWrite(const fs::path& path, std::string_view why) {
  return Failure(absl::StrFormat("cannot write %s: %s", TextOf(path), why));
}

// A device or a pipe, such as /dev/null, which is written to and never replaced.
bool IsSpecial(const fs::path& path) {
  std::error_code error;
  return fs::is_other(path, error);
}

std::error_code TryWrite(const fs::path& path, Bytes contents) {
  errno = 0;
  std::ofstream out(path, std::ios::binary);
  out << AsText(contents);
  out.close();
  return out ? std::error_code()
             : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
}

}  // namespace

void RequireOutsideInstalls(const fs::path& path, std::span<const fs::path> installs) {
  std::optional<fs::path> install = EnclosingInstall(path);
  for (const fs::path& each : installs) {
    if (IsInside(RealPath(path), RealPath(each))) install = each;
  }
  if (install)
    throw CannotWrite(path, "it is inside the install " + TextOf(*install) +
                                ", and a changed game folder can cost its owner their account");
}

void VetOutputs(const Arguments& arguments, std::span<const fs::path> inputs,
                std::span<const fs::path> installs) {
  std::set<fs::path> seen;
  for (const std::vector<std::string>& targets : arguments.outputs) {
    for (const std::string& target : targets) {
      const fs::path path = PathFromText(target);
      if (target == kStandardOutput) {
        if (!seen.insert(path).second) throw Failure("only one report can go to standard output");
        continue;
      }
      if (IsSpecial(path)) continue;
      std::error_code error;
      const fs::path real = RealPath(path);
      if (target.empty() || fs::is_directory(real, error))
        throw CannotWrite(path, "it is a folder");
      if (!fs::is_directory(real.parent_path(), error))
        throw CannotWrite(path, "its folder does not exist");
      if (!seen.insert(real).second) throw CannotWrite(path, "it is given for two outputs");
      if (std::ranges::any_of(inputs,
                              [&](const fs::path& input) { return RealPath(input) == real; }))
        throw CannotWrite(path, "it is also an input of this run");
      if (KindOfFile(TextOf(real.filename())))
        throw CannotWrite(path, "it has the name of a game file");
      RequireOutsideInstalls(path, installs);
    }
  }
}

void WriteFile(const fs::path& path, Bytes contents) {
  if (const std::error_code error = TryWrite(path, contents))
    throw CannotWrite(path, error.message());
}

void WriteOutput(const std::string& target, std::string_view text, const Console& console) {
  if (target == kStandardOutput) return console.out(text);
  const fs::path path = PathFromText(target);
  if (IsSpecial(path)) return WriteFile(path, AsBytes(text));
  const fs::path real = RealPath(path);
  const fs::path draft =
      real.parent_path() / absl::StrFormat(".ftprove-%08x.tmp", std::random_device()());
  std::error_code error = TryWrite(draft, AsBytes(text));
  std::error_code ignored;
  if (const fs::file_status old = fs::status(real, ignored); fs::exists(old))
    fs::permissions(draft, old.permissions(), ignored);
  if (!error) fs::rename(draft, real, error);
  if (!error) return;
  fs::remove(draft, ignored);
  throw CannotWrite(path, error.message());
}

}  // namespace ftprove::cli
