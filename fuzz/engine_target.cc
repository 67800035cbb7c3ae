#include "base/digest.h"
#include "fuzz/report_properties.h"
#include "fuzz/targets.h"
#include "testing/claim_cases.h"
#include "testing/earned_status.h"

namespace ftprove::fuzz {
namespace {

// An input is the u16 number of a claim's failing case, and then any number of these.
struct Edit {
  enum Action : uint8_t { kByte, kWord, kText, kCut, kInsert, kRemove, kRename, kActions };

  uint8_t file;
  uint8_t action;
  uint16_t offset;
  std::array<uint8_t, 4> value;
};

// Those that need archives come last.
const std::vector<test::ClaimCase>& Cases() {
  static const std::vector<test::ClaimCase> kCases = [] {
    std::vector<test::ClaimCase> cases = test::AllClaimCases();
    std::ranges::move(test::DeepClaimCases(), std::back_inserter(cases));
    return cases;
  }();
  return kCases;
}

void Apply(const Edit& edit, sample::Files& files) {
  if (files.empty()) return;
  const auto chosen = std::next(files.begin(), edit.file % std::ssize(files));
  sample::FileBytes& bytes = chosen->second;
  const auto at = bytes.begin() + edit.offset % (std::ssize(bytes) + 1);
  const auto overwrite = [&](Bytes with) {
    std::copy_n(with.begin(), std::min(std::ssize(with), bytes.end() - at), at);
  };
  switch (edit.action % Edit::kActions) {
    case Edit::kByte:
      return overwrite(Bytes(edit.value).first(1));
    case Edit::kWord:
      return overwrite(edit.value);
    case Edit::kText:
      return overwrite(AsBytes("<script>|`\x1B\xFF"));
    case Edit::kCut:
      bytes.erase(at, bytes.end());
      return;
    case Edit::kInsert:
      bytes.insert(at, edit.value.begin(), edit.value.end());
      return;
    case Edit::kRemove:
      files.erase(chosen);
      return;
    default:
      std::string path = chosen->first;
      files.emplace(path.insert(edit.offset % path.size(), AsText(edit.value)), bytes);
  }
}

// The input's last bytes also choose a file that is then cut, or fails to read.
void RequireNothingHoldsOnLess(test::TestInstall install, const Result& before, const Edit& edit) {
  if (install.files.empty()) return;
  auto& [path, bytes] = *std::next(install.files.begin(), edit.file % std::ssize(install.files));
  const size_t offset = edit.offset % std::max<size_t>(bytes.size(), 1);
  constexpr unsigned kFaultKinds = 3;
  if (edit.value[0] % 2 == 0) {
    bytes.resize(offset);
  } else {
    install.faults[path] = {static_cast<test::ReadFault::Kind>(edit.value[1] % kFaultKinds),
                            offset};
  }
  Require(test::HoldingOnFewerRecords(before, install.Run({.digests = false})).empty(),
          "nothing holds on fewer records once a file is cut or cannot be read");
}

void RequireEarnedStatuses(const test::TestInstall& install, const Result& result, Bytes input) {
  for (const ClaimResult& claim : result.claims) {
    Require((claim.status == Status::kBroken) == (claim.finding_count > 0),
            "a claim is broken just if it has findings");
  }
  const size_t chosen = Digest(input) % result.claims.size();
  Require(test::IsTheSameAlone(install, result.claims[chosen]),
          "a claim's status is the same alone as in a full run");
  if (input.size() >= sizeof(Edit))
    RequireNothingHoldsOnLess(install, result, Load<Edit>(input.last(sizeof(Edit)).data()));
}

}  // namespace

void FuzzEngine(Bytes input) {
  static const test::TestInstall kClean;
  static const test::TestInstall kWithArchives = test::TestInstall::WithArchives();
  static const size_t kFirstDeepCase = test::AllClaimCases().size();
  static const Result kBaseline = kClean.Run();
  if (input.size() < sizeof(uint16_t)) return;
  const auto number = Load<uint16_t>(input.data());
  test::TestInstall install =
      number >= kFirstDeepCase && number < Cases().size() ? kWithArchives : kClean;
  if (number < Cases().size()) Cases()[number].damage(install);
  constexpr size_t kMostEdits = 12;
  Bytes edits = input.subspan(sizeof number);
  for (size_t done = 0; done < kMostEdits && edits.size() >= sizeof(Edit); ++done) {
    Apply(Load<Edit>(edits.data()), install.files);
    edits = edits.subspan(sizeof(Edit));
  }
  Report report{install.Run({.max_findings = 3})};
  RequireEarnedStatuses(install, report.result, input);
  if (input.size() % 2 == 0) {
    report.comparison = Compare(kBaseline, report.result, {});
    report.file_changes = CompareFiles(kBaseline.inventory, report.result.inventory);
  }
  // What is the same for every input would take most of the time to render.
  std::vector<ClaimResult>& claims = report.result.claims;
  claims.erase(
      std::remove_if(claims.begin() + 1, claims.end(),
                     [](const ClaimResult& claim) { return claim.status == Status::kHolds; }),
      claims.end());
  std::erase_if(report.result.inventory.files,
                [](const FileRecord& file) { return !file.path.ends_with(".ppr"); });
  RequireSoundRenderings(report);
}

Seeds EngineSeeds() {
  Seeds seeds;
  test::Ids seen;
  for (size_t number = 0; number < Cases().size(); ++number) {
    if (!seen.insert(Cases()[number].id).second) continue;
    const Edit edit{static_cast<uint8_t>(number),
                    static_cast<uint8_t>(number),
                    100,
                    {static_cast<uint8_t>(number / 3), static_cast<uint8_t>(number), 0, 0}};
    seeds.push_back(sample::Writer().Put(static_cast<uint16_t>(number)).Put(edit).bytes);
  }
  return seeds;
}

}  // namespace ftprove::fuzz
