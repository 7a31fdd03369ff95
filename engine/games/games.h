// The games and scenes that come with Tickscope.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "tickscope/game/game.h"

namespace tickscope {

/// A GameFactory for `sandbox` and `arena`.
std::unique_ptr<Game> make_bundled_game(const Scene& scene);

struct BundledScene {
  std::string name;  ///< What `record` takes in place of a file, such as `arena`.
  std::string title;
  std::string description;  ///< One line on what to look for.
  bool demo = false;        ///< An arena match for the start screen, as a rule with a fault switched on.
  bool own = false;         ///< A game that the user has linked in.
  double seconds = 60;      ///< How long the window lets it run by itself.
  std::optional<GlitchKind> glitch;  ///< The one that it is there to show.
  std::string cured_twin;  ///< With a glitch: the name of a scene that is nearly the same, and behaves.
};

std::vector<BundledScene> bundled_scenes();
/// Empty if there is none of that name.
std::optional<Scene> bundled_scene(std::string_view name);

}  // namespace tickscope
