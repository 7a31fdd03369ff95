// Tickscope as other people get it: installed, packaged, or fetched as source.
#include "tests/install/installed.h"

namespace tickscope::test {
namespace {

TEST_F(Installed, ABox2dServerJudgesAndRecordsItsShots) {
  build_example("box2d-server", without_the_window);
  EXPECT_EQ(script("ldd game/build/box2d_server | grep -ciE 'sdl|libgl|simdjson' || true"), "0\n");
  script("game/build/box2d_server good.tickrec; game/build/box2d_server bad.jsonl --half-rtt");
  succeed("shots good.tickrec --min-agreement 0.9");
  EXPECT_TRUE(contains(output("shots bad.jsonl --min-agreement 0.5", 1), "half the round trip"));
  const JsonDocument decided = json("shots good.tickrec");
  const JsonDocument anew = json("shots good.tickrec --time view");
  ASSERT_GT(decided.root().size(), 40U);
  for (std::size_t i = 0; i < decided.root().size(); ++i)
    EXPECT_EQ(pick(decided.root()[i], {"hit", "used_ms"}), pick(anew.root()[i], {"hit", "used_ms"}));
}

TEST_F(Installed, AnOwnGameGetsReplayTheSyncTestAndTheMinimiser) {
  build_example("own-game");
  folder.put("putts.jsonl", R"({"type":"input","tick":1,"actions":[{"do":"putt","value":[14,0]}]}
{"type":"input","tick":200,"actions":[{"do":"putt","value":[0,1]}]}
{"type":"input","tick":300,"actions":[{"do":"putt","value":[100,9]}]})");
  script("game/build/putting record putting -o round.tickrec --ticks 400 --inputs putts.jsonl");
  script("game/build/putting verify round.tickrec --sync-test");
  EXPECT_EQ(fields("info round.tickrec", {"marks", "actions"}), "1 3");
  EXPECT_TRUE(contains(script("game/build/putting glitches round.tickrec"), "ball crossed back fence"));
  const JsonDocument small(
      script("game/build/putting minimize round.tickrec --glitch 1 -o small.tickrec --json"));
  EXPECT_EQ(pick(small.root(), {"bodies", "actions"}), "2 1");
  script("game/build/putting verify small.tickrec");
  EXPECT_TRUE(contains(output("verify round.tickrec", 1), "putting")) << "the plain program lacks the game";
}

TEST_F(Installed, ProgramsWrittenAgainstTheFirstReleaseBuildAndRunUnchanged) {
  install();
  script(
      without_httplib +
      R"(cmake -S "$SOURCE/tests/data/released" -B old -G Ninja -DCMAKE_PREFIX_PATH="$PWD/the prefix"; cmake --build old)");
  folder.put("kick.jsonl",
             R"({"type":"input","tick":1,"actions":[{"do":"kick","body":1,"power":1,"way":[3,0]}]})");
  script(R"(old/box2d-server/box2d_server match.tickrec; old/manual/server
    old/own-game/putting record putting -o round.tickrec --ticks 60; old/own-game/putting verify round.tickrec
    old/manual/kicks record kicks -o kicks.tickrec --ticks 20 --inputs kick.jsonl
    old/manual/kicks verify kicks.tickrec --sync-test)");
  succeed("shots match.tickrec --min-agreement 0.9");
  EXPECT_EQ(fields("info box2d.tickrec", {"bodies", "shots", "marks", "actions"}), "2 1 1 1");
  EXPECT_EQ(fields("info flight.tickrec", {"bodies", "ticks"}), "3 30");
  EXPECT_EQ(fields("info kicks.tickrec", {"shots", "marks", "actions"}), "1 1 1");
}

TEST_F(Installed, OnlyThePublicHeadersAreInstalled) {
  install();
  EXPECT_EQ(script(R"(diff -r "$SOURCE/sdk/cpp/include" "the prefix/include" && echo same)"), "same\n");
}

TEST_F(Installed, AServerFetchesTheLibrariesAloneFromAGitUrl) {
  script(
      R"(mkdir origin game; cd "$SOURCE"; tar c CMakeLists.txt cmake engine sdk/cpp | tar x -C "$OLDPWD/origin"; cd "$OLDPWD/origin"
    git init -q -b main; git add .; git -c user.name=test -c user.email=test@localhost commit -qm all)");
  folder.put("game/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(game CXX)
include(FetchContent)
FetchContent_Declare(tickscope GIT_REPOSITORY file://${CMAKE_SOURCE_DIR}/../origin GIT_TAG main)
FetchContent_MakeAvailable(tickscope)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE tickscope::recorder tickscope::lagcomp))");
  folder.put("game/game.cpp", R"(#include <tickscope/lagcomp.h>
#include <tickscope/recorder.h>
int main(int, char** argv) {
  using namespace tickscope;
  FrameBuilder frames;
  frames.spawn({.id = BodyId{1}, .position = {5, 0}, .shapes = {Shape::circle(1)}});
  History history;
  history.push(frames.frame());
  Recorder recorder("run.jsonl");
  recorder.write(frames.frame());
  if (Recorder(argv[1]).error().find("install libcpp-httplib-dev") == std::string::npos) return 1;
  return history.judge({.direction = {1, 0}, .range = 9}).hit->distance == 4 && recorder.close() ? 0 : 1;
})");
  script(without_httplib + "cmake -S game -B game/build -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_box2d=ON " +
         without_the_window + "; cmake --build game/build; game/build/game http://127.0.0.1:0/");
  EXPECT_EQ(fields("info run.jsonl", {"bodies", "complete"}), "1 true");
}

TEST_F(Installed, TheDebianPackageHoldsAllThatADesktopNeedsAndRunsAnywhere) {
  script(R"(cpack --config "$BUILD/CPackConfig.cmake" -B package >&2; dpkg-deb -x package/*.deb root)");
  const std::string depends = script("dpkg-deb -f package/*.deb Depends");
  for (const char* name : {"libbox2d", "libsdl2", "libzstd", "libgl1"})
    EXPECT_TRUE(contains(depends, name)) << depends;
  for (const char* name :
       {"icons/hicolor/scalable/apps/tickscope.svg", "mime/packages/tickscope.xml",
        "fish/vendor_completions.d/tickscope.fish", "doc/tickscope/docs/reference/commands.md"})
    EXPECT_FALSE(read(std::string("root/usr/share/") + name).empty()) << name;
  for (const char* font : {"inter", "jetbrains-mono", "font-awesome"})
    EXPECT_TRUE(contains(read(std::string("root/usr/share/doc/tickscope/licences/fonts-") + font + ".txt"),
                         "License: "))
        << font;
  EXPECT_EQ(script("cd root/usr; ls lib/libtickscope.so lib/libtickscope.so.0 lib/pkgconfig/tickscope.pc "
                   "include/tickscope/tickscope.h | wc -l"),
            "4\n");
  script("desktop-file-validate root/usr/share/applications/tickscope.desktop");
  EXPECT_TRUE(contains(read("root/usr/share/man/man1/tickscope.1"), "\\-\\-min\\-agreement"));
  EXPECT_EQ(script(R"(bash -c '. root/usr/share/bash-completion/completions/tickscope
    COMP_WORDS=(tickscope ver); COMP_CWORD=1; _tickscope; echo "${COMPREPLY[@]}"
    COMP_WORDS=(tickscope verify --s); COMP_CWORD=2; _tickscope; echo "${COMPREPLY[@]}"')"),
            "verify\n--sync-test\n");
  script(R"(mkdir "dossier à part"; cd "dossier à part"; T=../root/usr/bin/tickscope
    $T record arena -o match.tickrec --ticks 300; $T verify match.tickrec; $T render match.tickrec -o match.png)");
  EXPECT_TRUE(read("dossier à part/match.png").starts_with("\x89PNG"));
}

}  // namespace
}  // namespace tickscope::test
