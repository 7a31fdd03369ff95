// libtickscope and a collector's URL, used from an empty folder against the installed package.
#include <set>

#include "tests/install/installed.h"

namespace tickscope::test {
namespace {

class InstalledRecorder : public Installed {
 protected:
  /// Runs the lines with `$URL` set to that of a collector which writes into `match`.
  void with_collector(const std::string& lines) const {
    script(R"(mkfifo said; "$T" collect match --port 0 > said & collector=$!
      trap 'kill $collector; wait' EXIT; exec 3< said; read -r URL <&3
      )" + lines);
  }
  std::string causes(const std::string& command, const char* key) const {
    const JsonDocument rows = json(command);
    std::set<std::string> seen;
    for (const JsonValue row : rows.root().items()) seen.insert(pick(row, {key, "cause"}));
    return seen.size() == 1 ? *seen.begin() : testing::PrintToString(seen);
  }
};

TEST_F(InstalledRecorder, GamesInCGetTheCausesOfTheirPlantedFaults) {
  build_example(
      "c-match",
      "-DCMAKE_C_FLAGS='-std=c99 -pedantic -Wall -Wextra -Werror' -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON");
  script(
      R"(for fault in none no-rewind speed; do game/build/shooter $fault/server.tickrec $fault/red.jsonl $fault; done
    for player in 0 1; do game/build/rollback sound/$player.jsonl $player; game/build/rollback leak/$player.jsonl $player leak; done)");
  EXPECT_EQ(causes("shots none", "outcome"), R"("agreed" "none")");
  EXPECT_EQ(causes("shots no-rewind", "outcome"), R"("denied" "rewind_time")");
  EXPECT_EQ(json("corrections none").root().size(), 0U);
  EXPECT_EQ(causes("corrections speed", "seq"), R"(200 "rules")");
  EXPECT_EQ(fields("desync sound", {"same"}), "true");
  EXPECT_EQ(fields("desync leak", {"tick", "cause"}, 1), R"(31 "not_restored")");

  with_collector(R"(game/build/shooter "$URL" "$URL" speed)");
  EXPECT_EQ(read("match/red.jsonl"), read("speed/red.jsonl"));
  EXPECT_EQ(causes("corrections match", "seq"), R"(200 "rules")");
}

TEST_F(InstalledRecorder, PkgConfigFindsALibraryThatExportsJustWhatItsHeaderDeclares) {
  install();
  script(R"x(mv "the prefix" prefix; export PKG_CONFIG_PATH="$PWD/prefix/lib/pkgconfig"
    cc -std=c99 -pedantic -Wall -Wextra -Werror prefix/share/doc/tickscope/examples/c-match/shooter.c $(pkg-config --cflags --libs tickscope)
    LD_LIBRARY_PATH=prefix/lib ./a.out match/server.jsonl match/red.jsonl)x");
  succeed("shots match --min-agreement 1");
  const std::string exported = script("nm -D --defined-only -j prefix/lib/libtickscope.so | sort");
  EXPECT_TRUE(contains(exported, "tickscope_open\n"));
  EXPECT_EQ(
      exported,
      script(
          R"(sed -nE 's/^TICKSCOPE_API [^(]* (\w+)\(.*/\1/p' prefix/include/tickscope/tickscope.h | sort)"));
}

TEST_F(InstalledRecorder, PythonsPosesAreReadBackAtEveryTick) {
  install();
  std::istringstream heights(script(
      R"(LD_LIBRARY_PATH="the prefix/lib" python3 "the prefix/share/doc/tickscope/examples/python/bounce.py" run.tickrec)"));
  succeed("convert run.tickrec run.jsonl");
  std::istringstream lines(read("run.jsonl"));
  int frames = 0;
  float recorded = 0;
  for (std::string line; std::getline(lines, line);) {
    const JsonDocument record(line);
    if (record.root().get("type").text() != "frame") continue;
    double y = 0;
    heights >> y;
    for (const JsonValue row : record.root().get("bodies").items()) recorded = row[2].single();
    ASSERT_EQ(recorded, static_cast<float>(y)) << frames;
    ++frames;
  }
  EXPECT_EQ(frames, 120);
}

TEST_F(InstalledRecorder, ACppGameSendsToACollectorOnlyIfItWasBuiltWithHttplib) {
  install();
  script("mkdir game");
  folder.put("game/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(game CXX)
find_package(tickscope REQUIRED COMPONENTS recorder)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE tickscope::recorder))");
  folder.put("game/game.cpp", R"(#include <tickscope/recorder.h>
int main(int, char** argv) {
  tickscope::Recorder recorder(argv[1]);
  recorder.write({});
  return recorder.close() ? 0 : 1;
})");
  const std::string build =
      R"(cmake -S game -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/the prefix"; cmake --build build)";
  script(without_httplib + build);
  EXPECT_EQ(script("ldd build/game | grep -c httplib || true"), "0\n");
  with_collector(R"(build/game "$URL" 2> refusal || true
    )" + build + R"(; build/game "$URL")");
  EXPECT_TRUE(contains(read("refusal"), "install libcpp-httplib-dev")) << read("refusal");
  EXPECT_EQ(fields("info match/game.jsonl", {"complete"}), "true");
}

}  // namespace
}  // namespace tickscope::test
