// A track's .pgeo entries against its libraries and its world.
#include "invariants/claims/pgeo/season_libraries.h"
#include "invariants/claims/pvs/pvs_type.h"

namespace ftprove {
namespace {

// Seasons as an argument of a message. They are only spelled if the finding gets listed.
struct InSeasons {
  uint32_t seasons;

  friend absl::FormatConvertResult<absl::FormatConversionCharSet::kString> AbslFormatConvert(
      const InSeasons& shown, const absl::FormatConversionSpec& /*spec*/, absl::FormatSink* sink) {
    sink->Append(SeasonsText(shown.seasons));
    return {true};
  }
};

// `Contents` also has a static Check(item, file, category, judge), and kNeedsOneLibrary.
template <class Contents>
class LibraryRule final : public Check {
 public:
  void OnItem(const Item& item, Judge& judge) override {
    if (item.type == &kPlibType) {
      const std::lock_guard lock(mutex_);
      return libraries_.Add(item);
    }
    const auto& file = item.as<PlacementFile>();
    if (file.has_header) Contents::Check(item, file, libraries_.Of(file.category), judge);
  }

  void BeforeEntries(const Track& /*track*/, Judge& judge) override {
    if (Contents::kNeedsOneLibrary) libraries_.RefuseDoubles(judge);
  }

 private:
  std::mutex mutex_;
  SeasonLibraries<Contents> libraries_;
};

struct LibraryExists {
  static constexpr bool kNeedsOneLibrary = false;

  void Add(const plib::Plib& /*library*/, size_t /*season*/) {}

  static void Check(const Item& item, const PlacementFile& file, const auto& category,
                    Judge& judge) {
    judge.Once([&] {
      if (const uint32_t lacking = file.shown_seasons() & ~category.seasons; lacking != 0)
        judge.Report(item, file.category.at, "%s has no library in %s", Quote{file.category},
                     InSeasons{lacking});
    });
  }
};

struct SourcesAreDefined {
  static constexpr bool kNeedsOneLibrary = true;

  TextMap<uint32_t> seasons_by_name;

  void Add(const plib::Plib& library, size_t season) {
    for (const plib::PlacementTemplate& each : library.placements)
      seasons_by_name.At(each.name) |= 1U << season;
  }

  static void Check(const Item& item, const PlacementFile& file, const auto& category,
                    Judge& judge) {
    const uint32_t wanted = file.shown_seasons() & category.seasons;
    if (wanted == 0) return;
    for (const pgeo::Block& block : file.blocks) {
      judge.Each(block.sources, [&](const pgeo::Source& source) {
        const uint32_t* seasons = category.contents.seasons_by_name.Find(source.name);
        if (const uint32_t lacking = wanted & ~(seasons != nullptr ? *seasons : 0); lacking != 0) {
          judge.Report(item, source.name.at, "%s is no placement template of %s in %s",
                       Quote{source.name}, Quote{file.category}, InSeasons{lacking});
        }
      });
    }
  }
};

class FrameRule final : public Check {
 public:
  void BeforeEntries(const Track& track, Judge& /*judge*/) override {
    for (const Item* world : track.ItemsWith(kTrackWorld))
      frames_ = std::min(frames_, world->as<pvs::Pvs>().frames.size());
  }

  void OnItem(const Item& item, Judge& judge) override {
    using pgeo::Placement;
    for (const pgeo::Block& block : item.as<PlacementFile>().blocks) {
      judge.AddCounts(block.records.size(), 0);
      if (block.summary.frames_needed <= frames_) continue;
      for (const Placement record : block.records) {
        if (record.frames_needed() <= frames_) continue;
        judge.Report(item, record.at(Placement::kFrame), "is %d, but the world has %d frames",
                     record[Placement::kFrame], frames_);
      }
    }
  }

 private:
  uint32_t frames_ = UINT32_MAX;
};

template <class Kind>
std::unique_ptr<Check> MakeCheck() {
  return std::make_unique<Kind>();
}

}  // namespace

std::vector<Claim> PlacementTrackRules() {
  using enum ClaimKind;
  using enum Confidence;
  using pgeo::rules::kPage;
  return {
      {{"track.pgeo.library", kProven, kPage,
        "header.category header.season_mask library_header.category",
        "Each season that shows a .pgeo file has a library of the file's category."},
       kRule,
       {&kSeasonLibraries, &kTrackPgeo},
       MakeCheck<LibraryRule<LibraryExists>>},
      {{"track.pgeo.sources", kProven, kPage,
        "header.category header.season_mask list_a.sources.name list_b.sources.name "
        "library_header.category placements.name",
        "A source is a placement template in its file's library, in each season that shows the "
        "file."},
       kRule,
       {&kSeasonLibraries, &kTrackPgeo},
       MakeCheck<LibraryRule<SourcesAreDefined>>},
      {{"track.pgeo.frame-range", kObserved, pvs::rules::kPage,
        "list_a.records.frame list_b.records.frame frames.count",
        "The frame of a .pgeo record is one of the world's, unless it is 0 or 0xFFFF."},
       kRule,
       {&kTrackWorld, &kTrackPgeo},
       MakeCheck<FrameRule>},
  };
}

}  // namespace ftprove
