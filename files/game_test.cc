#include "files/game.h"

#include <gmock/gmock.h>

#include "testing/scratch.h"

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace ftprove {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Store : public testing::Test {
 protected:
  test::Scratch scratch_;
};

TEST_F(Store, TheGameIsFoundInAnySteamLibrary) {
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

  EXPECT_EQ(FindBuild(scratch_.Path(game)).name, "1.2.3.0");
  scratch_.Write(
      "My Games/SteamApps/appmanifest_2483190.acf",
      R"("AppState" { "installdir" "ForzaHorizon6" "buildid" "26000001" "TargetBuildID" "9" })");
  EXPECT_EQ(FindBuild(scratch_.Path(game)).name, "26000001");
  EXPECT_EQ(FindBuild(scratch_.Path(game + " old")).name, "");
}

TEST_F(Store, TheGameIsFoundOnAnyDriveOfTheXboxApp) {
  const SearchPlaces places{{}, {scratch_.Path("C"), scratch_.Path("D")}};
  EXPECT_FALSE(FindGame(places).install.has_value());
  scratch_.Write("D/XboxGames/Forza Horizon 6/Content/media/a.pvs", "");
  EXPECT_EQ(FindGame(places).install, scratch_.Path("D/XboxGames/Forza Horizon 6/Content"));
}

TEST_F(Store, ALibraryThatIsListedOftenIsLookedInOnce) {
  std::string text;
  for (int i = 0; i < 1000; ++i) text += "\"path\" \"absent/" + std::to_string(i % 10) + "\"\n";
  scratch_.Write("Steam/config/libraryfolders.vdf", text);
  const GameSearch search = FindGame({{scratch_.Path("Steam")}, {}});
  EXPECT_EQ(search.looked_at.size(), 11U);
  EXPECT_THAT(search.files,
              ElementsAre(RealPath(scratch_.Path("Steam/config/libraryfolders.vdf"))));
}

TEST_F(Store, FilesGetTheGuardsOfGameFiles) {
  const fs::path config = scratch_.Write("game/MicrosoftGame.Config", "");
  fs::resize_file(config, 17 << 20);
  EXPECT_THAT(FindBuild(scratch_.Path("game")).notes, ElementsAre(HasSubstr("limit is 16 MiB")));
#ifndef _WIN32
  fs::remove(config);
  ASSERT_EQ(mkfifo(config.c_str(), 0600), 0);
  EXPECT_THAT(FindBuild(scratch_.Path("game")).notes, ElementsAre(HasSubstr("not a regular file")));
#endif
}

}  // namespace
}  // namespace ftprove
