#include "tests/fuzz/targets.h"

#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/shots/verdict.h"
#include "engine/format/scene/rube.h"
#include "engine/format/scene/scene_file.h"
#include "engine/games/games.h"
#include "engine/sim/replay.h"
#include "engine/store/copy.h"
#include "engine/store/open.h"
#include "tests/support/files.h"

namespace tickscope::fuzz {
namespace {

constexpr int simulated_ticks = 5;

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

void exercise_recording(std::string_view bytes, bool text) {
  constexpr std::size_t most_shots = 4;
  Warnings warnings;
  Progress progress;
  const Recording recording = open_recording(File::holding("fuzz", bytes), warnings, progress);
  recording.find_gaps();
  recording.frame(recording.ticks().last, Detail::everything);
  Notes notes = Notes::of(recording);
  if (recording.header().has_frames) {
    notes.shots.resize(std::min(notes.shots.size(), most_shots));
    judge_all(recording, notes.shots, std::nullopt, progress);
    judge_all(recording, notes.shots, Policy{}, progress);
    find_glitches(recording, {}, progress);
  }
  static const test::Scratch folder;
  const std::filesystem::path copy = folder / "copy.jsonl";
  save_copy(recording, copy, {}, progress);
  if (text) {
    const Recording again =
        surely("our own copy", [&] { return open_recording(File::open(copy), warnings, progress); });
    const Tick last = again.ticks().last;
    require(again.frame(last).states == recording.frame(last).states, "the copy differs");
  }
  if (!recording.header().scene) return;
  simulate(*recording.header().scene, notes.inputs);
  if (raw(recording.ticks().last) <= 4 * simulated_ticks) verify(recording, make_bundled_game, progress);
}

}  // namespace

std::string exercise(std::string_view target, std::string_view bytes) {
  Warnings warnings;
  try {
    if (target == "scene") exercise_scene(read_scene(File::holding("fuzz", bytes), warnings));
    if (target == "rube") exercise_scene(import_rube(JsonDocument(bytes).root(), warnings));
    if (target == "jsonl") exercise_recording(bytes, !bytes.starts_with('\x89'));
    if (target == "tickrec") exercise_recording(with_good_checksums(std::string(bytes)), false);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace tickscope::fuzz
