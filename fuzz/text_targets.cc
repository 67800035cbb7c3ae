// The targets for the companions, the stores' files, and the files that users write or keep.
#include "files/store_formats.h"
#include "files/zip_archive.h"
#include "fuzz/report_properties.h"
#include "fuzz/targets.h"
#include "invariants/user/claims_file.h"
#include "invariants/user/project_file.h"
#include "readers/companions/asset_manifest.h"
#include "readers/companions/chunk_index.h"
#include "testing/test_install.h"

namespace ftprove::fuzz {
namespace {

void RequireInside(const FindingLog& log, Bytes file) {
  for (const RuleFindings& findings : log.rules()) {
    Require(findings.listed.back().offset < std::max<size_t>(file.size(), 1),
            "a finding is inside the file");
  }
}

std::vector<std::optional<std::string_view>> Names(const companions::ContentsList& list) {
  std::vector<std::optional<std::string_view>> names(list.lines.size());
  for (size_t line = 0; line < names.size(); ++line) names[line] = list.NameOf(line);
  return names;
}

// One file of each format.
const test::TestInstall& FourFiles() {
  static const test::TestInstall kInstall = [] {
    test::TestInstall install;
    std::erase_if(install.files, [](const auto& file) {
      return file.first != test::kWorldFile && file.first != test::kLibraryFile &&
             file.first != test::kSkiesFile && file.first != test::kParticlesFile;
    });
    return install;
  }();
  return kInstall;
}

}  // namespace

void FuzzChunkIndex(Bytes input) {
  FindingLog log(3);
  const companions::ContentsList list = companions::CollectContentsList(input, log);
  const auto names = Names(list);
  Require(!list.complete || log.rules().empty() ==
                                (!std::ranges::contains(names, std::optional<std::string_view>())),
          "just the malformed lines are findings");
  for (const std::optional<std::string_view>& name : names) {
    const std::string_view whole = name.value_or("");
    Require(whole.starts_with(companions::WithoutClusterEnding(whole).value_or("")) &&
                whole.ends_with(companions::PathInCache(whole)),
            "a model's path is a part of its name");
  }
  const companions::ChunkMap map = companions::CollectChunkMap(input.first(input.size() / 16), log);
  Require(CheckSameLength(map, list, log) == (map.size() == names.size()),
          "a list is as long as its map, or is a finding");
  RequireInside(log, input);

  std::string windows;
  for (const char c : AsText(input)) windows += c == '\n' ? "\r\n" : std::string(1, c);
  FindingLog ignored;
  const companions::ContentsList again = companions::CollectContentsList(AsBytes(windows), ignored);
  Require(!list.complete || !again.complete || Names(again) == names, "line ends change nothing");
}

void FuzzAssetManifest(Bytes input) {
  for (const auto kind : {companions::ManifestKind::kLoose, companions::ManifestKind::kArchived}) {
    sample::FileBytes copy(input.begin(), input.end());
    FindingLog log(3);
    const companions::AssetManifest manifest = CollectAssetManifest(copy, kind, log);
    RequireInside(log, input);
    Require(manifest.complete != log.stop().has_value(), "a manifest is complete or has a stop");
    for (const auto& model : manifest.models)
      Require(model.prefix < manifest.prefixes.size() && model.offset < input.size(),
              "a model has its prefix and place");
    for (const auto& instance : manifest.instances) {
      Require(instance.model < manifest.models.size() || !log.rules().empty(),
              "an instance has its model, or there is a finding");
    }
  }
}

void FuzzZip(Bytes input) {
  const OpenedArchive zip = OpenZip(OpenInMemory(input));
  if (!zip.ok()) return;
  const std::span<const std::string_view> names = (*zip)->names();
  Require(names.size() <= input.size(), "a zip has no more entries than bytes");
  constexpr uint64_t kLimit = 1 << 20;
  Buffer buffer;
  for (size_t entry = 0; entry < std::min<size_t>(names.size(), 4); ++entry) {
    const absl::StatusOr<size_t> found = (*zip)->Find(names[entry]);
    Require(found.ok() ? *found == entry : !absl::IsNotFound(found.status()),
            "an entry is found by its name, or has a namesake");
    Require(!(*zip)->Read(entry, kLimit, buffer).ok() || buffer.bytes().size() <= kLimit,
            "no entry unpacks past its limit");
  }
}

void FuzzStoreFile(Bytes input) {
  size_t text = 0;
  for (const std::string& value : SteamValues(AsText(input), "path")) text += value.size() + 1;
  Require(text <= input.size(), "Steam's values are no longer than their file");
  const std::optional<std::vector<std::string>> libraries = XboxLibraries(input);
  if (!libraries) return;
  Require(libraries->size() == Load<uint32_t>(&input[4]),
          "a drive has the libraries that it states");
  for (const std::string& name : *libraries) {
    Require(TextOf(PathFromText(name)) == name && !name.contains('\0'),
            "a library's name is a path");
  }
}

void FuzzSavedJson(Bytes input) {
  if (const absl::StatusOr<CorpusManifest> manifest = CorpusManifestFromJson(AsText(input));
      manifest.ok()) {
    const std::string saved = CorpusManifestToJson(*manifest);
    Require(CorpusManifestToJson(CorpusManifestFromJson(saved).value()) == saved,
            "a saved manifest opens whole");
    RequireSoundRenderings(
        {FourFiles().Run({.selection = {.only = {"ppr.census.presets", "plib.census.libraries"}},
                          .expected = &*manifest,
                          .digests = false})});
  }
  const absl::StatusOr<Result> result = ResultFromJson(AsText(input));
  if (!result.ok()) return;
  static const Result kOther =
      ResultFromJson(AsText(TargetNamed("saved_json").seeds().front())).value();
  const bool newer = input.size() % 2 == 0;
  const Result& before = newer ? kOther : *result;
  const Result& after = newer ? *result : kOther;
  RequireSoundRenderings(
      {after, Compare(before, after, {}), CompareFiles(before.inventory, after.inventory)});
  Require(CompareFiles(result->inventory, result->inventory).empty(),
          "no file differs from itself");
}

void FuzzClaimsFile(Bytes input) {
  std::vector<Claim> claims;
  if (const absl::Status status = ParseClaimsFile(AsText(input), claims); !status.ok()) {
    Require(claims.empty() && std::string(status.message()).starts_with("line "),
            "a refusal names its line and adds nothing");
    return;
  }
  RunOptions options{.added_claims = claims, .digests = false};
  for (const Claim& claim : claims) options.selection.only.emplace_back(claim.rule.id);
  Result result = FourFiles().Run(options);
  Require(!claims.empty() && result.claims.size() == claims.size(), "no claim is ignored");
  result.inventory = {};
  RequireSoundRenderings({std::move(result)});
}

void FuzzProjectFile(Bytes input) {
  const absl::StatusOr<ProjectOptions> options = ParseProjectFile(AsText(input));
  Require(options.ok() || std::string(options.status().message()).starts_with("line "),
          "a refusal names its line");
  if (!options.ok()) return;
  std::vector<std::string> paths = options->claims_files;
  paths.push_back(options->install.value_or("a"));
  for (const std::string& path : paths) {
    Require(!path.empty() && !path.contains('\0') && TextOf(PathFromText(path)) == path,
            "a path is a path");
  }
}

}  // namespace ftprove::fuzz
