// Makes small recordings, and compares recordings, for tests.
#pragma once

#include <gtest/gtest.h>

#include "engine/format/json/record_json.h"
#include "engine/format/scene/scene_file.h"
#include "engine/games/games.h"
#include "engine/sim/replay_recorder.h"
#include "engine/store/notes.h"
#include "engine/store/open.h"
#include "tests/support/files.h"

namespace tickscope::test {

/// Ground (1), a falling ball (2), and a crate (3) that soon sleeps.
inline Scene small_scene(double tick_hz = 60) {
  Warnings warnings;
  Scene scene = parse_scene(R"({"format": "tickscope-scene", "version": 1, "bodies": [
    {"id": 1, "kind": "static", "position": [0, -0.5], "shapes": [{"box": [40, 1]}]},
    {"id": 2, "name": "ball", "kind": "dynamic", "position": [0, 5], "shapes": [{"circle": 0.5, "restitution": 0.9}]},
    {"id": 3, "name": "crate", "kind": "dynamic", "position": [5, 0.5], "shapes": [{"box": [1, 1]}]}]})",
                            warnings);
  scene.tick_hz = tick_hz;
  return scene;
}

inline Action push(std::uint32_t body, Vec2 impulse) {
  return Action{"impulse"}.with("body", BodyId{body}).with("value", impulse);
}

inline Action spawn_ball(std::uint32_t id, Vec2 position) {
  const std::string json = R"({"id":0,"kind":"dynamic","shapes":[{"circle":0.3}]})";
  auto def = read_as<BodyDef>(JsonDocument(json).root());
  def.id = BodyId{id};
  def.position = position;
  return {.verb = "spawn", .def = def};
}

/// For `small_scene`: a push at 5, a spawn at 12, a deletion at 20 and a teleport at 25.
inline InputLog small_inputs() {
  InputLog inputs;
  inputs.add(Tick{5}, push(2, {1, 0}));
  inputs.add(Tick{12}, spawn_ball(4, {-3, 2}));
  inputs.add(Tick{20}, Action{"delete"}.with("body", BodyId{4}));
  inputs.add(Tick{25}, Action{"set_position"}.with("body", BodyId{2}).with("value", Vec2{1, 6}));
  return inputs;
}

struct RunOptions {
  Encoding encoding = Encoding::tickrec;
  bool frames = true;
  GameFactory make_game = make_bundled_game;
};

inline std::string bytes_of(const File& file) { return file.read(0, file.size()); }

inline std::string record(const Scene& scene, const InputLog& inputs, int ticks,
                          const RunOptions& options = {}) {
  const auto file = File::temporary("run");
  Simulation simulation(scene, options.make_game);
  const auto writer = make_writer(file, options.encoding, replay_header(scene, options.frames));
  ReplayRecorder recorder(simulation, *writer);
  while (raw(simulation.tick()) < ticks) recorder.step(inputs.at(simulation.tick()));
  writer->finish({});
  return bytes_of(*file);
}

inline Recording opened(const std::string& bytes) {
  Warnings warnings;
  Progress progress;
  return open_recording(File::holding("run", bytes), warnings, progress);
}

/// Every frame of a run that is never stopped or stored.
inline std::vector<Frame> straight_play(const Scene& scene, const InputLog& inputs, int ticks) {
  Simulation simulation(scene, make_bundled_game);
  std::vector<Frame> frames{simulation.frame_with_contacts()};
  while (raw(simulation.tick()) < ticks) {
    simulation.step(inputs.at(simulation.tick()));
    frames.push_back(simulation.frame_with_contacts());
  }
  return frames;
}

inline bool same_bodies(const Frame& a, const Frame& b) {
  const auto same = [](const LayoutBody& x, const LayoutBody& y) {
    return *x.def == *y.def && x.jumped == y.jumped;
  };
  return a.tick == b.tick && a.hash == b.hash && a.states == b.states &&
         std::ranges::equal(a.bodies(), b.bodies(), same) &&
         a.layout->joints.size() == b.layout->joints.size();
}

/// Replaces the first `from` that comes after `after`.
inline std::string edited(std::string text, const std::string& after, const std::string& from,
                          const std::string& to) {
  const std::size_t at = text.find(from, text.find(after));
  if (at == std::string::npos) throw std::logic_error("there is no " + from + " after " + after);
  return text.replace(at, from.size(), to);
}

/// Flips a byte in the block of this type and number.
inline std::string damaged(std::string bytes, tickrec::BlockType type, int number) {
  const auto file = File::holding("run", bytes);
  auto block = tickrec::find_block(*file, 0);
  while (block.value().type != type || number-- > 0) block = tickrec::find_block(*file, block->end);
  bytes[block->end - 1] ^= 0x10;
  return bytes;
}

}  // namespace tickscope::test
