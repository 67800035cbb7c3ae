#include "cli/output_guard.h"

#include <set>

#include "cli/arguments.h"
#include "cli/outputs.h"
#include "cli/project.h"
#include "files/disk.h"
#include "files/install_folder.h"
#include "invariants/claims/built_in.h"

namespace ftprove::cli {
namespace {

std::vector<fs::path> RealInputs(const Arguments& arguments, const Listing& listing) {
  std::vector<std::string> named = arguments.paths;
  std::ranges::move(ClaimsFiles(arguments), std::back_inserter(named));
  std::ranges::move(LayoutFiles(arguments), std::back_inserter(named));
  if (arguments.project) named.push_back(TextOf(ProjectFilePath().value_or(kProjectFile)));
  for (const std::optional<std::string>& path :
       {arguments.against, arguments.baseline, arguments.like}) {
    if (path) named.push_back(*path);
  }
  std::vector<fs::path> inputs = listing.input_files;
  for (const std::string& path : named)
    inputs.push_back(path == kStandardStream ? RealPathOfStandardInput()
                                             : RealPath(PathFromText(path)));
  return inputs;
}

}  // namespace

void RequireOutsideInstalls(const fs::path& path, std::span<const fs::path> install_places) {
  std::optional<fs::path> install = EnclosingInstall(path);
  const fs::path real = RealPath(path);
  for (const fs::path& place : install_places) {
    if (!install && IsInside(real, place)) install = place;
  }
  if (install)
    throw CannotWrite(path, "it is inside the install, at " + TextOf(*install) +
                                ", and a changed game folder can cost its owner their account");
}

void GuardOutputs(const Arguments& arguments, const Listing& listing) {
  std::vector<std::string> targets;
  for (const std::vector<std::string>& some : arguments.outputs)
    targets.insert(targets.end(), some.begin(), some.end());
  if (std::erase(targets, kStandardStream) > 1)
    throw Failure("only one report can go to standard output");
  if (targets.empty()) return;

  const std::vector<fs::path> inputs = RealInputs(arguments, listing);
  std::set<fs::path> replaced;
  for (const std::string& target : targets) {
    const fs::path path = PathFromText(target);
    if (IsDeviceOrPipe(path)) continue;  // It stores nothing to lose.
    const fs::path real = RealPath(path);
    if (target.empty() || EntryAt(real).is_folder()) throw CannotWrite(path, "it is a folder");
    if (!DescriptorNamedBy(path)) {
      if (!EntryAt(real.parent_path()).is_folder())
        throw CannotWrite(path, "its folder does not exist");
      if (!replaced.insert(real).second) throw CannotWrite(path, "it is given for two outputs");
    }
    if (std::ranges::contains(inputs, real))
      throw CannotWrite(path, "it is also an input of this run");
    // That covers every file that a walk finds without a link.
    if (BuiltIn().TypeOfFile(TextOf(real.filename())) != nullptr)
      throw CannotWrite(path, "it has the name of a game file");
    RequireOutsideInstalls(path, listing.install_places);
  }
}

}  // namespace ftprove::cli
