#include "cli/named_file.h"

#include "cli/failure.h"
#include "cli/named_entry.h"
#include "invariants/claims/built_in.h"

namespace ftprove::cli {

const FileType& TypeWithAWalk(const std::string& path) {
  const FileType* type = BuiltIn().TypeOfFile(TextOf(PathFromText(path).filename()));
  if (type == nullptr || type->format == nullptr)
    throw Failure(path + " is not a " + BuiltIn().FormatExtensions() + " file");
  return *type;
}

NamedFile::NamedFile(const std::string& path, const Assumptions& assumed, unsigned jobs)
    : NamedFile(FileAt(path), TypeWithAWalk(path), assumed, jobs) {}

NamedFile::NamedFile(FoundFile file, const FileType& type, const Assumptions& assumed,
                     unsigned jobs)
    : file_(std::move(file)), item_{&file_, &type, {}, FindingLog(1)} {
  Workers workers(jobs);
  item_.Assume(assumed);
  ReadItem(item_, {&workers});
  if (!item_.loaded())
    throw Failure((file_.location.empty() ? file_.path : TextOf(file_.location)) + ": " +
                  item_.problem);
  item_.NamePlaces();
}

FoundFile FileAt(const std::string& path) {
  if (NamesAnEntry(PathFromText(path))) return ReadNamedEntry(PathFromText(path)).file;
  FoundFile file = MakeFoundFile(TextOf(PathFromText(path).filename()), "");
  file.location = PathFromText(path);
  return file;
}

}  // namespace ftprove::cli
