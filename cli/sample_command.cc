#include <absl/strings/str_format.h>

#include "base/phrases.h"
#include "base/safe_text.h"
#include "cli/failure.h"
#include "cli/output_guard.h"
#include "cli/outputs.h"
#include "files/disk.h"
#include "sample/install.h"

namespace ftprove::cli {
namespace {

bool IsNewOrEmptyFolder(const fs::path& path) {
  if (!EntryAt(path).exists()) return true;
  const FolderContents contents = ListFolder(path);
  return !contents.error && contents.entries.empty();
}

}  // namespace

int WriteSample(const Arguments& arguments, const Console& console) {
  const std::string& name = arguments.paths.front();
  const fs::path folder = RealPath(PathFromText(name));
  if (!(arguments.scale >= 0 && arguments.scale <= sample::kMaxScale))
    throw Failure(absl::StrFormat("--scale goes from 0 to %g", sample::kMaxScale));
  if (!(arguments.gigabytes >= 0 && arguments.gigabytes <= sample::kMaxGigabytes))
    throw Failure(absl::StrFormat("--gigabytes goes from 0 to %g", sample::kMaxGigabytes));
  if (name.empty() || !IsNewOrEmptyFolder(folder))
    throw Failure("'" + name + "' is not a new or empty folder");
  RequireOutsideInstalls(PathFromText(name));
  uint64_t files = 0;
  uint64_t bytes = 0;
  fs::path made;
  sample::WriteInstall({.scale = arguments.scale,
                        .seed = arguments.seed,
                        .patched = arguments.patched,
                        .new_layout = arguments.new_layout,
                        .gigabytes = arguments.gigabytes},
                       [&](const std::string& path, std::span<const Bytes> pieces) {
                         const fs::path file = folder / path;
                         if (std::exchange(made, file.parent_path()) != file.parent_path()) {
                           if (const std::error_code error = MakeFolder(made))
                             throw CannotWrite(made, error.message());
                         }
                         WriteFile(file, pieces);
                         ++files;
                         for (const Bytes piece : pieces) bytes += piece.size();
                       });
  console.out(absl::StrFormat("Wrote a %ssynthetic install to %s: %s, %s.\n",
                              arguments.patched ? "patched " : "", SafeText(name),
                              Counted(files, "file"), Counted(bytes, "byte")));
  return 0;
}

}  // namespace ftprove::cli
