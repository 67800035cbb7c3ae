#include "files/game.h"

#include <gmock/gmock.h>

#include "sample/writer.h"
#include "testing/scratch.h"

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace ftprove {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using std::string_view_literals::operator""sv;

class Store : public testing::Test {
 protected:
  // Returns the game's folder.
  fs::path Install(const std::string& library, const std::string& folder = "ForzaHorizon6",
                   int state = 4) const {
    scratch_.Write(library + "/SteamApps/appmanifest_2483190.acf",
                   absl::StrFormat(R"("AppState" { "StateFlags" "%d" "installdir" "%s" )"
                                   R"("buildid" "26000001" "TargetBuildID" "9" })",
                                   state, folder));
    return Game(library + "/SteamApps/common/" + folder);
  }

  fs::path Game(const std::string& folder) const {
    scratch_.Write(folder + "/media/a.pvs", "");
    scratch_.Write(folder + "/MicrosoftGame.Config", "<Game><Identity Version='1.2.3.0'/></Game>");
    return RealPath(scratch_.Path(folder));
  }

  void ListLibraries(std::initializer_list<const char*> libraries) const {
    std::string text = "\xEF\xBB\xBF\"libraryfolders\"\r\n{\r\n";
    for (const char* library : libraries) {
      text += "\t\"0\" { \"label\" \"path\" \"path\"\t\t\"" +
              scratch_.Path(library).generic_string() + "\" \"apps\" { \"1\" \"2\" } }\r\n";
    }
    scratch_.Write("Steam/steamapps/libraryfolders.vdf", text + "}");
  }

  GameSearch Search() const {
    GameSearch search =
        FindGame({{scratch_.Path("Steam")}, {scratch_.Path("C"), scratch_.Path("D")}});
    for (fs::path& install : search.installs) install = RealPath(install);
    return search;
  }

  test::Scratch scratch_;
};

std::string GamingRoot(uint32_t count, std::u16string_view names) {
  sample::Writer out;
  out.Raw(AsBytes("RGBX")).Put(count);
  for (const char16_t unit : names) out.Put<uint16_t>(unit);
  return std::string(AsText(out.bytes));
}

TEST_F(Store, TheGameIsFoundInAnySteamLibraryAndUnderAnyName) {
  const fs::path game = Install("My Games", "Forza Horizon 6");
  ListLibraries({"gone", "My Games"});
  EXPECT_THAT(Search().installs, ElementsAre(game));
  EXPECT_EQ(FindBuild(game).name, "26000001");
}

TEST_F(Store, AFolderThatSteamHasNoRecordOfIsALeftover) {
  const fs::path leftover = Game("Steam/steamapps/common/ForzaHorizon6");
  const fs::path game = Install("second");
  ListLibraries({"Steam", "second"});
  EXPECT_THAT(Search().installs, ElementsAre(game));
  EXPECT_THAT(Search().notes, ElementsAre(HasSubstr("no record of the game")));
  EXPECT_EQ(FindBuild(leftover).name, "1.2.3.0");
  EXPECT_EQ(FindBuild(Game("second/SteamApps/common/ForzaHorizon6 old")).name, "1.2.3.0");
}

TEST_F(Store, AnInstalldirCannotLeadOutOfItsLibrary) {
  Install("Steam", "../../../elsewhere");
  EXPECT_THAT(Search().installs, IsEmpty());
}

TEST_F(Store, AnUpdateIsUnfinishedOnceItHasStarted) {
  for (const auto& [state, unfinished] :
       {std::pair(4, false), {6, false}, {68, false}, {262, true}, {518, true}, {1030, true}}) {
    const Build build = FindBuild(Install("Steam", "ForzaHorizon6", state));
    EXPECT_EQ(build.update_unfinished, unfinished) << state;
    EXPECT_EQ(build.name, unfinished ? "" : "26000001") << state;
  }
}

TEST_F(Store, TheGameIsFoundInAnyLibraryOfTheXboxApp) {
  EXPECT_THAT(Search().installs, IsEmpty());
  const fs::path usual = Game("C/XboxGames/Forza Horizon 6/Content");
  const fs::path named = Game("D/ゲーム/Xbox/Forza Horizon 6/Content");
  EXPECT_THAT(Search().installs, ElementsAre(usual));
  scratch_.Write("C/.GamingRoot", GamingRoot(1, u"XboxGames\0"sv));
  scratch_.Write("D/.GamingRoot", GamingRoot(2, u"Empty\0\\ゲーム\\Xbox\0"sv));
  const fs::path steam = Install("Steam");
  EXPECT_THAT(Search().installs, ElementsAre(steam, usual, named));
}

TEST_F(Store, AMalformedGamingRootIsNamed) {
  for (const std::string& file :
       {GamingRoot(2, u"a\0"sv), GamingRoot(1, u"a"), GamingRoot(1, u"\xD800\0"sv),
        GamingRoot(UINT32_MAX, u""), std::string("RGBX"), std::string("RGBY\0\0\0\0", 8)}) {
    scratch_.Write("C/.GamingRoot", file);
    EXPECT_THAT(Search().notes, ElementsAre(HasSubstr(".GamingRoot was not read")));
  }
}

TEST_F(Store, ALibraryThatIsListedOftenIsLookedInOnce) {
  std::string text;
  for (int i = 0; i < 1000; ++i) text += "\"path\" \"absent/" + std::to_string(i % 10) + "\"\n";
  scratch_.Write("Steam/config/libraryfolders.vdf", text);
  const GameSearch search = FindGame({{scratch_.Path("Steam")}, {}});
  EXPECT_EQ(search.looked_in.size(), 11U);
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
