#include "files/archive.h"

#include "base/digest.h"
#include "readers/core/text.h"

namespace ftprove {

absl::StatusOr<size_t> Archive::Find(std::string_view name) const {
  const auto plain = [](std::string_view spelled) {
    std::string lower = Lower(spelled);
    std::ranges::replace(lower, '\\', '/');
    return lower;
  };
  const auto matches = [&, wanted = plain(name)](std::string_view each) {
    return each.size() == wanted.size() && plain(each) == wanted;
  };
  const std::span<const std::string_view> all = names();
  const auto found = std::ranges::find_if(all, matches);
  if (found == all.end()) return absl::NotFoundError("it is missing");
  if (std::any_of(found + 1, all.end(), matches))
    return absl::FailedPreconditionError("the archive has several entries of this name");
  return static_cast<size_t>(found - all.begin());
}

uint64_t DigestOfNames(const Archive& archive) {
  uint64_t digest = 0;
  for (const std::string_view name : archive.names()) digest += Digest(AsBytes(name));
  return digest;
}

}  // namespace ftprove
