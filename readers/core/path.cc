#include "readers/core/path.h"

namespace ftprove {
namespace {

void AppendStep(std::string& path, std::string_view name, std::optional<size_t> index) {
  if (name.empty()) return;
  if (!path.empty()) path += '.';
  path += name;
  if (index) absl::StrAppendFormat(&path, "[%d]", *index);
}

}  // namespace

std::string PathObserver::Path(std::string_view field, std::optional<size_t> element) const {
  std::string path;
  for (const Step& step : steps_) AppendStep(path, step.name, step.index);
  AppendStep(path, field, element);
  return path;
}

std::string PathObserver::FieldPath(std::string_view field) const {
  std::string path;
  for (const Step& step : steps_) AppendStep(path, step.name, {});
  AppendStep(path, field, {});
  return path;
}

uint64_t PathObserver::PathDigest() const {
  uint64_t digest = 0;
  for (const Step& step : steps_) {
    digest = MixDigest(digest, NameDigest(step.name));
    if (step.index) digest = MixDigest(digest, *step.index);
  }
  return digest;
}

}  // namespace ftprove
