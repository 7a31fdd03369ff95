// Replays made in a test, and their glitches.
#pragma once

#include <gtest/gtest.h>

#include "engine/analysis/glitches/glitch.h"
#include "engine/format/scene/scene_file.h"
#include "engine/games/games.h"
#include "engine/model/input_log.h"
#include "engine/sim/replay_recorder.h"
#include "engine/store/recording.h"
#include "tests/support/files.h"

namespace tickscope::test {

inline Scene scene_from(const std::string& text) {
  Warnings warnings;
  return parse_scene(text, warnings);
}

/// With `as_capture`, the file does not say what scene it came from.
inline Recording played(const Scene& scene, int ticks, const InputLog& inputs = {}, bool as_capture = false) {
  const auto file = File::temporary("run.tickrec");
  Simulation simulation(scene, make_bundled_game);
  Header header = replay_header(scene);
  if (as_capture) header.scene.reset();
  const auto writer = make_writer(file, Encoding::tickrec, header);
  ReplayRecorder recorder(simulation, *writer);
  while (simulation.tick() < Tick{ticks})
    EXPECT_TRUE(recorder.step(inputs.at(simulation.tick())).refusals.empty()) << raw(simulation.tick());
  writer->finish({});
  return Recording(file);
}

inline GlitchReport report_of(const Recording& recording, const GlitchThresholds& thresholds = {}) {
  Progress progress;
  return find_glitches(recording, thresholds, progress);
}

/// Such as "tunnelling 2 1; jitter 3;", or "" if there are none.
inline std::string found_in(const Recording& recording, const GlitchThresholds& thresholds = {}) {
  std::string text;
  for (const Glitch& glitch : report_of(recording, thresholds).glitches) {
    text.append(text.empty() ? "" : " ").append(name_of(glitch.kind));
    for (const BodyId id : glitch.bodies) text.append(" ").append(std::to_string(raw(id)));
    text += ';';
  }
  return text;
}

inline Action on_body(const char* verb, std::uint32_t id, Vec2 value) {
  return Action{verb}.with("body", BodyId{id}).with("value", value);
}

inline Scene field_scene(const std::string& name) {
  return scene_from(read_all(data_path("field/" + name + ".json")));
}

inline BodyDef body_of(std::uint32_t id, const std::string& name, BodyKind kind, Vec2 position, Shape shape) {
  return {.id = BodyId{id}, .name = name, .kind = kind, .position = position, .shapes = {std::move(shape)}};
}

/// Sixty balls that are all sent to the origin at tick 20.
inline Recording sent_to_one_point() {
  InputLog inputs;
  for (std::uint32_t id = 1; id <= 60; ++id) inputs.add(Tick{20}, on_body("set_position", id, {0, 0}));
  return played(field_scene("all-to-one-point"), 300, inputs);
}

}  // namespace tickscope::test
