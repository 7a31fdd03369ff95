// An arena match for tests, with the shots, hits and refusals that it has made.
#pragma once

#include "engine/games/games.h"
#include "engine/sim/simulation.h"

namespace tickscope {

constexpr BodyId red{1};
constexpr BodyId blue{4};

inline Action control(BodyId player) { return Action{"control"}.with("body", player); }

/// Red at (-3, 8) and Blue at (3, 8), face to face with a clear line, a metre and a half from the north wall.
/// The link is clean, with a round trip of 100 ms.
inline Scene duel_scene() {
  Scene scene = *bundled_scene("arena");
  std::erase_if(scene.bodies, [](const BodyDef& body) {
    return body.name.starts_with("crate") || (!body.team.name.empty() && body.id != red && body.id != blue);
  });
  scene.bodies[0].position = {-3, 8};
  scene.bodies[1].position = {3, 8};
  scene.game.options.set("jitter_ms", 0.0).set("loss", 0.0).set("snapshot_hz", 60.0);
  return scene;
}

struct ArenaRun {
  explicit ArenaRun(const Scene& scene) : simulation(scene, make_bundled_game) {}

  /// The actions go into the first of the ticks.
  void play(int ticks, std::vector<Action> actions = {}) {
    for (int i = 0; i < ticks; ++i) {
      const StepResult result = simulation.step(std::exchange(actions, {}));
      refusals.insert(refusals.end(), result.refusals.begin(), result.refusals.end());
      for (const Note& note : result.notes) {
        if (const Shot* shot = std::get_if<Shot>(&note)) shots.push_back(*shot);
        if (const auto* hit = std::get_if<ProjectileHit>(&note)) hits.push_back(*hit);
      }
    }
  }

  const Frame& frame() const { return simulation.frame(); }
  Vec2 position(BodyId id) const { return frame().state_of(id)->pose.position; }
  PlayerView view(BodyId id) const { return simulation.game().view_of(id); }
  Vec2 predicted(BodyId id) const { return view(id).frame.state_of(id)->pose.position; }

  Simulation simulation;
  std::vector<Shot> shots;
  std::vector<ProjectileHit> hits;
  std::vector<Refusal> refusals;
};

/// A duel in which both players are humans who have stood still for half a second.
struct Duel : ArenaRun {
  explicit Duel(const Scene& scene = duel_scene()) : ArenaRun(scene) {
    play(30, {control(red), control(blue)});
  }
};

}  // namespace tickscope
