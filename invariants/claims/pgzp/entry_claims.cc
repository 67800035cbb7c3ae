// The entries of a track's archives, against their lines in the contents lists.
#include "invariants/claims/pgzp/pgzp_type.h"
#include "invariants/claims/track/chunk_index_types.h"

namespace ftprove {
namespace {

constexpr std::string_view kTextureEnding = ".pb";

void CheckUnpacks(const Item& entry, const Archive& archive, Judge& judge) {
  if (archive.FactsOf(entry.entry_index).value().is_stored) return;
  judge.Once([&] {
    if (!entry.whole()) judge.Report(entry, {0, ""}, "%s", entry.problem);
  });
}

void CheckBundleMagic(const Item& entry, const Archive& /*archive*/, Judge& judge) {
  constexpr std::string_view kMagic = "burG";
  static_assert(kMagic.size() <= kCommonStartSize);
  if (!entry.whole()) return;
  judge.Once([&] {
    const std::string_view start = AsText(entry.bytes()).substr(0, kMagic.size());
    const bool is_named_so = EndsWithIgnoringCase(entry.entry, kTextureEnding) ||
                             EndsWithIgnoringCase(entry.entry, ".modelbin");
    if ((start == kMagic) == is_named_so) return;
    judge.Report(entry, {0, ""}, "it starts with %s, but its name is %s a bundle's", Quote{start},
                 is_named_so ? "that of" : "not");
  });
}

void CheckListedFolders(const Item& item, const Archive& /*archive*/, Judge& judge) {
  if (!item.whole()) return;
  const pgzp::Directory& directory = ChunkArchiveOf(item).directory();
  if (!directory.has_sound_folders) return judge.AddCounts(0, directory.entry_count());
  const Item& file = *item.index.back();
  const auto& list = file.as<companions::ContentsList>();
  directory.ForEachEntryInFolders([&](uint32_t entry, uint32_t folder) {
    if (!list.NameOf(entry)) return judge.AddCounts(0, 1);
    judge.AddCounts(1, 0);
    if (ParseDecimal(list.NumberOf(entry)) == folder) return;
    judge.Report(file, {list.lines[entry].offset, "lines", entry},
                 "it ends with %s, but the archive has the entry in folder %d",
                 Quote{list.NumberOf(entry)}, folder);
  });
}

bool HasPrezippedMark(std::string_view name) {
  constexpr std::string_view kMark = "<PREZIPPED>";
  return EqualsIgnoringCase(name.substr(0, kMark.size()), kMark);
}

void CheckNameForms(const Track& track, Judge& judge) {
  EachChunkName(track, judge, [&](const ChunkEntry& entry, std::string_view name) {
    const bool is_in_cache = companions::PathInCache(name).size() != name.size();
    if (HasPrezippedMark(name) == is_in_cache) return;
    judge.Report(entry.chunk.list, entry.in_list(), "%s has %s", Quote{name},
                 is_in_cache ? R"(\zipcache\pc\ without <PREZIPPED>)"
                             : R"(<PREZIPPED> without \zipcache\pc\)");
  });
}

void MeasureBareNames(const Track& track, Judge& judge) {
  constexpr std::array<std::string_view, 3> kEndings = {"", ".pvsz", ".tz"};
  std::map<const Item*, std::array<uint64_t, kEndings.size()>> counts;
  EachChunkName(track, judge, [&](const ChunkEntry& entry, std::string_view name) {
    if (HasPrezippedMark(name)) return;
    for (size_t index = 0; index < kEndings.size(); ++index)
      counts[&entry.chunk.list][index] += EndsWithIgnoringCase(name, kEndings[index]) ? 1 : 0;
  });
  for (const Chunk& chunk : ChunksOf(track)) {
    for (size_t index = 0; const std::string_view ending : kEndings) {
      Census(judge, chunk.list)
          .Count(ending.empty() ? "bare names" : absl::StrFormat("bare %s names", ending),
                 counts[&chunk.list][index++]);
    }
  }
}

void MeasureTextures(const Track& track, Judge& judge) {
  uint64_t textures = 0;
  EachChunkName(track, judge, [&](const ChunkEntry& /*entry*/, std::string_view name) {
    textures += EndsWithIgnoringCase(name, kTextureEnding) ? 1 : 0;
  });
  Census(judge, track.folder.place).Count(".pb entries", textures);
}

}  // namespace

std::vector<Claim> EntryClaims() {
  using enum ClaimKind;
  using enum Confidence;
  using pgzp::rules::kPage;
  return {
      {pgzp::rules::kUnpacks, kRule, {&kChunkEntries}, OnEachItem(CheckUnpacks)},
      {{"track.archive.folders", kProven, kPage, "",
        "A line of a contents list ends with the number of the folder that the archive has its "
        "entry in."},
       kRule,
       {&kIndexedArchives, &kContentsLists},
       OnEachItem(CheckListedFolders)},
      OnlyWithDeep(
          {{"track.chunk-index.forms", kProven, kPage, "",
            R"(The names that start with <PREZIPPED> are just those with \zipcache\pc\ in them.)"},
           kRule,
           {&kContentsLists},
           OnEachTrack(CheckNameForms)}),
      {{"track.entry.bundles", kProven, "Grub bundles", "",
        "The entries that start with burG are just those named .modelbin or .pb."},
       kRule,
       {&kChunkEntries},
       OnEachItem(CheckBundleMagic)},
      OnlyWithDeep({{"track.census.bare-names", kProven, kPage, "",
                     "How many names in each contents list lack <PREZIPPED>, and how those end."},
                    kFigure,
                    {&kContentsLists},
                    OnEachTrack(MeasureBareNames)}),
      {{"track.census.textures", kProven, "Textures (.pb)", "",
        "How many entries of a track's archives are named .pb."},
       kFigure,
       {&kIndexedArchives, &kContentsLists},
       OnEachTrack(MeasureTextures)},
  };
}

}  // namespace ftprove
