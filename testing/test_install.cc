#include "testing/test_install.h"

#include "readers/formats.h"

namespace ftprove::test {

sample::Editor TestInstall::Edit(const std::string& path) {
  return {*FormatOfFile(path), files.at(path)};
}

void TestInstall::Replace(const std::string& path, std::string_view from, std::string_view to) {
  std::string text(AsText(files.at(path)));
  text.replace(text.find(from), from.size(), to);
  files[path].assign(text.begin(), text.end());
}

void TestInstall::ChangeSkies(absl::FunctionRef<void(sample::PropertyFile&)> change) {
  sample::PropertyFile skies = sample::BrioProperties(0, 1);
  change(skies);
  files[kSkiesFile] = WriteProperties(skies);
}

Corpus TestInstall::AsCorpus() const {
  std::vector<MemoryFile> views;
  views.reserve(files.size());
  for (const auto& [path, contents] : files) views.push_back({path, contents});
  return CorpusOf(views, true);
}

Result TestInstall::Run(RunOptions options) const {
  if (options.expected == nullptr) options.expected = &CleanManifest();
  return RunClaims(AsCorpus(), options).value();
}

const CorpusManifest& CleanManifest() {
  static const CorpusManifest kManifest =
      ManifestOf(RunClaims(TestInstall().AsCorpus(), {}).value());
  return kManifest;
}

Result RunLoose(const std::string& name, Bytes contents, const RunOptions& options) {
  const MemoryFile file{name, contents};
  return RunClaims(CorpusOf({&file, 1}, false), options).value();
}

sample::FileBytes WithLongerTransforms(const sample::FileBytes& world, size_t at, size_t extra) {
  sample::Writer out;
  const uint8_t* copied = world.data();
  const Table<pvs::Transform> transforms = pvs::ReadPvs(world).value().transforms;
  for (const pvs::Transform transform : transforms) {
    out.Raw({std::exchange(copied, transform.bytes + at), transform.bytes + at})
        .Raw(sample::FileBytes(extra));
  }
  return out.Raw({copied, world.data() + world.size()}).bytes;
}

const ClaimResult& ClaimOf(const Result& result, std::string_view id) {
  const auto claim = std::ranges::find(result.claims, id, &ClaimResult::id);
  if (claim == result.claims.end())
    throw std::invalid_argument("the result has no " + std::string(id));
  return *claim;
}

Ids IdsWith(const Result& result, Status status) {
  Ids ids;
  for (const ClaimResult& claim : result.claims) {
    if (claim.status == status) ids.insert(claim.id);
  }
  return ids;
}

}  // namespace ftprove::test
