#include "files/find_files.h"

#include <gmock/gmock.h>

#include "files/load.h"
#include "invariants/claims/built_in.h"
#include "testing/scratch.h"

namespace ftprove {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OnDisk : public testing::Test {
 protected:
  absl::StatusOr<Listing> Find(std::initializer_list<const char*> names) const {
    std::vector<fs::path> paths;
    for (const char* name : names) paths.push_back(scratch_.Path(name));
    return FindFiles(paths, BuiltIn().filter());
  }

  std::vector<std::string> PathsIn(std::initializer_list<const char*> names) const {
    std::vector<std::string> paths;
    std::ranges::transform(Find(names).value().files, std::back_inserter(paths), &FoundFile::path);
    return paths;
  }

  std::vector<std::string> HiddenIn(const char* name) const {
    std::vector<std::string> paths;
    std::ranges::transform(Find({name}).value().hidden, std::back_inserter(paths),
                           &HiddenPlace::path);
    return paths;
  }

  void Link(const char* name, const fs::path& target) const {
    fs::create_symlink(target, scratch_.Path(name));
  }

  test::Scratch scratch_;
};

TEST_F(OnDisk, AnInstallIsFoundFromAnyOfItsThreeFolders) {
  scratch_.Write("Forza 地平線/CONTENT/Media/Water/Water.PPR", "");
  for (const char* name : {"Forza 地平線", "Forza 地平線/CONTENT", "Forza 地平線/CONTENT/Media/"}) {
    EXPECT_TRUE(Find({name}).value().is_install) << name;
    EXPECT_THAT(PathsIn({name}), ElementsAre("media/Water/Water.PPR")) << name;
  }
  EXPECT_FALSE(Find({"Forza 地平線/CONTENT/Media/Water"}).value().is_install);
}

TEST_F(OnDisk, BackupsAndModsAreLeftOut) {
  for (const char* name :
       {"a.pvs", "a.pvs.bak", "x.zipdisabled", "GeoChunk0.minizip.bak", "ChunkMap0 - Copy.dat"}) {
    scratch_.Write(std::string("game/media/") + name, "");
  }
  scratch_.Write("game/MediaPC/mod.pvs", "");
  EXPECT_THAT(PathsIn({"game"}), ElementsAre("media/a.pvs"));
  EXPECT_THAT(Find({"game"}).value().notes, ElementsAre(HasSubstr("mediapc")));
}

TEST_F(OnDisk, LooseFilesWithOneNameAreToldApart) {
  for (const char* name : {"old/a.ppr", "new/a.ppr", "new/b.ppr"}) scratch_.Write(name, "");
  EXPECT_THAT(PathsIn({"old/a.ppr", "new", "new/b.ppr"}),
              ElementsAre("old/a.ppr", "new/a.ppr", "b.ppr"));
}

TEST_F(OnDisk, WhatCannotBeCheckedIsRefusedByName) {
  scratch_.Write("notes.txt", "");
  EXPECT_THAT(Find({"absent.pvs"}).status().ToString(), HasSubstr("absent.pvs"));
  EXPECT_THAT(Find({"notes.txt"}).status().ToString(), HasSubstr("notes.txt is not a .pvs"));
}

TEST_F(OnDisk, AFolderInAFilesPlaceHasAMessageAndIsEntered) {
  scratch_.Write("game/media/a.pvs/b.ppr", "");
  EXPECT_THAT(PathsIn({"game"}), ElementsAre("media/a.pvs", "media/a.pvs/b.ppr"));
  EXPECT_THAT(Find({"game"}).value().files.at(0).Open().status().ToString(), HasSubstr("a folder"));
}

TEST_F(OnDisk, AFileOver2GiBIsRefusedWithTheLimit) {
  fs::resize_file(scratch_.Write("a.pvs", ""), kMaxFileSize + 1);
  EXPECT_THAT(LoadFile(scratch_.Path("a.pvs")).status().ToString(), HasSubstr("2 GiB"));
}

TEST_F(OnDisk, ALargeFileIsReadAlikeByManyThreads) {
  sample::Random random(1);
  const sample::FileBytes bytes = sample::Writer().RandomWords(random, 2'500'001).bytes;
  scratch_.Write("a.pvs", bytes);
  Workers workers(4);
  EXPECT_TRUE(std::ranges::equal(
      LoadFile(scratch_.Path("a.pvs"), {.workers = &workers}).value().bytes(), bytes));
}

TEST_F(OnDisk, AFileThatChangesWhileItIsOpenIsRefused) {
  const fs::path path = scratch_.Write("a.pvs", "12345678");
  Buffer buffer;
  for (const size_t size : {9, 4}) {
    const auto source = OpenOnDisk(path).value();
    fs::resize_file(path, size);
    EXPECT_THAT(LoadInto(*source, buffer).ToString(), HasSubstr("changed while")) << size;
  }
}

TEST_F(OnDisk, AFolderThatLiesTooDeepIsNamed) {
  std::string folder = "media";
  for (size_t depth = 0; depth <= FolderWalk::kDeepest; ++depth) folder += "/d";
  std::error_code too_long;
  fs::create_directories(scratch_.Path("g/" + folder), too_long);
  if (too_long) GTEST_SKIP() << "this system has no such paths";
  EXPECT_THAT(HiddenIn("g"), ElementsAre(folder));
}

#ifndef _WIN32  // MinGW cannot make links, and Windows has no names that differ only in case.
TEST_F(OnDisk, LinksAreFollowedAndLoopsAreNot) {
  scratch_.Write("disk/game/media/a/a.pvs", "");
  scratch_.Write("disk/game/mediapc/mod.pvs", "");
  scratch_.Write("other/b.pvs", "");
  Link("link", scratch_.Path("disk/game"));
  Link("disk/game/media/b", scratch_.Path("other"));
  Link("disk/game/media/a/up", "..");
  Link("disk/game/media/a/top", "../..");
  Link("other/back", "../disk/game");
  EXPECT_THAT(PathsIn({"link"}), ElementsAre("media/a/a.pvs", "media/b/b.pvs"));
  EXPECT_THAT(HiddenIn("link"), ElementsAre());
  EXPECT_THAT(Find({"link"}).value().notes, testing::Contains(HasSubstr("media/a/top is a link")));
}

TEST_F(OnDisk, AFolderIsEnteredOnceAndUnderItsRealName) {
  scratch_.Write("game/media/real/a.pvs", "");
  scratch_.Write("disk/Tracks/Brio/b.pvs", "");
  Link("game/media/alias", "real");
  Link("game/media/Tracks", scratch_.Path("disk/Tracks"));
  Link("game/media/Brio", scratch_.Path("disk/Tracks/Brio"));
  EXPECT_THAT(PathsIn({"game"}), ElementsAre("media/real/a.pvs", "media/Tracks/Brio/b.pvs"));
  const Listing listing = Find({"game"}).value();
  EXPECT_EQ(listing.Find("media/alias/a.pvs"), &listing.files.front());
  EXPECT_EQ(listing.Find("media/alias/b.pvs"), nullptr);
}

TEST_F(OnDisk, ALinkThatLeadsNowhereIsNamed) {
  fs::create_directories(scratch_.Path("game/media"));
  Link("game/media/Expansion", scratch_.Path("unplugged"));
  Link("game/media/self", "self");
  Link("game/media/a.pvs", "absent.pvs");
  EXPECT_THAT(HiddenIn("game"), ElementsAre("media/Expansion", "media/self"));
  const Listing listing = Find({"game"}).value();
  EXPECT_THAT(listing.files.at(0).problem, HasSubstr("cannot be read"));
  EXPECT_TRUE(listing.MayHide("media/expansion/tracks/a.pvs"));
  EXPECT_FALSE(listing.MayHide("media/expansion2/a.pvs"));
}

TEST_F(OnDisk, OfTwoNamesThatDifferOnlyInCaseNeitherIsRead) {
  for (const char* name : {"game/media/A.pvs", "game/media/a.pvs", "game/MEDIA/b.pvs"})
    scratch_.Write(name, "");
  for (const Listing& listing :
       {Find({"game"}).value(), Find({"game/media/A.pvs", "game/media/a.pvs"}).value()}) {
    ASSERT_EQ(listing.files.size(), 2U);
    for (const FoundFile& file : listing.files)
      EXPECT_THAT(file.Open().status().ToString(), HasSubstr("letter case"));
  }
  EXPECT_THAT(HiddenIn("game"), ElementsAre("MEDIA"));
  EXPECT_THAT(PathsIn({"game/media/A.pvs", "game/media/a.pvs"}), ElementsAre("A.pvs", "a.pvs"));
}
#endif

}  // namespace
}  // namespace ftprove
