#include "invariants/engine/catalogue.h"

#include "base/phrases.h"

namespace ftprove {
namespace {

template <class Test>
const FileType* FirstType(std::span<const FileType* const> types, Test test) {
  const auto found = std::ranges::find_if(types, [&](const FileType* type) { return test(*type); });
  return found != types.end() ? *found : nullptr;
}

template <class Test>
std::string TypeNames(std::span<const FileType* const> types, Test test) {
  std::vector<std::string_view> names;
  for (const FileType* type : types) {
    if (test(*type)) names.push_back(type->name);
  }
  return Listed(names, "or");
}

}  // namespace

Catalogue::Catalogue(std::vector<const FileType*> types, TrackFinder track_finder)
    : find_tracks(track_finder), types_(std::move(types)) {
  for (const FileType* type : types_) {
    assert(type->read == nullptr || type->open == nullptr);
    assert((type->format == nullptr) == (type->role_with_section == nullptr));
    if (type->claims != nullptr) std::ranges::move(type->claims(), std::back_inserter(claims_));
  }
  const auto family = [](const Claim& claim) {
    return claim.rule.id.substr(0, claim.rule.id.find('.'));
  };
  std::map<std::string_view, size_t> ranks;
  for (const Claim& claim : claims_) ranks.try_emplace(family(claim), ranks.size());
  std::ranges::stable_sort(claims_, {}, [&](const Claim& claim) {
    return std::pair(ranks.at(family(claim)), claim.kind == ClaimKind::kFigure);
  });
}

std::vector<const Claim*> Catalogue::ClaimsWith(std::span<const Claim> added_claims) const {
  std::vector<const Claim*> claims;
  for (const Claim& claim : claims_) claims.push_back(&claim);
  for (const Claim& claim : added_claims) claims.push_back(&claim);
  return claims;
}

std::vector<std::string> Catalogue::IdsWith(std::span<const Claim> added_claims) const {
  std::vector<std::string> ids;
  for (const Claim* claim : ClaimsWith(added_claims)) ids.emplace_back(claim->rule.id);
  return ids;
}

const FileType* Catalogue::TypeOfFile(std::string_view path) const {
  return FirstType(types_, [name = FileName(path)](const FileType& type) {
    return type.matches != nullptr ? type.matches(name) : EndsWithIgnoringCase(name, type.name);
  });
}

const FileType* Catalogue::TypeWithFormat(std::string_view name_or_extension) const {
  return FirstType(types_, [&](const FileType& type) {
    return type.format != nullptr && type.format->IsCalled(name_or_extension);
  });
}

bool Catalogue::IsIndexedArchive(std::string_view path) const {
  return FirstType(types_, [name = FileName(path)](const FileType& type) {
           return type.index != nullptr && type.matches(name);
         }) != nullptr;
}

const FileType& Catalogue::TypeWithFormat(const Format& format) const {
  const FileType* type = TypeWithFormat(format.name);
  if (type == nullptr) throw std::invalid_argument("no file type has that format");
  return *type;
}

std::vector<const Format*> Catalogue::formats() const {
  std::vector<const Format*> formats;
  for (const FileType* type : types_) {
    if (type->format != nullptr) formats.push_back(type->format);
  }
  return formats;
}

std::string Catalogue::FormatExtensions() const {
  return TypeNames(types_, [](const FileType& type) { return type.format != nullptr; });
}

FileFilter Catalogue::FilterWithoutArchives() const {
  std::vector<std::string> kept;
  for (const FileType* type : types_) {
    if (type->companion != nullptr && !type->companion->entry.empty())
      std::ranges::move(type->companion->file_names({}), std::back_inserter(kept));
  }
  const auto matches = [this, kept](std::string_view name) {
    const FileType* type = TypeOfFile(name);
    const auto is_it = [name](const std::string& each) {
      return EqualsIgnoringCase(FileName(name), each);
    };
    return type != nullptr &&
           (type->open == nullptr || type->index != nullptr || std::ranges::any_of(kept, is_it));
  };
  return {matches, "a " + FormatExtensions() + " file"};
}

FileFilter Catalogue::filter() const {
  const auto stands_alone = [](const FileType& type) {
    return type.companion == nullptr && type.matches == nullptr;
  };
  return {[this](std::string_view name) { return TypeOfFile(name) != nullptr; },
          "a " + TypeNames(types_, stands_alone) + " file"};
}

}  // namespace ftprove
