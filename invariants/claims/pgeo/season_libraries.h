#pragma once

#include <set>

#include "invariants/claims/pgeo/by_name.h"
#include "invariants/claims/pgeo/pgeo_type.h"
#include "invariants/claims/plib/plib_type.h"

namespace ftprove {

// The libraries that .pgeo files name: those of version 38 in instancetemplates/SEASON/objects.
extern const Role kSeasonLibraries;

// For an item with that role: the index into pgeo::kSeasons.
size_t SeasonOf(const Item& library);

// "spring and winter", for a set of bits as in Pgeo::shown_seasons().
std::string SeasonsText(uint32_t seasons);

// What a claim keeps of a track's libraries, by their categories. `Contents` has
// Add(library, season).
template <class Contents>
class SeasonLibraries {
 public:
  struct Category {
    uint32_t seasons = 0;  // Those that have a library.
    Contents contents{};
  };

  void Add(const Item& item) {
    const auto& library = item.as<plib::Plib>();
    const size_t season = SeasonOf(item);
    Category& category = categories_.At(library.category);
    if ((category.seasons >> season & 1) != 0) {
      doubles_.insert(absl::StrFormat("%s has several libraries of the category %s",
                                      pgeo::kSeasons[season], Quoted(library.category)));
    }
    category.seasons |= 1U << season;
    category.contents.Add(library, season);
  }

  // It has no seasons if there is no library.
  const Category& Of(std::string_view category) const {
    const Category* found = categories_.Find(category);
    return found != nullptr ? *found : none_;
  }

  // For a claim that goes by the contents: there is no telling which of two the game takes.
  void RefuseDoubles(Judge& judge) const {
    for (const std::string& reason : doubles_) judge.CannotCheck(reason);
  }

 private:
  TextMap<Category> categories_;
  Category none_;
  std::set<std::string> doubles_;
};

}  // namespace ftprove
