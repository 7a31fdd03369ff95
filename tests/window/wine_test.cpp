// The Windows zip and installer, each in a fresh Wine prefix. `./dev windows-test package` runs these.
#include "tests/support/match_cases.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

namespace fs = std::filesystem;

class Wine : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("TICKSCOPE_WINDOWS_PACKAGE") == nullptr)
      GTEST_SKIP() << "there is no Windows build to test";
    // A desktop of Wine's own stands in for a window manager.
    script(R"(wine wineboot --init; mkdir "$GAMES"
      wine reg add 'HKCU\Software\Wine\Explorer' /v Desktop /d Default
      wine reg add 'HKCU\Software\Wine\Explorer\Desktops' /v Default /d 1280x720
      wineserver --wait)");
    desktop.title_height = 19;
  }
  void TearDown() override {
    if (!IsSkipped()) script("wineserver --kill || true; wineserver --wait");
  }

  /// Runs in the folder of games, once there is one. `$PACKAGE` is the path of the zip, less its ending.
  std::vector<std::string> command(const std::string& lines) const {
    return {"env",
            desktop.display(),
            "WINEPREFIX=" + prefix.string(),
            "GAMES=" + games.string(),
            "SOURCE=" TICKSCOPE_SOURCE_DIR,
            "TICKSCOPE_PROBE=Z:" + (desktop.folder / ".probe").string(),
            "sh",
            "-ec",
            R"(PACKAGE=$TICKSCOPE_WINDOWS_PACKAGE; wine() { "$SOURCE/cross/windows/wine.sh" "$@"; }
               if [ -d "$GAMES" ]; then cd "$GAMES"; fi; )" +
                lines};
  }
  std::string script(const std::string& lines) const {
    const Finished finished = run_program(command(lines));
    EXPECT_EQ(finished.status, 0) << lines << "\n" << finished.out << finished.err;
    return finished.out;
  }
  void unpack() const { script(R"(unzip -q "$PACKAGE.zip"; mv tickscope-* Tickscope)"); }
  /// As a user types them into cmd, with Tickscope's folder on the PATH.
  std::string batch(const std::string& lines) const {
    std::ofstream(games / "run.bat") << "@echo off\nset PATH=%CD%\\Tickscope;%PATH%\n" << lines << "\n";
    std::string printed = script("wine cmd /c run.bat || true");
    std::erase(printed, '\r');
    return printed;
  }
  void launch(const std::string& words) {
    desktop.launch_command(command("wine " + words));
    desktop.xdotool({"search", "--name", "Wine desktop", "windowfocus", "--sync"});
  }
  /// Windows' dialog draws no frames of ours, so it is seen by its white.
  void wait_for_dialog() const {
    const fs::path screen = desktop.folder / "screen.png";
    desktop.wait("the file dialog", [&](const Seen&) {
      run_program({"env", desktop.display(), "import", "-window", "root", screen});
      return Picture(screen).find(0xFFFFFF).count > 200'000;
    });
  }
  void build_c_example() const {
    script(R"(x86_64-w64-mingw32-gcc-posix -std=c99 -pedantic-errors Tickscope/examples/c-match/shooter.c \
      -I Tickscope/include -L Tickscope/lib -ltickscope -o shooter.exe; cp Tickscope/tickscope.dll .)");
  }

  Desktop desktop{1280, 720, 0};
  fs::path prefix = desktop.folder / "Zoë's Wine";
  fs::path games = prefix / "drive_c/Mes jeux à moi";
};

TEST_F(Wine, TheZipPlaysAndSavesTheArenaAndOpensAMatch) {
  unpack();
  launch("Tickscope/tickscope.exe");
  desktop.screenshot("windows-start");
  desktop.click("play arena");
  walk_up_and_fire(desktop);
  desktop.screenshot("windows-arena");
  desktop.key("ctrl+s");
  wait_for_dialog();
  desktop.screenshot("windows-save");
  desktop.key("Return");
  desktop.wait("the save", holds("saved"));
  EXPECT_EQ(run_tickscope({"verify", games / "arena.tickrec"}).status, 0);
  EXPECT_TRUE(mentions(input_lines(games / "arena.tickrec"), R"("move":[0,1])"));

  put_mark(desktop, "here");
  desktop.key("ctrl+s");
  desktop.wait("the mark's save",
               [](const Seen& now) { return !now.is("marks_unsaved") && !now.is("busy"); });
  EXPECT_EQ(JsonDocument(run_tickscope({"info", games / "arena.tickrec", "--json"}).out)
                .root()
                .get("marks")
                .number(),
            1);
  ASSERT_EQ(desktop.quit(), 0);
  EXPECT_EQ(script("cd .. && find users -name settings.json | cut -d / -f 3-"),
            "AppData/Roaming/Tickscope/settings.json\n");

  fs::copy(real_matches().empty() ? data_path("matches/prediction-rules-1") : real_matches()[0],
           games / "狙撃");
  launch("Tickscope/tickscope.exe 狙撃");
  desktop.wait("the worst finding", reaches("finding", 0));
  EXPECT_GE(desktop.wait_idle().number("peers"), 2);
  EXPECT_TRUE(desktop.seen().reads("狙撃"));
  desktop.screenshot("windows-match");
}

TEST_F(Wine, TheWindowFollowsAGameInCAtTheMonitorsScale) {
  unpack();
  build_c_example();
  script(
      R"(wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d 120 /f; wineserver --wait)");
  launch("Tickscope/tickscope.exe --follow logs");
  EXPECT_EQ(desktop.seen().number("font_height"), 20);
  script(R"(wine shooter.exe 'logs\server.tickrec' logs/red.jsonl no-rewind)");
  desktop.wait("both logs",
               [](const Seen& now) { return now.number("peers") == 2 && now.number("last") > 590; });
  desktop.screenshot("windows-follow");
  EXPECT_EQ(batch("ren logs old\nrmdir /s /q old\nif not exist old if not exist logs echo gone"), "gone\n");
  desktop.key("Home");
  desktop.wait("a frame from the start",
               [](const Seen& now) { return now.number("tick") < 5 && now.number("bodies") > 0; });
}

TEST_F(Wine, CommandsPrintPipeAndGiveTheirStatusInAConsole) {
  unpack();
  fs::copy(data_path("golden"), games / "from Linux");
  const std::string printed = batch(R"(cd "from Linux"
tickscope verify *.tickrec frames.jsonl > ..\verified.txt
echo verify %errorlevel%
tickscope info nothing.tickrec 2> ..\error.txt
echo info %errorlevel%
tickscope diff arena.tickrec "%CD%/arena-2.tickrec" > nul
echo diff %errorlevel%
tickscope info - --json < joints.tickrec > ..\info.json)");
  EXPECT_EQ(printed, "verify 0\ninfo 2\ndiff 1\n");
  const std::string verified = read_all(games / "verified.txt");
  EXPECT_EQ(std::ranges::count(verified, '\n'),
            std::distance(fs::directory_iterator(data_path("golden")), {}));
  EXPECT_TRUE(
      read_all(games / "error.txt").starts_with("tickscope: nothing.tickrec: cannot open: No such file"));
  EXPECT_EQ(JsonDocument(read_all(games / "info.json")).root().get("ticks").number(), 600);

  script(
      R"(mkdir -p "$WINEPREFIX/dosdevices/unc/server"; ln -s "$GAMES" "$WINEPREFIX/dosdevices/unc/server/share"
    for again in 1 2; do wine Tickscope/tickscope.com record joints --ticks 60 -o '\\server\share\狙 é.tickrec'; done
    cat '狙 é.tickrec' | wine Tickscope/tickscope.com verify - | grep -q ok)");
  EXPECT_EQ(run_tickscope({"verify", games / "狙 é.tickrec"}).status, 0);
}

TEST_F(Wine, TheInstallerOpensRecordingsOnADoubleClickAndLeavesOnlyTheUsersFiles) {
  script(R"(wine "$PACKAGE-setup.exe" /S; cp "$SOURCE/tests/data/golden/arena.tickrec" 'à moi.tickrec')");
  const std::string installed = R"("$WINEPREFIX"/drive_c/'Program Files'/Tickscope)";
  EXPECT_EQ(script("find .. -name Tickscope.lnk | wc -l"), "1\n");
  launch("start /wait 'à moi.tickrec'");
  EXPECT_EQ(desktop.wait("the recording", holds("verified")).text("name"), "à moi.tickrec");
  ASSERT_EQ(desktop.quit(), 0);

  EXPECT_EQ(script("cd " + installed + "; touch mine.txt; wine uninstall.exe /S; wineserver --wait; ls"),
            "mine.txt\n");
  EXPECT_EQ(script(R"(grep -ci tickscope "$WINEPREFIX/system.reg" || true)"), "0\n");
}

}  // namespace
}  // namespace tickscope::test
