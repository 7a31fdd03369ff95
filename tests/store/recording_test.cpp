#include <set>
#include <thread>

#include "engine/sim/replay.h"
#include "engine/store/copy.h"
#include "tests/support/runs.h"
#include "tests/support/sanitized.h"

namespace tickscope::test {
namespace {

using tickrec::BlockType;

// Opening a file is far slower under ASan, so there the damage tests take a sample of the bytes.
constexpr std::size_t byte_step = test::sanitized ? 7 : 1;

void copy_to(const Recording& source, const std::filesystem::path& path, const CopyOptions& options = {}) {
  Progress progress;
  save_copy(source, path, options, progress);
}

TEST(Recording, ASeekToAnyTickEqualsStraightPlay) {
  const Scene scene = bundled_scene("joints").value();
  InputLog inputs;
  inputs.add(Tick{31}, spawn_ball(100, {0, 4}));
  inputs.add(Tick{63}, Action{"delete"}.with("body", BodyId{15}));
  inputs.add(Tick{64}, Action{"set_body"}.with("body", BodyId{7}).with("friction", 0.9));
  const std::vector<Frame> played = straight_play(scene, inputs, 150);
  for (const RunOptions& options :
       {RunOptions{}, {Encoding::jsonl}, {Encoding::tickrec, false}, {Encoding::jsonl, false}}) {
    Warnings warnings;
    Progress progress;
    const Recording recording =
        with_frames(opened(record(scene, inputs, 150, options)), make_bundled_game, warnings, progress);
    EXPECT_EQ(warnings, Warnings{});
    ASSERT_EQ(recording.ticks(), (TickRange{Tick{0}, Tick{150}}));
    for (int i = 0; i <= 150; ++i) {
      const int tick = i * 67 % 151;  // Each tick once, far from the last.
      const Frame frame = recording.frame(Tick{tick}, Detail::everything);
      ASSERT_TRUE(same_bodies(frame, played[tick])) << tick;
      ASSERT_EQ(frame.contacts, played[tick].contacts) << tick;
    }
    EXPECT_EQ(Notes::of(recording).inputs.by_tick(), inputs.by_tick());
  }
}

TEST(Recording, CanBeReadWhileAnotherThreadWritesIt) {
  const std::vector<Frame> played = straight_play(small_scene(), small_inputs(), 400);
  const auto file = File::temporary("growing");
  const auto writer = make_writer(file, Encoding::tickrec, replay_header(small_scene()));
  Recording recording(file);
  EXPECT_TRUE(recording.empty());
  const std::jthread playing([&] {
    const InputLog inputs = small_inputs();
    Simulation simulation(small_scene(), make_bundled_game);
    ReplayRecorder recorder(simulation, *writer);
    while (raw(simulation.tick()) < 400) {
      // The inputs of the next step then fall in another chunk than their frame.
      if (raw(simulation.tick()) % 5 == 0) writer->flush();
      recorder.step(inputs.at(simulation.tick()));
    }
    writer->finish({});
  });
  Notes notes;
  while (!recording.ending().complete) {
    recording.refresh();
    notes.catch_up(recording);
    const Tick last = recording.ticks().last;
    ASSERT_TRUE(recording.empty() || same_bodies(recording.frame(last), played[raw(last)])) << raw(last);
  }
  EXPECT_EQ(recording.ticks().last, Tick{400});
  EXPECT_EQ(notes.inputs.by_tick(), small_inputs().by_tick());
}

void expect_true_prefix_at_every_cut(Encoding encoding, int ticks) {
  const Scene scene = small_scene(8);
  const InputLog inputs = small_inputs();
  const std::string whole = record(scene, inputs, ticks, {encoding});
  const std::vector<Frame> played = straight_play(scene, inputs, ticks);
  Tick reached{-1};
  for (std::size_t size = 0; size < whole.size(); size += byte_step) {
    std::optional<Recording> cut;
    try {
      cut = opened(whole.substr(0, size));
    } catch (const InputError& error) {
      ASSERT_TRUE(std::string(error.what()).starts_with("run: ")) << size << ": " << error.what();
      ASSERT_EQ(reached, Tick{-1}) << "a shorter cut was readable; " << size << ": " << error.what();
      continue;
    }
    const Tick last = cut->ticks().last;
    ASSERT_GE(last, reached) << size;
    ASSERT_TRUE(!cut->ending().complete || raw(last) == ticks) << size;
    ASSERT_TRUE(cut->find_gaps().empty()) << size;
    for (Tick tick{}; tick <= last; ++tick)
      ASSERT_TRUE(same_bodies(cut->frame(tick), played[raw(tick)])) << size << ", tick " << raw(tick);
    ASSERT_GE(Notes::of(*cut).inputs.first_difference(inputs).value_or(last), last) << size;
    reached = last;
  }
  EXPECT_EQ(reached, Tick{ticks});
}

TEST(Damage, ATickrecCutAtAnyByteGivesATruePrefixOrAClearError) {
  expect_true_prefix_at_every_cut(Encoding::tickrec, 26);
}

TEST(Damage, AJsonlCutAtAnyByteGivesATruePrefixOrAClearError) {
  expect_true_prefix_at_every_cut(Encoding::jsonl, 14);
}

/// Returns the gaps, having checked that they cost one chunk at most and that all else is right.
std::vector<TickRange> expect_one_chunk_lost(const std::string& bytes, const std::vector<Frame>& played) {
  const Recording recording = opened(bytes);
  std::vector<TickRange> gaps = recording.find_gaps();
  EXPECT_LE(gaps.size(), 1U);
  EXPECT_TRUE(gaps.empty() || gaps[0].last - gaps[0].first < 8);
  for (const Frame& expected : played) {
    const bool in_gap = !gaps.empty() && gaps[0].contains(expected.tick);
    const Frame frame = recording.frame(expected.tick, Detail::everything);
    EXPECT_TRUE(frame.lost ? in_gap : frame.states == expected.states && frame.hash == expected.hash)
        << raw(expected.tick);
    EXPECT_TRUE(in_gap || frame.contacts == expected.contacts) << raw(expected.tick);
  }
  return gaps;
}

TEST(Damage, AnyFlippedByteCostsOnlyItsChunkAndTheGapIsReported) {
  const std::string whole = record(small_scene(8), small_inputs(), 26);
  const std::vector<Frame> played = straight_play(small_scene(8), small_inputs(), 26);
  std::set<Tick> gap_starts;
  for (std::size_t at = 0; at < whole.size() && !HasFailure(); at += byte_step) {
    SCOPED_TRACE(at);
    std::string bytes = whole;
    bytes[at] ^= 0x10;
    if (at >= tickrec::signature.size() && at < tickrec::first_block_offset) {
      EXPECT_NE(error_of([&] { opened(bytes); }).find("is version"), std::string::npos);
      continue;
    }
    for (const TickRange& gap : expect_one_chunk_lost(bytes, played)) gap_starts.insert(gap.first);
  }
  EXPECT_EQ(gap_starts, (std::set{Tick{0}, Tick{8}, Tick{16}, Tick{24}}));
}

TEST(Damage, AGapIsFoundWithoutTheIndex) {
  const std::string whole = record(small_scene(8), small_inputs(), 26);
  const std::vector<Frame> played = straight_play(small_scene(8), small_inputs(), 26);
  const std::string bytes = damaged(damaged(whole, BlockType::chunk, 1), BlockType::index, 0);
  EXPECT_EQ(expect_one_chunk_lost(bytes, played), (std::vector{TickRange{Tick{8}, Tick{15}}}));
}

TEST(Copy, KeepsGapsAndTheFramesAfterThem) {
  const Scratch scratch;
  const std::string whole = record(small_scene(8), small_inputs(), 26);
  const std::vector<Frame> played = straight_play(small_scene(8), small_inputs(), 26);
  for (const BlockType type : {BlockType::chunk, BlockType::states}) {
    for (int number = 0; number < 4; ++number) {
      const Recording source = opened(damaged(whole, type, number));
      for (const char* name : {"a.tickrec", "a.jsonl"}) {
        SCOPED_TRACE(std::string(name) + " " + raw(type) + std::to_string(number));
        copy_to(source, scratch / name);
        EXPECT_EQ(expect_one_chunk_lost(read_all(scratch / name), played), source.find_gaps());
        Progress progress;
        EXPECT_EQ(verify(opened(read_all(scratch / name)), make_bundled_game, progress).stopped,
                  verify(source, make_bundled_game, progress).stopped);
      }
    }
  }
}

TEST(Copy, GoesBetweenTheEncodingsByteForByte) {
  const Scratch scratch;
  for (const bool frames : {true, false}) {
    const std::string binary = record(small_scene(), small_inputs(), 70, {Encoding::tickrec, frames});
    const std::string text = record(small_scene(), small_inputs(), 70, {Encoding::jsonl, frames});
    copy_to(opened(binary), scratch / "a.jsonl");
    copy_to(opened(text), scratch / "a.tickrec");
    EXPECT_EQ(read_all(scratch / "a.jsonl"), text);
    EXPECT_TRUE(read_all(scratch / "a.tickrec") == binary);
  }
}

TEST(Copy, DropsFramesOfAReplayButNotOfACapture) {
  const Scratch scratch;
  copy_to(opened(record(small_scene(), small_inputs(), 70)), scratch / "a.jsonl", {.inputs_only = true});
  EXPECT_EQ(read_all(scratch / "a.jsonl"),
            record(small_scene(), small_inputs(), 70, {Encoding::jsonl, false}));
  const Recording capture = opened(read_all(data_path("shots/teleport.jsonl")));
  EXPECT_EQ(error_of([&] { copy_to(capture, scratch / "b.jsonl", {.inputs_only = true}); }),
            "run: a capture cannot be simulated again, so it must keep its frames");
}

TEST(Copy, KeepsUnknownFieldsAndRecordsAndIncompleteness) {
  const Scratch scratch;
  const Recording source = opened(
      R"({"type":"header","format":"tickscope","version":1,"tick_hz":50,"ends":true,"x1":[1]}
{"type":"spawn","tick":1000,"id":1,"x2":{"a":null},"shapes":[{"circle":1,"x3":true}]}
{"type":"frame","tick":1000,"bodies":[[1,0,null,0]],"x4":"é"}
{"type":"weather","tick":1004,"x5":0.1}
{"type":"input","tick":9000000000,"actions":["wave",{"do":"dance","x6":{"b":2}}],"x7":1}
{"type":"teleport","tick":9000000001,"id":1,"x8":1}
{"type":"mark","tick":9000000001,"text":"here","x9":1}
)");
  copy_to(source, scratch / "a.tickrec");
  copy_to(opened(read_all(scratch / "a.tickrec")), scratch / "a.jsonl");
  const std::string text = read_all(scratch / "a.jsonl");
  for (const char* kept :
       {R"("x1":[1])", R"("x2":{"a":null})", R"("x3":true)", R"("x4":"é")", R"("x5":0.1)", R"("x6":{"b":2})",
        R"("x7":1)", R"("x8":1)", R"("x9":1)", "\"wave\"", "[1,0,null,0]"})
    EXPECT_NE(text.find(kept), std::string::npos) << kept << " in " << text;
  EXPECT_FALSE(opened(text).ending().complete);
  EXPECT_EQ(opened(text).ticks(), (TickRange{Tick{1000}, Tick{9000000001}}));
}

TEST(Copy, SavesOverTheOpenFileWhichStaysReadable) {
  const Scratch scratch;
  const auto path = scratch.put("open.tickrec", record(small_scene(), small_inputs(), 100));
  Progress progress;
  const Recording open(File::lasting(File::open(path), progress));
  copy_to(open, path, {.marks = {.added = {{Tick{70}, "later"}, {Tick{3}, "sooner"}}}});

  const Recording saved(File::open(path));
  const std::vector<Frame> played = straight_play(small_scene(), small_inputs(), 100);
  for (const Frame& frame : played)
    ASSERT_TRUE(same_bodies(Recording(open).frame(frame.tick), frame) &&
                same_bodies(saved.frame(frame.tick), frame));
  EXPECT_EQ(Notes::of(saved).marks, (std::vector<Mark>{{Tick{3}, "sooner"}, {Tick{70}, "later"}}));
  EXPECT_TRUE(Notes::of(open).marks.empty());
}

TEST(Copy, ACancelledSaveLeavesTheOldFileAndNothingElse) {
  const Scratch scratch;
  const auto path = scratch.put("old.tickrec", "old");
  Progress progress;
  progress.cancel();
  EXPECT_THROW(save_copy(opened(record(small_scene(), {}, 10)), path, {}, progress), Cancelled);
  EXPECT_EQ(read_all(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(Copy, AClipKeepsItsPlaceOnTheGamesOwnClock) {
  const Scratch scratch;
  // Tick 50 falls on the steady clock, and the ticks on either side of it do not.
  const Recording source = opened(R"({"type":"header","format":"tickscope","version":1,"tick_hz":100}
{"type":"spawn","tick":0,"id":1}
{"type":"frame","tick":0,"time_ms":100,"bodies":[[1,0,0,0]]}
{"type":"frame","tick":100,"time_ms":900,"bodies":[[1,1,0,0]]}
)");
  copy_to(source, scratch / "clip.jsonl", {.clip = TickRange{Tick{50}, Tick{70}}});
  const Recording clip = opened(read_all(scratch / "clip.jsonl"));
  EXPECT_EQ(clip.ticks(), (TickRange{Tick{50}, Tick{70}}));
  for (const Tick tick : {Tick{50}, Tick{55}, Tick{70}})
    EXPECT_DOUBLE_EQ(clip.time_ms(tick), source.time_ms(tick));
}

TEST(Recording, LookingForMoreInAFinishedFileKeepsWhatWasDecoded) {
  Recording recording = opened(record(small_scene(), small_inputs(), 40));
  const LayoutRef decoded = recording.frame(Tick{12}).layout;
  EXPECT_FALSE(recording.refresh());
  EXPECT_EQ(recording.frame(Tick{12}).layout, decoded);
}

}  // namespace
}  // namespace tickscope::test
