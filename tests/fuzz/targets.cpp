#include "tests/fuzz/targets.h"

#include <cstring>

#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/verdict.h"
#include "engine/format/scene/rube.h"
#include "engine/format/scene/scene_file.h"
#include "engine/games/games.h"
#include "engine/sim/replay.h"
#include "engine/store/copy.h"
#include "engine/store/match/join.h"
#include "engine/store/match/match_file.h"
#include "engine/store/match/open_match.h"
#include "engine/store/match/traffic.h"
#include "engine/store/open.h"

namespace tickscope::fuzz {
namespace {

constexpr int simulated_ticks = 5;
constexpr std::size_t most_shots = 4;

void require(bool condition, const std::string& fault) {
  if (!condition) throw std::logic_error(fault);
}

/// Work that must not be refused, since its input was accepted or is our own.
template <class Work>
auto surely(const char* what, Work&& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw std::logic_error(std::string(what) + ": " + error.what());
  }
}

/// What is recorded on the way must open with the same frames, in both encodings.
void simulate(const Scene& scene, const InputLog& inputs = {}) {
  Simulation simulation(scene, make_bundled_game);
  std::vector<Frame> frames{simulation.frame_with_contacts()};
  for (int i = 0; i < simulated_ticks; ++i) {
    for (const Note& note : simulation.step(inputs.at(simulation.tick())).notes) {
      const Mark* mark = std::get_if<Mark>(&note);
      require(mark == nullptr || !mark->text.starts_with("The physics stopped"),
              mark != nullptr ? mark->text : "");
    }
    frames.push_back(simulation.frame_with_contacts());
  }
  for (const Encoding encoding : {Encoding::tickrec, Encoding::jsonl}) {
    const auto file = File::temporary("run");
    const auto writer = make_writer(file, encoding, replay_header(scene, true));
    for (const Frame& frame : frames) writer->write(frame);
    writer->finish({});
    Warnings warnings;
    Progress progress;
    const Frame last = surely("our own recording", [&] {
      return open_recording(file, warnings, progress).frame(frames.back().tick);
    });
    require(!last.lost && last.states == frames.back().states, "our own recording differs");
  }
}

void exercise_scene(const Scene& scene) {
  Warnings warnings;
  const std::string text = scene_text(scene);
  require(scene_text(surely("our own scene", [&] { return parse_scene(text, warnings); })) == text,
          "the scene does not round-trip");
  simulate(scene);
}

/// Mends the checksum of every block, so that a mutation gets past them and into the decoders.
std::string with_good_checksums(std::string bytes) {
  constexpr std::size_t head = 16;
  for (std::size_t at = 0; (at = bytes.find("\xF7TK", at)) != std::string::npos && at + head <= bytes.size();
       ++at) {
    std::uint32_t size = 0;
    std::memcpy(&size, &bytes[at + 4], sizeof size);
    if (size > bytes.size() - at - head) continue;
    const auto type = static_cast<tickrec::BlockType>(bytes[at + 3]);
    bytes.replace(at, head + size,
                  tickrec::frame_block(type, std::string_view(bytes).substr(at + head, size)));
  }
  return bytes;
}

/// Returns how many shots the match has.
std::size_t judge_some(const Match& match) {
  Progress progress;
  std::vector<Shot> shots = shots_of(match, judge_of(match), progress);
  const std::size_t count = shots.size();
  shots.resize(std::min(count, most_shots));
  judge_all(judge_of(match).recording, shots, std::nullopt, progress);
  judge_all(judge_of(match).recording, shots, Policy{}, progress);
  return count;
}

std::size_t count_of_notes(const Recording& recording) {
  std::size_t count = 0;
  recording.read_notes([&](const Note&) { ++count; });
  recording.read_messages(recording.ticks(), [&](const Message&) { ++count; });
  return count;
}

std::map<Key, BodyState> last_states_of(const Recording& recording) {
  const Frame frame = recording.frame(recording.ticks().last);
  std::map<Key, BodyState> states;
  for (std::size_t i = 0; i < frame.states.size(); ++i)
    states[recording.ids().written(raw(frame.bodies()[i].id))] = frame.states[i];
  return states;
}

void exercise_recording(std::string_view bytes, bool text) {
  Warnings warnings;
  Progress progress;
  const Recording recording = open_recording(File::holding("fuzz", bytes), warnings, progress);
  recording.find_gaps();
  recording.frame(recording.ticks().last, Detail::everything);
  const Notes notes = Notes::of(recording);
  if (recording.header().has_frames) {
    judge_some(Match::of(recording));
    find_glitches(recording, {}, progress);
  }
  const auto copy = File::temporary("copy");
  write_copy(recording, copy, Encoding::jsonl, {}, progress);
  if (text) {
    const Recording again = surely("our own copy", [&] { return open_recording(copy, warnings, progress); });
    require(last_states_of(again) == last_states_of(recording), "the copy differs");
    if (recording.header().has_frames)
      require(count_of_notes(again) == count_of_notes(recording), "the copy has other records");
  }
  if (!recording.header().scene) return;
  simulate(*recording.header().scene, notes.inputs);
  if (raw(recording.ticks().last) <= 4 * simulated_ticks) verify(recording, make_bundled_game, progress);
}

/// Returns how many shots the match has.
std::size_t exercise_joined(const Match& match) {
  Progress progress;
  match.summary();
  for (const MatchPeer& peer : match.peers) {
    peer.recording.find_gaps();
    peer.clock_text();
    if (const auto tick = peer.tick_with(match.main(), match.main().recording.ticks().last))
      peer.recording.frame(*tick);
  }
  const Traffic traffic = Traffic::of(match, progress);
  for (const Flow& flow : traffic.flows) {
    traffic.figures(flow.from, flow.to, match.main().first_ms(), match.main().last_ms());
    if (!flow.journeys.empty()) record_of(match, flow, flow.journeys.back());
  }
  return match.main().recording.header().has_frames ? judge_some(match) : 0;
}

void exercise_match(std::string_view bytes) {
  Warnings warnings;
  Progress progress;
  if (bytes.starts_with('\x89')) {
    exercise_joined(
        open_match(File::holding("fuzz", with_good_checksums(std::string(bytes))), warnings, progress));
    return;
  }
  const Match match = match_of(bytes);
  const std::size_t shots = exercise_joined(match);
  if (!match.main().recording.header().has_frames) return;
  const auto file = File::temporary("copy");
  const Match again = surely("our own match file", [&] {
    write_match_file(match, *file, {}, progress);
    return read_match_file(file, warnings);
  });
  require(again.peers.size() == match.peers.size() && exercise_joined(again) == shots,
          "the match file differs");
}

}  // namespace

Match match_of(std::string_view logs) {
  constexpr std::size_t most_logs = 3;
  Warnings warnings;
  Progress progress;
  std::vector<Recording> recordings;
  do {
    const std::string_view log = logs.substr(0, logs.find('\f'));
    logs.remove_prefix(std::min(log.size() + 1, logs.size()));
    recordings.push_back(
        open_recording(File::holding("fuzz" + std::to_string(recordings.size()), log), warnings, progress));
  } while (!logs.empty() && recordings.size() < most_logs);
  return join_logs("fuzz", std::move(recordings), warnings, progress);
}

std::string exercise(std::string_view target, std::string_view bytes) {
  Warnings warnings;
  try {
    if (target == "scene") exercise_scene(read_scene(File::holding("fuzz", bytes), warnings));
    if (target == "rube") exercise_scene(import_rube(JsonDocument(bytes).root(), warnings));
    if (target == "jsonl")
      exercise_recording(bytes, kind_of(File::holding("fuzz", bytes)) == FileKind::jsonl);
    if (target == "tickrec") exercise_recording(with_good_checksums(std::string(bytes)), false);
    if (target == "match") exercise_match(bytes);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace tickscope::fuzz
