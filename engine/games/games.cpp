#include "engine/games/games.h"

#include <fmt/core.h>

#include "engine/format/scene/scene_file.h"
#include "engine/games/arena/arena.h"
#include "engine/games/arena/demos.h"
#include "engine/games/duel/demos.h"
#include "engine/games/duel/duel.h"
#include "engine/games/glitch_scenes.h"
#include "engine/games/sandbox.h"
#include "engine/games/tumbler.h"

namespace tickscope {

namespace embedded {
std::string_view arena_scene();
std::string_view joints_scene();
std::string_view sandbox_scene();
}  // namespace embedded

namespace {

Scene parsed(std::string_view text) {
  Warnings none;
  return parse_scene(text, none);
}

}  // namespace

std::unique_ptr<Game> make_bundled_game(const Scene& scene) {
  const GameSetup& game = scene.game;
  if (game.name != "sandbox" && game.name != "arena" && game.name != "duel")
    throw InputError(
        fmt::format("game: there is no game \"{}\"; the choices are sandbox, arena, duel", game.name));
  const int newest = game.name == "arena" ? arena::newest_version : 1;
  if (game.version < 1 || game.version > newest) {
    throw InputError(fmt::format("game: this is version {} of \"{}\", and this build has only {}",
                                 game.version, game.name,
                                 newest == 1 ? "version 1" : fmt::format("versions 1 to {}", newest)));
  }
  if (game.name == "arena") return arena::make_game(scene);
  if (game.name == "duel") return duel::make_game(scene);
  return std::make_unique<Sandbox>();
}

std::vector<BundledScene> bundled_scenes() {
  std::vector<BundledScene> scenes{
      {"arena", "Arena", "Three against three, over links with delay, jitter and loss."},
      {"sandbox", "Playground", "A car, a bridge, a stack, a seesaw and a pendulum to drag and drive."},
      {"joints", "Joints", "Every type of joint, each named after its type."},
      {"tumbler", "Tumbler", "A hundred boxes in a turning drum, where any difference soon grows."}};
  std::ranges::move(arena::demos(), std::back_inserter(scenes));
  std::ranges::move(duel::demos(), std::back_inserter(scenes));
  std::ranges::move(glitch_scenes(), std::back_inserter(scenes));
  return scenes;
}

std::optional<Scene> bundled_scene(std::string_view name) {
  if (name == "arena") return parsed(embedded::arena_scene());
  if (name == "sandbox") return parsed(embedded::sandbox_scene());
  if (name == "joints") return parsed(embedded::joints_scene());
  if (name == "tumbler") return tumbler_scene(100);
  if (std::optional<Scene> scene = duel::demo_scene(name)) return scene;
  if (const std::string_view text = glitch_scene_text(name); !text.empty()) return parsed(text);
  if (std::ranges::count(arena::demos(), name, &BundledScene::name) == 0) return std::nullopt;
  return arena::demo_scene(parsed(embedded::arena_scene()), name);
}

}  // namespace tickscope
