#include "tests/app/cli.h"
#include "tests/support/made_match.h"
#include "tests/support/match_cases.h"
#include "tests/support/picture.h"

namespace tickscope::test {
namespace {

class MatchCommands : public Cli {
 protected:
  /// Two clients, of which red shoots, and loses some of its shots on the way.
  void write_game() const {
    MadeMatch(
        {.seconds = 3,
         .peers = {{.name = "server", .role = "server", .tick_hz = 20},
                   {.name = "red", .clock = {-9000}, .up = {.loss = 0.4}, .behind_ms = 300, .fire_hz = 3},
                   {.name = "blue", .to_s = 1, .torn = true}}})
        .write(folder / "game");
  }

  /// The status and the output, without what tells a folder from a file.
  std::string answer(const std::string& command, const std::string& path) const {
    const Finished finished = run(fmt::format(fmt::runtime(command), path));
    std::string text = finished.out;
    for (const std::string_view word : {".tickrec", R"("folder")", R"("tickrec")"}) {
      for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at))
        text.erase(at, word.size());
    }
    EXPECT_LT(finished.status, 2) << command << "\n" << finished.err;
    return std::to_string(finished.status) + text;
  }

  void expect_the_same_from_one_file(const std::filesystem::path& match) const {
    SCOPED_TRACE(match);
    std::filesystem::remove(folder / "the-match");
    std::filesystem::create_directory_symlink(match, folder / "the-match");
    succeed("convert the-match the-match.tickrec");
    const JsonDocument info = json("info the-match");
    const JsonValue last = info.root().get("peers").items().back();
    const std::string state = fmt::format("state {{}} --json --peer {} --tick {}", last.get("name").text(),
                                          last.get("ticks").dump());
    for (const std::string& command :
         std::vector<std::string>{"info {} --json", "shots {} --json", "tune {} --json", state})
      EXPECT_EQ(answer(command, "the-match.tickrec"), answer(command, "the-match")) << command;
  }
};

TEST_F(MatchCommands, APlantedMatchGivesTheSameAnswersAsOneFile) {
  for (const std::filesystem::path& match : planted_matches()) expect_the_same_from_one_file(match);
}

TEST_F(MatchCommands, ARealMatchGivesTheSameAnswersAsOneFile) {
  if (real_matches().empty()) GTEST_SKIP() << "the real matches are not there";
  for (const std::filesystem::path& match : real_matches()) expect_the_same_from_one_file(match);
}

TEST_F(MatchCommands, EachTakesAFolderAFileOrStandardInputAndAPeer) {
  write_game();
  succeed("convert game game.tickrec");
  for (const std::string command :
       {"info {} --json", "state {} --tick 20 --json", "shots {} --json", "tune {} --json",
        "glitches {} --json", "find {} --body 101 --faster-than 0.1 --json",
        "diff {} game/red.jsonl --json"}) {
    for (const std::string peer : {"", " --peer red"}) {
      const std::string expected = answer(command + peer, "game");
      if (command.starts_with("diff")) {
        EXPECT_EQ(expected[0], peer.empty() ? '1' : '0');
        continue;
      }
      EXPECT_EQ(answer(command + peer, "game.tickrec"), expected) << command << peer;
      const std::string from_pipe = fmt::format(fmt::runtime(command + peer), "-");
      const Finished piped = shell("cat game.tickrec | \"$T\" " + from_pipe);
      EXPECT_EQ(std::to_string(piped.status), expected.substr(0, 1)) << command << piped.err;
      EXPECT_EQ(std::ranges::count(piped.out, '\n'), std::ranges::count(expected, '\n')) << command;
    }
    expect_refused(fmt::format(fmt::runtime(command), "game") + " --peer green",
                   R"(no log of a peer "green"; it has server, blue, red)");
  }
  EXPECT_EQ(fields("info game --peer red", {"ticks", "tick_hz"}), "90 30");
  EXPECT_EQ(json("shots game --peer blue").root().size(), 0U);
  succeed("convert game red.jsonl --peer red");
  EXPECT_EQ(fields("diff red.jsonl game/red.jsonl", {"same"}), "true");
  expect_refused("convert game red.jsonl --peer red --shot 1", "give --shot without --peer");
  expect_refused("convert game all.jsonl", "--peer picks one log");
  expect_refused("convert game.tickrec game.tickrec --peer red", "would replace the whole match");
}

TEST_F(MatchCommands, InfoListsThePeers) {
  write_game();
  const JsonDocument info = json("info game");
  const JsonValue peers = info.root().get("peers");
  EXPECT_EQ(pick(peers[0], {"name", "role", "offset_ms", "rtt_ms", "loss", "offset_from"}),
            R"("server" "server" 0 null null "reference")");
  EXPECT_EQ(pick(peers[1], {"name", "complete", "link_to", "loss"}), R"("blue" false "server" 0)");
  EXPECT_NEAR(peers[2].get("offset_ms").number(), 9000, peers[2].get("offset_error_ms").number());
  const std::string table = output("info game");
  for (const char* words : {"3 peers, clocks within", "+9.000 s", "The log of blue stops short at 1.0 s"})
    EXPECT_TRUE(contains(table, words)) << table;
}

TEST_F(MatchCommands, AShotThatNeverArrivedHasNoRewindAndClipsToOneFile) {
  write_game();
  const JsonDocument lost = json("shots game --cause never_arrived");
  ASSERT_GT(lost.root().size(), 0U);
  const JsonValue shot = lost.root()[0];
  EXPECT_EQ(pick(shot, {"outcome", "used_ms", "requested_ms", "hits", "peer"}),
            R"("denied" null null [] "red")");
  succeed("convert game clip.tickrec --shot " + shot.get("id").dump());
  const JsonDocument clipped = json("shots clip.tickrec");
  ASSERT_EQ(clipped.root().size(), 1U);
  EXPECT_EQ(pick(clipped.root()[0], {"key", "tick", "cause", "explanation"}),
            pick(shot, {"key", "tick", "cause", "explanation"}));
  succeed("convert game part --from 30 --to 40");
  EXPECT_EQ(json("info part").root().get("peers").size(), 3U);
  expect_refused("convert game clip.tickrec --from 30 --to 400", "the log of server runs from 0 to 60");

  std::filesystem::remove(folder / "game/server.jsonl");
  EXPECT_EQ(pick(json("shots game --peer red").root()[0], {"outcome", "rtt_ms"}), R"("unknown" null)");
  EXPECT_TRUE(contains(run("shots game").err, "only the shots of blue"));
}

TEST_F(MatchCommands, RenderDrawsEachScreenAndAGhost) {
  constexpr unsigned shooters_color = 0xFFB13D;
  write_game();
  succeed("convert game game.tickrec");
  const auto drawn = [&](const std::string& arguments) {
    succeed("render " + arguments + " --width 900 --height 400 -o a.png");
    return Picture(folder / "a.png");
  };
  const Area world{0, 60, 899, 350};
  EXPECT_EQ(drawn("game --tick 40").find(shooters_color, world, 40).count, 0);
  const Picture ghost = drawn("game --tick 40 --ghost red --body 101");
  EXPECT_GT(ghost.find(shooters_color, world, 40).count, 30);
  EXPECT_TRUE(drawn("game.tickrec --tick 40 --ghost red --body 101") == ghost);
  EXPECT_EQ(drawn("game --tick 40 --ghost blue").find(shooters_color, world, 40).count, 0);

  // Each client's pane has its title in that colour, and the server's comes first.
  const Picture screens = drawn("game --tick 10 --all-peers");
  for (const int pane : {0, 1, 2})
    EXPECT_EQ(screens.find(shooters_color, {300 * pane, 0, 300 * pane + 299, 399}, 40).count > 10, pane > 0)
        << pane;
  expect_refused("render game --ghost green -o a.png", "no log of a peer");
}

TEST_F(MatchCommands, OnePictureReadsOnlyWhatItDraws) {
  write_game();
  succeed("convert game game.tickrec");
  std::string bytes = read("game.tickrec");
  // Red's log is the last in the file, and about half of it.
  bytes.replace(bytes.size() * 4 / 5, 200, 200, '\0');
  folder.put("game.tickrec", bytes);
  EXPECT_TRUE(contains(run("shots game.tickrec").err, "(red): the file is damaged"));
  for (const char* command : {"render game.tickrec -o a.png", "state game.tickrec --tick 5",
                              "glitches game.tickrec", "info game.tickrec"}) {
    const Finished finished = run(command);
    EXPECT_EQ(finished.status, 0) << command;
    EXPECT_FALSE(contains(finished.err, "damaged")) << command << finished.err;
  }
}

TEST_F(MatchCommands, NamesAndIdsStayText) {
  const MadeMatch made({.seconds = 2,
                        .string_ids = true,
                        .peers = {{.name = "server", .role = "server"},
                                  {.name = R"(=<b>/../x\u001b[2J)", .up = {.loss = 0.5}, .fire_hz = 4}}});
  for (const std::size_t peer : {0, 1}) {
    const std::string name = fmt::format("game/{}.jsonl", peer);
    made.write(peer, folder / name);
    std::string log = read(name);
    for (std::size_t at = log.find("\"b10"); at != std::string::npos; at = log.find("\"b10", at))
      log.replace(at, 2, R"("@<i>\u001b)");
    folder.put(name, log);
  }
  for (const char* command : {"info game", "shots game", "shots game --csv", "shots game --json",
                              "state game --tick 3", "info game --peer nobody"}) {
    const Finished finished = run(command);
    EXPECT_TRUE(contains(finished.out + finished.err, "<b>") || contains(finished.out, "<i>")) << command;
    EXPECT_FALSE(contains(finished.out + finished.err, "\x1b")) << command;
  }
  const std::string csv = output("shots game --csv");
  for (const char* formula : {",=", ",\"=", ",@", ",\"@"}) EXPECT_FALSE(contains(csv, formula)) << csv;

  succeed("report game -o report.html --worst 1");
  const std::string page = read("report.html");
  for (const char* words : {"<h2>Peers</h2>", "=&lt;b&gt;/../x", "@&lt;i&gt;", "never_arrived"})
    EXPECT_TRUE(contains(page, words)) << words;
  for (const char* markup : {"=<b>", "@<i>", "\x1b"}) EXPECT_FALSE(contains(page, markup)) << markup;

  succeed("convert game copy");
  EXPECT_EQ(shell("LC_ALL=C ls copy").out, "__b_____x__2J.jsonl\nserver.jsonl\n");
}

}  // namespace
}  // namespace tickscope::test
