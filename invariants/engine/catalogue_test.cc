// The engine on file types that it has never heard of: notes, and boxes that hold notes.
#include <gmock/gmock.h>

#include "files/zip_archive.h"
#include "sample/companions.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

extern const FileType kNoteType;
constinit const Role kNote{.type = &kNoteType, .name = ".note file"};

std::string_view CollectNote(Bytes file, Sink& /*sink*/, const ReadOptions& /*options*/) {
  return AsText(file);
}

void CheckNoShouting(const Item& item, const std::string_view& text, Judge& judge) {
  judge.Each(text, [&](const char& letter) {
    const auto at = static_cast<size_t>(&letter - text.data());
    if (letter == '!') judge.Report(item, {at, "letters", at}, "it shouts");
  });
}

void CheckNothing(const Item& /*item*/, const std::string_view& /*text*/, Judge& /*judge*/) {}

Totals CountNote(const Item& item, Judge& /*judge*/) { return {{"letters", item.bytes().size()}}; }

std::vector<Claim> NoteClaims() {
  const auto claim = [](std::string_view id, ClaimKind kind, CheckMaker check) {
    return Claim{{id, Confidence::kProven, "", "", "So."}, kind, {&kNote}, std::move(check)};
  };
  return {claim("note.letters", ClaimKind::kFigure, SumUp(CountNote)),
          claim("note.calm", ClaimKind::kRule, OnEachItem(CheckNoShouting)),
          claim("note.idle", ClaimKind::kRule, OnEachItem(CheckNothing))};
}

constinit const FileType kBoxType{
    .name = ".box", .open = [](std::unique_ptr<ByteSource> source, FindingLog& /*log*/) {
      return OpenZip(std::move(source));
    }};
constexpr std::array kInABox = {EntryOf{&kBoxType, [](const Archive& box, size_t entry) {
                                          return EndsWithIgnoringCase(box.names()[entry], ".note");
                                        }}};
constinit const FileType kNoteType{
    .name = ".note", .claims = NoteClaims, .read = ReadWith<CollectNote>, .entry_of = kInABox};

Result RunOnNotes(Bytes box, unsigned jobs) {
  const Catalogue catalogue({&kNoteType, &kBoxType}, BuiltIn().find_tracks);
  const std::array files = {MemoryFile{"media/a.note", AsBytes("calm")},
                            MemoryFile{"media/b.box", box}};
  return RunClaims(catalogue, ListingOf(files, true), {.max_findings = 2, .jobs = jobs}).value();
}

sample::FileBytes BoxOfNotes(int notes) {
  std::vector<sample::ZipEntry> entries = {{"other.txt", {'!'}}};
  for (int i = 0; i < notes; ++i) entries.push_back({absl::StrFormat("in/%d.NOTE", i), {'a', '!'}});
  return sample::WriteZip(entries);
}

TEST(Engine, JudgesTheEntriesOfAnArchiveAsFiles) {
  const sample::FileBytes box = BoxOfNotes(300);
  const Result result = RunOnNotes(box, 3);
  const ClaimResult& calm = ClaimOf(result, "note.calm");
  EXPECT_EQ(calm.files_examined, 301U);
  EXPECT_EQ(calm.records_examined, 604U);
  EXPECT_EQ(calm.finding_count, 300U);
  EXPECT_EQ(calm.findings_digest, ClaimOf(RunOnNotes(box, 1), "note.calm").findings_digest);
  ASSERT_EQ(calm.findings.size(), 2U);
  EXPECT_EQ(std::tie(calm.findings[1].file, calm.findings[1].entry, calm.findings[1].offset),
            std::tuple("media/b.box", "in/1.NOTE", 1U));
  EXPECT_EQ(ClaimOf(result, "note.letters").uncompared_figures.at(0).found, Value(604.0));
  EXPECT_EQ(result.inventory.files.size(), 1U);
}

TEST(Engine, AnArchiveOrEntryThatCannotBeReadLeavesTheClaimsOnEntriesUnchecked) {
  sample::FileBytes box = BoxOfNotes(1);
  box[AsText(box).rfind("PK\1\2") + 16] ^= 1;
  EXPECT_THAT(ClaimOf(RunOnNotes(box, 1), "note.calm").unchecked_reasons,
              testing::ElementsAre(testing::StartsWith("media/b.box:in/0.NOTE: ")));
  EXPECT_EQ(IdsWith(RunOnNotes(Bytes(box).first(40), 1), Status::kUnchecked).size(), 3U);
}

TEST(Engine, ACheckThatJudgesNothingDoesNotHold) {
  const Result result = RunOnNotes(BoxOfNotes(0), 1);
  EXPECT_EQ(ClaimOf(result, "note.calm").status, Status::kHolds);
  EXPECT_EQ(ClaimOf(result, "note.idle").status, Status::kUnchecked);
}

}  // namespace
}  // namespace ftprove::test
