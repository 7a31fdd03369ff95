#include "tests/app/cli.h"

namespace tickscope::test {
namespace {

using Record = Cli;

/// Starts an endless recording, and sends it the signal once it has written a good part.
std::string record_until(const std::string& signal, const std::string& output, const std::string& watched) {
  return R"("$T" record tumbler --ticks 1000000000 --no-contacts -o )" + output + R"( & pid=$!
    while kill -0 $pid && [ $(cat )" +
         watched + R"( 2>/dev/null | wc -c) -lt 200000 ]; do sleep 0.02; done
    kill -)" +
         signal + " $pid; wait $pid";
}

TEST_F(Record, PlaysItsInputsAndGivesTheSameHashInEveryForm) {
  const std::string record = "record ball.json --ticks 40 --inputs push.jsonl -o ";
  const std::string hash = fields(record + "a.tickrec", {"hash"});
  for (const std::string rest :
       {"b.jsonl", "c.tickrec --inputs-only", "d.jsonl --inputs-only", "e.tickrec --no-contacts"}) {
    const std::string file = rest.substr(0, rest.find(' '));
    succeed(record + rest);
    EXPECT_EQ(fields("state --tick 40 " + file, {"hash"}), hash);
    EXPECT_EQ(output("state --tick 25 --json " + file), output("state --tick 25 --json a.tickrec"));
    succeed("verify " + file);
  }
  EXPECT_NE(fields("record ball.json --ticks 40 -o f.tickrec", {"hash"}), hash);
  for (const std::string replay : {"a.tickrec", "b.jsonl"})
    EXPECT_EQ(fields("record ball.json --ticks 40 -o g.tickrec --inputs " + replay, {"hash"}), hash);
}

TEST_F(Record, SaysWhatALargeReplayWouldTakeWithInputsOnly) {
  const std::string record = "record tumbler --ticks 600 -o ";
  EXPECT_EQ(fields(record + "a.jsonl", {"inputs_only_bytes"}),
            fields(record + "b.jsonl --inputs-only", {"bytes"}));
  EXPECT_TRUE(contains(output(record + "c.jsonl"), " MB. With --inputs-only it would take "));
  EXPECT_FALSE(contains(output(record + "small.tickrec"), "inputs-only"));
}

TEST_F(Record, StoresRankedPartsOnlyWhenThereAreSome) {
  succeed("record ball.json --ticks 1 -o a.jsonl --parts 'head, left arm'");
  EXPECT_EQ(pick(json("info a.jsonl").root().get("policy"), {"parts"}), R"(["head","left arm"])");
  succeed("record ball.json --ticks 1 -o b.jsonl --time none --parts ''");
  EXPECT_FALSE(contains(read("b.jsonl"), "parts"));
}

TEST_F(Record, StoresTheSeedAndThePolicyAndCanLeaveOutContacts) {
  succeed("record ball.json --ticks 90 -o a.jsonl --seed 7 --time half-rtt --max-rewind-ms 250");
  const JsonDocument info = json("info a.jsonl");
  EXPECT_EQ(pick(info.root().get("game"), {"name", "seed"}), R"("sandbox" 7)");
  EXPECT_EQ(pick(info.root().get("policy"), {"time", "max_rewind_ms", "history_ms"}),
            R"("half-rtt" 250 1000)");
  succeed("record ball.json --ticks 90 -o b.jsonl --no-contacts");
  EXPECT_TRUE(contains(read("a.jsonl"), "contacts"));
  EXPECT_FALSE(contains(read("b.jsonl"), "contacts"));
}

TEST_F(Record, SetsTheArenasLinkAndSeed) {
  const std::string record = "record arena --ticks 200 -o a.tickrec --inputs-only ";
  const std::string shots = fields(record +
                                       "--rtt-ms 150 --rtt-spread-ms 20 --jitter-ms 5 --loss 0.25 "
                                       "--interp-ms 80 --snapshot-hz 30 --fault muzzle",
                                   {"shots"});
  const JsonDocument info = json("info a.tickrec");
  EXPECT_EQ(pick(info.root().get("game").get("options"),
                 {"rtt_ms", "rtt_spread_ms", "jitter_ms", "loss", "interp_ms", "snapshot_hz", "fault"}),
            R"(150 20 5 0.25 80 30 "muzzle")");
  EXPECT_NE(shots, "0");
  EXPECT_EQ(pick(info.root(), {"shots"}), shots);
  EXPECT_EQ(fields(record + "--seed 1", {"hash"}), fields(record + "--seed 1", {"hash"}));
  EXPECT_NE(fields(record + "--seed 1", {"hash"}), fields(record + "--seed 2", {"hash"}));
  expect_refused(record + "--fault gremlins", "one-tick-late");
  expect_refused(record + "--rtt-ms 99999", "--rtt-ms");
}

TEST_F(Record, ARefusedActionNamesItsLineAndLeavesTheOutputAsItWas) {
  folder.put("bad.jsonl",
             read("push.jsonl") + "\n\n" +
                 R"({"type":"input","tick":10,"actions":[{"do":"impulse","body":9,"value":[1,0]}]})");
  folder.put("old.tickrec", "old");
  for (const std::string name : {"old.tickrec", "new.tickrec"})
    expect_refused("record ball.json --ticks 40 --inputs bad.jsonl -o " + name,
                   "bad.jsonl: line 3: actions[0]");
  EXPECT_EQ(read("old.tickrec"), "old");
  EXPECT_EQ(file_count(), 4);
}

TEST_F(Record, WarnsOfInputsThatItDoesNotPlay) {
  const Finished late = run("record ball.json --ticks 10 --inputs push.jsonl -o a.tickrec");
  EXPECT_EQ(late.status, 0);
  EXPECT_TRUE(contains(late.err, "push.jsonl: the inputs from tick 10 on are past the end")) << late.err;
  EXPECT_EQ(run("record ball.json --ticks 11 --inputs push.jsonl -o a.tickrec").err, "");
  folder.put("none.jsonl", "");
  EXPECT_TRUE(contains(run("record ball.json --ticks 1 --inputs none.jsonl -o a.tickrec").err, "no records"));
}

TEST_F(Record, WarnsOfAMisspeltOptionOfAnActionAndNotOfAFieldOfTheUsersOwn) {
  const auto warning = [&](const std::string& fields) {
    folder.put("in.jsonl",
               R"({"type":"input","tick":1,"actions":[{"body":2,"value":[0,1],)" + fields + "}]}");
    const Finished done = run("record ball.json --ticks 5 --inputs in.jsonl -o a.tickrec");
    EXPECT_EQ(done.status, 0) << done.err;
    return done.err;
  };
  EXPECT_TRUE(contains(warning(R"("do":"impulse","piont":[1,1])"),
                       R"(in.jsonl: line 1: actions[0].piont: unknown key, which has no effect; )"
                       R"(the nearest known one is "point")"));
  EXPECT_TRUE(contains(warning(R"("do":"set_position","rotation":1)"), R"("angle")"));
  EXPECT_TRUE(contains(warning(R"("do":"set_velocity","angularVelocity":1)"), R"("spin")"));
  EXPECT_EQ(warning(R"("do":"force","point":[1,1],"player":"red")"), "");
}

TEST_F(Record, AKilledRunLeavesAnIncompleteFileThatVerifies) {
  for (const std::string name : {"a.tickrec", "a.jsonl"}) {
    EXPECT_EQ(shell(record_until("KILL", name, name)).status, 128 + 9);
    EXPECT_EQ(fields("info " + name, {"complete", "gaps"}), "false []");
    const Finished verified = run("verify " + name);
    EXPECT_EQ(verified.status, 0);
    EXPECT_TRUE(contains(verified.err, "the recording is incomplete"));
  }
}

TEST_F(Record, AKilledRunLeavesAnOlderOutputWhole) {
  folder.put("a.tickrec", "old");
  shell(record_until("KILL", "a.tickrec", "*.partial"));
  EXPECT_EQ(read("a.tickrec"), "old");
  succeed("verify a.tickrec.*.partial");
}

TEST_F(Record, AnInterruptEndsTheRecordingCleanlyInABackgroundJobToo) {
  const Finished finished = shell(record_until("INT", "a.tickrec", "a.tickrec"));
  EXPECT_EQ(finished.status, 0);
  EXPECT_TRUE(contains(finished.err, "interrupted; the recording ends at tick")) << finished.err;
  EXPECT_EQ(fields("info a.tickrec", {"complete"}), "true");
}

TEST_F(Record, AFullDiskStopsItWithAMessageAndAReadableFile) {
  for (const std::string name : {"a.tickrec", "a.jsonl"}) {
    const Finished finished = shell(R"(ulimit -f 300; "$T" record joints --ticks 1000000 -o )" + name);
    EXPECT_EQ(finished.status, 2);
    EXPECT_TRUE(contains(finished.err, "cannot write: File too large; the recording stopped at tick"))
        << finished.err;
    EXPECT_TRUE(contains(finished.err, "what was written is in " + name));
    EXPECT_EQ(fields("info " + name, {"complete"}), "false");
    EXPECT_GT(json("verify " + name).root()[0].get("checked_to").number(), 20);
  }
}

TEST_F(Record, AFolderGetsALogFromEachPeerOfTheSameRun) {
  const std::string record =
      "record arena --ticks 150 --seed 3 --rtt-ms 200 --jitter-ms 0 --time half-rtt -o ";
  const JsonDocument written = json(record + "match/");
  EXPECT_EQ(pick(written.root(), {"hash", "shots"}), fields(record + "a.tickrec", {"hash", "shots"}));
  EXPECT_TRUE(contains(output(record + "text --encoding jsonl"), "Wrote text: 7 logs, 150 ticks"));
  EXPECT_TRUE(contains(read("text/blue-3.jsonl"), R"("peer":{"name":"blue-3","role":"client"})"));
  EXPECT_EQ(output("shots match"), output("shots text"));

  const JsonDocument info = json("info match");
  EXPECT_EQ(pick(info.root().get("policy"), {"time"}), R"("half-rtt")");
  const JsonValue truth = written.root().get("peers")[4];
  const JsonValue found = info.root().get("peers")[1];
  EXPECT_EQ(pick(truth, {"name", "role", "file"}), R"("blue-1" "client" "match/blue-1.tickrec")");
  EXPECT_EQ(found.get("name").text(), "blue-1");
  EXPECT_NEAR(found.get("offset_ms").number(), truth.get("offset_ms").number(), 3);
  EXPECT_NEAR(found.get("rtt_ms").number(), 200, 10);
}

TEST_F(Record, AFolderMustBeNewOrEmptyAndItsGameMustHavePeers) {
  const std::string record = "record arena --ticks 20 -o ";
  shell("mkdir empty empty.v2 used; echo mine > used/notes.txt; echo mine > plain");
  expect_refused(record + "used", "used: this folder is not empty");
  expect_refused(record + "plain", "plain: this is a file");
  expect_refused(record + "no/match", "no/match: cannot write");
  expect_refused(record + "new --inputs-only", "--inputs-only: a peer's log cannot be simulated again");
  expect_refused(record + "new --encoding xml", "--encoding: expected tickrec or jsonl");
  expect_refused(record + "new.jsonl --encoding jsonl", "--encoding: it is for a folder");
  expect_refused("record ball.json --ticks 5 -o new", "the sandbox game has no peers");
  folder.put("bad.jsonl", R"({"type":"input","tick":10,"actions":[{"do":"control","body":99}]})");
  for (const std::string name : {"new", "empty"})
    expect_refused(record + name + " --inputs bad.jsonl", "bad.jsonl: line 1: actions[0]");
  EXPECT_EQ(read("used/notes.txt") + read("plain"), "mine\nmine\n");
  EXPECT_FALSE(std::filesystem::exists(folder / "new"));
  EXPECT_TRUE(std::filesystem::is_empty(folder / "empty"));
  succeed(record + "empty");
  succeed(record + "empty.v2");
}

TEST_F(Record, AFullDiskLeavesTheLogsOfAMatchReadable) {
  const Finished finished =
      shell(R"(ulimit -f 600; "$T" record arena --ticks 1000000 -o match --encoding jsonl)");
  EXPECT_EQ(finished.status, 2);
  EXPECT_TRUE(contains(finished.err, "what was written is in match")) << finished.err;
  EXPECT_EQ(fields("info match", {"complete"}), "false");
  EXPECT_EQ(json("info match").root().get("peers")[6].get("name").text(), "red-3");
}

}  // namespace
}  // namespace tickscope::test
