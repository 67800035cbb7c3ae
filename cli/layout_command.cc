#include "base/safe_text.h"
#include "cli/arguments.h"
#include "cli/named_file.h"
#include "cli/output_guard.h"
#include "cli/outputs.h"
#include "cli/project.h"
#include "files/disk.h"
#include "files/load.h"
#include "invariants/claims/built_in.h"
#include "invariants/user/layout_parser.h"
#include "layouts/search/find_layout.h"

namespace ftprove::cli {
namespace {

constexpr int kNoLayout = 1;

// The file of that name whose path ends most like this one. Null if there is none.
const FoundFile* Counterpart(const Listing& listing, const fs::path& path) {
  const std::string own = Lower(TextOf(AbsolutePath(path).generic_u8string()));
  const FoundFile* best = nullptr;
  ptrdiff_t longest = 0;
  for (const FoundFile& file : listing.files) {
    if (FileName(file.key) != FileName(own)) continue;
    const ptrdiff_t same =
        std::mismatch(own.rbegin(), own.rend(), file.key.rbegin(), file.key.rend()).first -
        own.rbegin();
    if (same <= longest) continue;
    longest = same;
    best = &file;
  }
  return best;
}

// The file from before the patch: the one that --like gives, or else the snapshot's.
class EarlierFile {
 public:
  EarlierFile(const Arguments& arguments, const FileType& type, const Console& console)
      : arguments_(arguments), type_(type), layouts_(arguments.layouts) {
    if (arguments.like) {
      LoadGiven(*arguments.like);
    } else {
      LoadFromSnapshot(console);
    }
  }

  std::optional<OldFile> old() const {
    if (!file_) return std::nullopt;
    const Item& item = file_->item();
    return OldFile{item.bytes(), item.options, item.layout, item.log};
  }

  std::span<const LayoutFile> layouts() const { return layouts_; }
  const Listing& listing() const { return listing_; }

 private:
  void LoadGiven(const std::string& name) {
    const fs::path path = PathFromText(name);
    const FileType* type = BuiltIn().TypeOfFile(TextOf(path.filename()));
    FoundFile file = FileAt(name);
    if (EntryAt(path).is_folder() || (type != nullptr && type->open != nullptr)) {
      listing_ = ListPaths({&path, 1}, {.zip_is_snapshot = true});
      const FoundFile* found = Counterpart(listing_, PathFromText(arguments_.paths.front()));
      if (found == nullptr) throw Failure("--like " + name + ": it has no file of that name");
      file = *found;
    } else if (type != nullptr && type != &type_) {
      throw Failure(absl::StrFormat("--like %s: it is not a %s file", name, type_.name));
    }
    file_.emplace(std::move(file), type_, Assumptions{AssumptionsOf(arguments_).versions, layouts_},
                  Jobs(arguments_));
    if (!WhyNotAllSections(file_->item()).empty())
      throw Failure("--like " + name + ": it must read whole, and " +
                    WhyNotAllSections(file_->item()));
  }

  void LoadFromSnapshot(const Console& console) {
    std::vector<std::string> notes;
    baseline_ = LoadBaseline(arguments_, true, notes);
    if (!baseline_ || !baseline_->snapshot) return;
    listing_.input_files.push_back(RealPath(baseline_->path));
    const FoundFile* found =
        Counterpart(baseline_->snapshot->listing, PathFromText(arguments_.paths.front()));
    if (found == nullptr || !found->problem.empty()) return;
    file_.emplace(*found, type_, AssumptionsFor(*baseline_, arguments_, layouts_),
                  Jobs(arguments_));
    if (!WhyNotAllSections(file_->item()).empty()) return file_.reset();
    console.err(SafeText(absl::StrFormat("The old file is %s in %s/%s.", found->path,
                                         kSnapshotsFolder, baseline_->result.snapshot->file)) +
                "\n");
  }

  const Arguments& arguments_;
  const FileType& type_;
  std::vector<LayoutFile> layouts_;
  Listing listing_;
  std::optional<Baseline> baseline_;
  std::optional<NamedFile> file_;
};

}  // namespace

int SuggestLayout(const Arguments& arguments, const Console& console) {
  const std::string& path = arguments.paths.front();
  const FileType& type = TypeWithAWalk(path);
  if (type.format->guided == nullptr) throw Failure(path + ": " + WhyNoLayoutFiles(*type.format));
  const EarlierFile earlier(arguments, type, console);
  GuardOutputs(arguments, earlier.listing());
  Workers workers(Jobs(arguments));
  const FoundFile found = FileAt(path);
  Buffer file;
  Require(LoadInto(*Require(found.Open(), path), file, {type.max_size, &workers}), path);
  const LayoutAnswer answer =
      FindLayout({*type.format, file.bytes(), earlier.old(), earlier.layouts()});
  if (answer.text.empty()) {
    console.err(SafeText(absl::StrFormat(
                    "ftprove: no layout was found for %s: %s%s", path, answer.why_not,
                    answer.reached_bound ? "; the search reached the bound on its work" : "")) +
                "\n");
    return kNoLayout;
  }
  const std::vector<std::string>& outputs = arguments.outputs[kJson];
  if (!outputs.empty() && outputs.front() != kStandardStream) {
    WriteOutput(outputs.front(), answer.text, console);
    console.err("Saved as " + SafeText(outputs.front()) + ". Pass it to --layout.\n");
  }
  console.out(answer.text);
  return 0;
}

}  // namespace ftprove::cli
