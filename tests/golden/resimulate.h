// Holds a replay against this build's simulation, contacts included.
#pragma once

#include <gtest/gtest.h>

#include "engine/games/games.h"
#include "engine/model/input_log.h"
#include "engine/sim/simulation.h"
#include "tests/format/tape.h"
#include "tests/support/files.h"

namespace tickscope::test {

/// Simulates the replay again, compares every tick, and returns the last frame.
inline Frame resimulate(const std::filesystem::path& path) {
  const Tape tape = decode(read_all(path), encoding_for(path));
  EXPECT_TRUE(tape.ending.complete);
  InputLog inputs;
  for (const Note& note : tape.notes) {
    if (const Input* input = std::get_if<Input>(&note)) inputs.add(*input);
  }
  Simulation simulation(tape.header.scene.value(), make_bundled_game);
  for (const Frame& stored : tape.frames) {
    if (stored.tick > simulation.tick()) simulation.step(inputs.at(simulation.tick()));
    const Frame made = simulation.frame_with_contacts();
    const bool same_frame = made.states == stored.states && made.contacts == stored.contacts;
    if (made.hash == stored.hash && (same_frame || !tape.header.has_frames)) continue;
    ADD_FAILURE() << path << " diverges at tick " << raw(stored.tick);
    break;
  }
  return simulation.frame();
}

}  // namespace tickscope::test
