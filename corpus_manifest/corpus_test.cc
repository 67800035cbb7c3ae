#include "corpus_manifest/corpus.h"

#include <gmock/gmock.h>

#include "corpus_manifest/game.h"
#include "corpus_manifest/load.h"
#include "corpus_manifest/safe_text.h"
#include "testing/scratch.h"

namespace ftprove {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OnDisk : public testing::Test {
 protected:
  absl::StatusOr<Corpus> Find(std::initializer_list<const char*> names) const {
    std::vector<fs::path> paths;
    for (const char* name : names) paths.push_back(scratch_.Path(name));
    return FindFiles(paths);
  }

  std::vector<std::string> PathsIn(std::initializer_list<const char*> names) const {
    std::vector<std::string> paths;
    std::ranges::transform(Find(names).value().files, std::back_inserter(paths), &FileEntry::path);
    return paths;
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

TEST_F(OnDisk, BackupsChunksAndModsAreLeftOut) {
  for (const char* name :
       {"a.pvs", "a.pvs.bak", "x.zipdisabled", "GeoChunk0.minizip", "ChunkMap0 - Copy.dat"}) {
    scratch_.Write(std::string("game/media/") + name, "");
  }
  scratch_.Write("game/MediaPC/mod.pvs", "");
  EXPECT_THAT(PathsIn({"game"}), ElementsAre("media/a.pvs"));
  EXPECT_THAT(Find({"game"}).value().notes, ElementsAre(HasSubstr("mediapc")));
}

TEST_F(OnDisk, LooseFilesWithOneNameAreToldApart) {
  for (const char* name : {"old/a.ppr", "new/a.ppr", "new/b.ppr"}) scratch_.Write(name, "");
  EXPECT_THAT(PathsIn({"old/a.ppr", "new", "new/b.ppr"}),
              ElementsAre("b.ppr", "new/a.ppr", "old/a.ppr"));
}

TEST_F(OnDisk, WhatCannotBeCheckedIsRefusedByName) {
  scratch_.Write("notes.txt", "");
  EXPECT_THAT(Find({"absent.pvs"}).status().ToString(), HasSubstr("absent.pvs"));
  EXPECT_THAT(Find({"notes.txt"}).status().ToString(), HasSubstr("notes.txt is not a .pvs"));
}

TEST_F(OnDisk, AFolderInAFilesPlaceHasAMessage) {
  fs::create_directories(scratch_.Path("game/media/a.pvs"));
  EXPECT_THAT(LoadFile(Find({"game"}).value().files.at(0)).status().ToString(),
              HasSubstr("a folder"));
}

TEST_F(OnDisk, AFileOver2GiBIsRefusedWithTheLimit) {
  fs::resize_file(scratch_.Write("a.pvs", ""), kMaxFileSize + 1);
  EXPECT_THAT(LoadFile(scratch_.Path("a.pvs")).status().ToString(), HasSubstr("2 GiB"));
}

TEST_F(OnDisk, ALargeFileIsReadAlikeByManyThreads) {
  sample::Random random(1);
  const sample::FileBytes bytes = sample::Writer().RandomWords(random, 2'500'001).bytes;
  scratch_.Write("a.pvs", bytes);
  EXPECT_TRUE(std::ranges::equal(LoadFile(scratch_.Path("a.pvs"), 4).value().bytes(), bytes));
}

#ifndef _WIN32  // MinGW cannot make links, and Windows has no names that differ only in case.
TEST_F(OnDisk, LinksAreFollowedAndLoopsAreNot) {
  scratch_.Write("disk/game/media/a/a.pvs", "");
  scratch_.Write("other/b.pvs", "");
  fs::create_directory_symlink(scratch_.Path("disk/game"), scratch_.Path("link"));
  fs::create_directory_symlink(scratch_.Path("other"), scratch_.Path("disk/game/media/b"));
  fs::create_directory_symlink("..", scratch_.Path("disk/game/media/a/up"));
  fs::create_directory_symlink("../..", scratch_.Path("disk/game/media/a/top"));
  fs::create_symlink("self", scratch_.Path("disk/game/media/self"));
  EXPECT_THAT(PathsIn({"link"}), ElementsAre("media/a/a.pvs", "media/b/b.pvs"));
}

TEST_F(OnDisk, TwoNamesThatDifferOnlyInCaseAreNotSilentlyOne) {
  scratch_.Write("game/media/A.pvs", "");
  scratch_.Write("game/media/a.pvs", "");
  EXPECT_THAT(Find({"game"}).value().files.at(1).problem, HasSubstr("letter case"));
}
#endif

TEST_F(OnDisk, TheGameIsFoundInAnySteamLibrary) {
  scratch_.Write("Steam/steamapps/libraryfolders.vdf",
                 "\xEF\xBB\xBF\"libraryfolders\"\r\n{\r\n\t\"0\" { \"label\" \"path\" \"path\" \"" +
                     scratch_.Path("gone").generic_string() + "\" }\r\n\t\"1\" { \"path\"\t\t\"" +
                     scratch_.Path("My Games").generic_string() +
                     "\" \"apps\" { \"2483190\" \"1\" } }\r\n}");
  const std::string game = "My Games/SteamApps/common/ForzaHorizon6";
  scratch_.Write(game + "/media/a.pvs", "");
  scratch_.Write(game + "/MicrosoftGame.Config", "<Game><Identity Version='1.2.3.0'/></Game>");
  const GameSearch search = FindGame({{scratch_.Path("Steam")}, {}});
  EXPECT_EQ(search.looked_at.size(), 3U);
  EXPECT_TRUE(fs::equivalent(search.install.value_or("none"), scratch_.Path(game)));

  EXPECT_EQ(FindBuild(scratch_.Path(game)), "1.2.3.0");
  scratch_.Write(
      "My Games/SteamApps/appmanifest_2483190.acf",
      R"("AppState" { "installdir" "ForzaHorizon6" "buildid" "26000001" "TargetBuildID" "9" })");
  EXPECT_EQ(FindBuild(scratch_.Path(game)), "26000001");
  EXPECT_EQ(FindBuild(scratch_.Path(game + " old")), "");
}

TEST_F(OnDisk, TheGameIsFoundOnAnyDriveOfTheXboxApp) {
  const SearchPlaces places{{}, {scratch_.Path("C"), scratch_.Path("D")}};
  EXPECT_FALSE(FindGame(places).install.has_value());
  scratch_.Write("D/XboxGames/Forza Horizon 6/Content/media/a.pvs", "");
  EXPECT_EQ(FindGame(places).install, scratch_.Path("D/XboxGames/Forza Horizon 6/Content"));
}

TEST(Digest, IsXxh3) { EXPECT_EQ(Digest({}), 0x2D06800538D394C2U); }

TEST(SafeText, SpellsOutWhatCouldDoHarm) {
  const std::string safe = SafeText("地\x1B[2J\xFF\xC2\x9B\xE2\x80\xA8\n<b>");
  EXPECT_EQ(safe, R"(地\x1B[2J\xFF\u009B\u2028\x0A<b>)");
  EXPECT_EQ(SafeText(safe), safe);
}

}  // namespace
}  // namespace ftprove
