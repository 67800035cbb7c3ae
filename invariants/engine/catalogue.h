#pragma once

#include "files/find_files.h"
#include "invariants/engine/claim.h"

namespace ftprove {

// The file types and claims that there are. It is all that the engine knows of the game.
class Catalogue {
 public:
  Catalogue(std::vector<const FileType*> types, TrackFinder track_finder);

  std::span<const FileType* const> types() const { return types_; }
  // By the first word of their ids, in the order of the types, and in each the rules first.
  std::span<const Claim> claims() const { return claims_; }
  // Those and then the user's, and their ids.
  std::vector<const Claim*> ClaimsWith(std::span<const Claim> added_claims) const;
  std::vector<std::string> IdsWith(std::span<const Claim> added_claims) const;

  // Each gives null if there is none.
  const FileType* TypeOfFile(std::string_view path) const;
  const FileType* TypeWithFormat(std::string_view name_or_extension) const;
  // Whether it is an archive that other files name the entries of.
  bool IsIndexedArchive(std::string_view path) const;
  // `format` must be one of formats().
  const FileType& TypeWithFormat(const Format& format) const;

  std::vector<const Format*> formats() const;
  // ".pvs, .plib or .ppr": the types that have a walk.
  std::string FormatExtensions() const;
  // Each refers to this object. The second keeps the archives that belong to a track.
  FileFilter filter() const;
  FileFilter FilterWithoutArchives() const;

  const TrackFinder find_tracks;

 private:
  std::vector<const FileType*> types_;
  std::vector<Claim> claims_;
};

}  // namespace ftprove
