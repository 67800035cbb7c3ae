// The model templates that the blocks of a track's .pgeo entries name.
#include "invariants/claims/pgeo/season_libraries.h"
#include "invariants/claims/track/chunk_index_types.h"
#include "invariants/claims/track/shipped_models.h"

namespace ftprove {
namespace {

constexpr size_t kSeasonCount = pgeo::kSeasons.size();
constexpr size_t kMostBlockNames = 100'000;  // The reference build's libraries have about 4,000.

// The model templates of one name in one library.
struct Namesakes {
  uint32_t count = 0;
  std::vector<std::string> paths = {};  // Of them all, in lower case.
};

struct ModelTemplates {
  TextMap<std::array<Namesakes, kSeasonCount>> by_name;

  void Add(const plib::Plib& library, size_t season) {
    for (const plib::ModelTemplate& model : library.templates) {
      Namesakes& namesakes = by_name.At(model.name)[season];
      ++namesakes.count;
      for (const plib::ModelPath& entry : model.paths) namesakes.paths.push_back(Lower(entry.path));
    }
  }

  const Namesakes& Named(std::string_view name, size_t season) const {
    static const Namesakes kNone;
    const auto* found = by_name.Find(name);
    return found != nullptr ? (*found)[season] : kNone;
  }
};

// How many records each season shows of each block name in each category.
class PlacedTemplates {
 public:
  void Add(const Item& item, Judge& judge) {
    if (item.type == &kPlibType) return libraries_.Add(item);
    const auto& file = item.as<PlacementFile>();
    AddTo(file.category, [&](UsesByName& names) {
      judge.Each(file.blocks, [&](const pgeo::Block& block) {
        Uses uses;
        for (size_t season = 0; season < kSeasonCount; ++season)
          uses.records[season] =
              uint64_t{block.records.size()} * (file.shown_seasons() >> season & 1);
        names.Add(block.name, uses);
        source_seasons_ += uint64_t{block.sources.size()} * std::popcount(file.shown_seasons());
      });
    });
  }

  void Merge(PlacedTemplates&& other) {
    for (const auto& each : other.by_category_)
      AddTo(each.first, [&](UsesByName& names) { names.Merge(each.second); });
    source_seasons_ += other.source_seasons_;
  }

 protected:
  // Calls `visit(name, namesakes, records)` for each name in each season that shows records of it.
  template <class Visit>
  void ForEachUse(Judge& judge, Visit visit) const {
    libraries_.RefuseDoubles(judge);
    if (weight_ > kMostBlockNames) return judge.CannotCheck(TooManyNames("block names"));
    for (const auto& [category_name, names] : by_category_) {
      const auto& category = libraries_.Of(category_name);
      for (const auto& [name, uses] : names.sums()) {
        for (size_t season = 0; season < kSeasonCount; ++season) {
          if (uses.records[season] == 0) continue;
          if ((category.seasons >> season & 1) == 0) judge.AddCounts(0, uses.records[season]);
          visit(name, category.contents.Named(name, season), uses.records[season]);
        }
      }
    }
  }

  uint64_t source_seasons() const { return source_seasons_; }

 private:
  struct Uses {
    std::array<uint64_t, kSeasonCount> records{};

    void operator+=(const Uses& other) {
      for (size_t season = 0; season < kSeasonCount; ++season)
        records[season] += other.records[season];
    }
  };

  using UsesByName = ByName<Uses, kMostBlockNames>;

  template <class Add>
  void AddTo(std::string_view category, Add add) {
    if (weight_ > kMostBlockNames) return;
    const size_t categories = by_category_.size();
    UsesByName& names = by_category_.At(category);
    const size_t before = names.weight();
    add(names);
    weight_ +=
        names.weight() - before + (by_category_.size() - categories) * WeightOfName(category);
  }

  SeasonLibraries<ModelTemplates> libraries_;
  TextMap<UsesByName> by_category_;
  size_t weight_ = 0;  // Of all the names in that.
  uint64_t source_seasons_ = 0;
};

struct TemplateSums : PlacedTemplates {
  void Measure(const Track& track, Judge& judge) const {
    enum : uint8_t { kNone, kOne, kSeveral };
    std::array<uint64_t, 3> records{};
    std::array<std::set<std::string_view>, 3> names;
    ForEachUse(judge, [&](std::string_view name, const Namesakes& namesakes, uint64_t count) {
      const uint32_t kind = std::min<uint32_t>(namesakes.count, kSeveral);
      records[kind] += count;
      if (kind != kOne) names[kind].insert(name);
    });
    const Census census(judge, track.folder.place);
    census.Count("record-seasons", records[kNone] + records[kOne] + records[kSeveral]);
    census.Count("record-seasons that name one template", records[kOne]);
    census.Count("record-seasons that name none", records[kNone]);
    census.Count("block names of none", names[kNone].size());
    census.Count("record-seasons that name several", records[kSeveral]);
    census.Count("block names of several", names[kSeveral].size());
    census.Count("source-seasons", source_seasons());
  }
};

struct ModelSums : PlacedTemplates {
  void Measure(const Track& track, Judge& judge) const {
    std::vector<std::string_view> paths;
    std::vector<uint64_t> uses;
    ForEachUse(judge, [&](std::string_view /*name*/, const Namesakes& namesakes, uint64_t count) {
      paths.insert(paths.end(), namesakes.paths.begin(), namesakes.paths.end());
      uses.resize(paths.size(), count);
    });
    const ShippedModels models(track, paths, judge);
    uint64_t shipped = 0;
    uint64_t others = 0;
    for (size_t index = 0; index < paths.size(); ++index)
      (models.Has(paths[index]) ? shipped : others) += uses[index];
    const Census census(judge, track.folder.place);
    census.Count("paths", shipped + others);
    census.Count("shipped paths", shipped);
    census.Count("paths that are not shipped", others);
  }
};

struct GrassSums {
  static constexpr std::string_view kCategory = "GRASSTEMPLATE";

  SeasonLibraries<ModelTemplates> libraries;
  ByName<uint64_t, kMostBlockNames> blocks_by_name;
  uint64_t records = 0;

  void Add(const Item& item, Judge& judge) {
    if (item.type == &kPlibType) {
      if (item.as<plib::Plib>().category == kCategory) libraries.Add(item);
      return;
    }
    const auto& file = item.as<PlacementFile>();
    if (file.style != Style::kDo || file.category != kCategory) return;
    judge.Each(file.blocks, [this](const pgeo::Block& block) {
      blocks_by_name.Add(block.name, 1);
      records += block.records.size();
    });
  }

  void Merge(GrassSums&& other) {
    blocks_by_name.Merge(other.blocks_by_name);
    records += other.records;
  }

  void Measure(const Track& track, Judge& judge) const {
    libraries.RefuseDoubles(judge);
    if (blocks_by_name.overflowed()) return judge.CannotCheck(TooManyNames("block names"));
    const ModelTemplates& templates = libraries.Of(kCategory).contents;
    uint64_t blocks = 0;
    std::array<uint64_t, kSeasonCount> lacking{};
    for (const auto& [name, count] : blocks_by_name.sums()) {
      blocks += count;
      for (size_t season = 0; season < kSeasonCount; ++season)
        lacking[season] += templates.Named(name, season).count == 0 ? 1 : 0;
    }
    const Census census(judge, track.folder.place);
    census.Count("records", records);
    census.Count("blocks", blocks);
    census.Count("names", blocks_by_name.sums().size());
    for (size_t season = 0; season < kSeasonCount; ++season)
      census.Count(absl::StrFormat("names that %s lacks", pgeo::kSeasons[season]), lacking[season]);
  }
};

}  // namespace

std::vector<Claim> PlacedTemplateFigures() {
  return {
      PlacementFigure<TemplateSums>(
          "track.census.pgeo-templates",
          "header.category header.season_mask list_a.name list_b.name library_header.category "
          "templates.name",
          "Counting a .pgeo record once for each season that shows it: how many find one model "
          "template under their block's name, none or several.",
          {&kSeasonLibraries}),
      PlacementFigure<ModelSums>("track.census.pgeo-models",
                                 "header.category header.season_mask list_a.name list_b.name "
                                 "library_header.category templates.name templates.paths.path",
                                 "Counted in the same way: how many model paths those templates "
                                 "have, and how many of the paths are shipped.",
                                 {&kSeasonLibraries, &kChunkMaps, &kContentsLists}),
      PlacementFigure<GrassSums>(
          "pgeo.census.grass",
          "header.category list_a.name list_b.name library_header.category templates.name",
          "The records, blocks and block names in the do files of GRASSTEMPLATE, and how many of "
          "the names each season's library lacks.",
          {&kSeasonLibraries}, Confidence::kObserved),
  };
}

}  // namespace ftprove
