// The games and scenes that come with Tickscope.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "tickscope/game/game.h"

namespace tickscope {

/// A GameFactory for `sandbox`, `arena` and `duel`.
std::unique_ptr<Game> make_bundled_game(const Scene& scene);

/// What a player would say of a demo's fault. The start screen groups the demos by it.
enum class Complaint : std::uint8_t { none, hit, pulled_back, desynced, stutter, physics };

struct BundledScene {
  std::string name;  ///< What `record` takes in place of a file, such as `arena`.
  std::string title;
  std::string description;                ///< One line on what to look for.
  Complaint complaint = Complaint::none;  ///< With none, it is not among the start screen's demos.
  bool own = false;                       ///< A game that the user has linked in.
  double seconds = 60;                    ///< How long the window lets it run by itself.
  std::optional<GlitchKind> glitch;       ///< The one that it is there to show.
  std::string cured_twin;  ///< With a glitch: the name of a scene that is nearly the same, and behaves.
  /// Of the correction, desync or stutter that it is there to show, as JSON names it. Empty for a clean demo.
  std::string cause;

  /// Whether what it shows can be found only in a log from each peer.
  bool is_match() const {
    return complaint == Complaint::pulled_back || complaint == Complaint::desynced ||
           complaint == Complaint::stutter;
  }
};

std::vector<BundledScene> bundled_scenes();
/// Empty if there is none of that name.
std::optional<Scene> bundled_scene(std::string_view name);

}  // namespace tickscope
