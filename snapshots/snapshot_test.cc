#include "snapshots/snapshot.h"

#include <gmock/gmock.h>

#include "base/digest.h"
#include "files/zip_archive.h"
#include "reports/report.h"
#include "sample/companions.h"
#include "snapshots/index.h"
#include "testing/archives.h"
#include "testing/claim_cases.h"
#include "testing/compared.h"
#include "testing/scratch.h"

namespace ftprove::test {
namespace {

using sample::FileBytes;
using testing::HasSubstr;

FileBytes Saved(const Listing& listing, unsigned jobs = 1) {
  Workers workers(jobs);
  return SnapshotWriter(BuiltIn(), listing, workers).Finish();
}

Result Checked(const Listing& listing) {
  return RunClaims(BuiltIn(), listing, {.expected = &CleanRecord()}).value();
}

std::string WhyRefused(Bytes zip) { return OpenSnapshot(OpenInMemory(zip)).status().ToString(); }

// The snapshot of the sample, after `change` has had its way with each entry.
FileBytes Repacked(absl::FunctionRef<void(std::string& name, std::string& contents)> change) {
  const FileBytes saved = Saved(TestInstall().AsListing());
  const std::unique_ptr<Archive> zip = OpenZip(OpenInMemory(saved)).value();
  std::vector<sample::ZipEntry> entries;
  for (size_t index = zip->names().size(); index-- > 0;) {
    Buffer buffer;
    EXPECT_TRUE(zip->Read(index, kMaxFileSize, buffer).ok());
    std::string name(zip->names()[index]);
    std::string contents(AsText(buffer.bytes()));
    change(name, contents);
    entries.push_back({name, {contents.begin(), contents.end()}});
  }
  return sample::WriteZip(entries);
}

TEST(Snapshot, GivesTheReportOfItsInstallWhateverIsWrongThere) {
  std::vector<ClaimCase> cases = AllClaimCases();
  std::erase_if(cases, [](const ClaimCase& each) {
    return !each.id.starts_with("track.") && !each.id.starts_with("zip.") &&
           !each.id.ends_with("layout");
  });
  std::vector<Damage> damages = {
      [](TestInstall& /*install*/) {},
      [](TestInstall& install) { install.faults[kWaterFile] = {ReadFault::kCannotOpen}; },
      [](TestInstall& install) { install.faults[kListFile] = {ReadFault::kFailsAtOffset, 9}; },
      [](TestInstall& install) { install.files[kBinZipFile].resize(40); },
      [](TestInstall& install) { install.files[kBinZipFile][60] ^= 0xFF; },
      [](TestInstall& install) { install.files["media/water/WATER.ppr"] = {1}; }};
  std::ranges::transform(cases, std::back_inserter(damages), &ClaimCase::damage);
  for (size_t number = 0; const Damage& damage : damages) {
    TestInstall install;
    damage(install);
    const FileBytes zip = Saved(install.AsListing());
    const Snapshot snapshot = OpenSnapshot(OpenInMemory(zip)).value();
    EXPECT_EQ(RenderJson({Checked(snapshot.listing)}), RenderJson({Checked(install.AsListing())}))
        << number;
    EXPECT_EQ(Saved(snapshot.listing, 3), zip) << number++;
  }
}

TEST(Snapshot, KeepsWhatHidFilesAndSaysWhatItLacks) {
  TestInstall install;
  install.faults[kWaterFile] = {ReadFault::kCannotOpen};
  Listing listing = install.AsListing();
  listing.hidden.push_back({"media/Locked", "media/locked", "no entry"});
  const FileBytes zip = Saved(listing);
  const Snapshot snapshot = OpenSnapshot(OpenInMemory(zip)).value();
  EXPECT_THAT(snapshot.left_out,
              testing::ElementsAre("media/Locked: no entry", testing::StartsWith(kWaterFile)));
  EXPECT_THAT(IdsWith(Checked(snapshot.listing), Status::kHolds), testing::IsEmpty());
}

TEST(Snapshot, RefusesOneThatIsCutForeignOrFromALaterRelease) {
  const FileBytes zip = Saved(TestInstall().AsListing());
  for (const size_t size : {size_t{60}, zip.size() / 2, zip.size() - 1})
    EXPECT_THAT(WhyRefused(Bytes(zip).first(size)), HasSubstr("cut short"));
  EXPECT_THAT(WhyRefused(AsBytes("text")), HasSubstr("not a snapshot"));
  EXPECT_THAT(WhyRefused(sample::WriteZip({{"a"}})), HasSubstr("a zip, but not a snapshot"));
  EXPECT_THAT(WhyRefused(Repacked([](const std::string& name, std::string& contents) {
                if (name == kIndexName) contents.replace(contents.find(": 1"), 3, ": 2");
              })),
              HasSubstr("needs a newer ftprove"));
  EXPECT_THAT(WhyRefused(Repacked([](std::string& name, const std::string& /*contents*/) {
                if (name == kWaterFile) name = "other";
              })),
              HasSubstr(std::string("has no ") + kWaterFile));
  EXPECT_THAT(WhyRefused(Repacked([](const std::string& name, std::string& contents) {
                if (name == kEntryNamesName) contents[0] ^= 1;
              })),
              HasSubstr("not those that were saved"));
}

TEST(Snapshot, MayBePackedAgainButNothingHoldsOnAFileThatWasEdited) {
  const FileBytes zip = Repacked([](const std::string& name, std::string& contents) {
    if (name == kWaterFile) contents.back() ^= 1;
  });
  const Scratch scratch;
  EXPECT_TRUE(IsSnapshot(PathFromText(scratch.Write("a.zip", zip))));
  const Result result = Checked(OpenSnapshot(OpenInMemory(zip)).value().listing);
  EXPECT_EQ(ClaimOf(result, "pvs.layout").status, Status::kHolds);
  EXPECT_THAT(ClaimOf(result, "ppr.layout").unchecked_reasons,
              testing::ElementsAre(HasSubstr("it is not the file that was saved")));
}

// The files in saved/ never change.
TEST(Snapshot, OfSchema1OpensWhole) {
  const std::string zip = ReadWhole(FTPROVE_SOURCE_DIR "/snapshots/saved/snapshot-1.zip");
  const Result baseline =
      ResultFromJson(ReadWhole(FTPROVE_SOURCE_DIR "/snapshots/saved/baseline-1.json")).value();
  const Snapshot snapshot = OpenSnapshot(OpenInMemory(AsBytes(zip))).value();
  EXPECT_EQ(snapshot.id, baseline.snapshot->id);
  EXPECT_EQ(snapshot.listing.build, "synthetic-2");
  EXPECT_EQ(snapshot.listing.other_files.at(0).path, "media/Audio/kei_truck.bank");
  EXPECT_EQ(snapshot.listing.aliases.at("media/linked"), "media/water");
  EXPECT_THAT(snapshot.left_out, testing::ElementsAre(testing::StartsWith("media/Cars/junk.zip")));
  const Result result = RunClaims(BuiltIn(), snapshot.listing, {}).value();
  EXPECT_THAT(CompareFiles(baseline.inventory, result.inventory), testing::IsEmpty());
  EXPECT_EQ(SameFiles(baseline.inventory, result.inventory).size(),
            baseline.inventory.files.size());
  for (const char* id : {"track.manifest.asset-names", "zip.no-ppr", "pvs.transform.zero"}) {
    EXPECT_EQ(ClaimOf(result, id).status, ClaimOf(baseline, id).status);
    EXPECT_EQ(ClaimOf(result, id).records_examined, ClaimOf(baseline, id).records_examined);
  }
}

TEST(Snapshot, WithDirectoriesAndDigestsOpensWhole) {
  const std::string zip = ReadWhole(FTPROVE_SOURCE_DIR "/snapshots/saved/snapshot-1-deep.zip");
  const Snapshot snapshot = OpenSnapshot(OpenInMemory(AsBytes(zip))).value();
  EXPECT_THAT(snapshot.left_out, testing::IsEmpty());
  const Result result = RunClaims(BuiltIn(), snapshot.listing, {.deep = true}).value();
  EXPECT_EQ(ClaimOf(result, "track.archive.folders").status, Status::kHolds);
  EXPECT_EQ(ClaimOf(result, "track.archive.folders").records_examined, 21U);
  const FoundFile& archive =
      *std::ranges::find(snapshot.listing.files, kArchiveFile, &FoundFile::path);
  const std::vector<uint64_t> digests = archive.entry_digests().value();
  ASSERT_EQ(digests.size(), 21U);
  EXPECT_EQ(digests[12], Digest(AsBytes("synthetic")));
}

}  // namespace
}  // namespace ftprove::test
