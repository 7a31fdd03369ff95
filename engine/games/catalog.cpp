#include "engine/games/catalog.h"

#include <fmt/core.h>

#include "tickscope/model/error.h"

namespace tickscope {
namespace {

std::unique_ptr<Game> make_game(const std::vector<OwnGame>& own, const Scene& scene) {
  std::string versions;
  for (const OwnGame& game : own) {
    if (game.scene.game.name != scene.game.name) continue;
    if (game.scene.game.version == scene.game.version) return game.make(scene);
    versions += fmt::format("{}{}", versions.empty() ? "" : ", ", game.scene.game.version);
  }
  if (versions.empty()) return make_bundled_game(scene);
  throw InputError(fmt::format("game: this is version {} of \"{}\", and this build has only version {}",
                               scene.game.version, scene.game.name, versions));
}

}  // namespace

Catalog::Catalog(std::vector<OwnGame> own) : own_(std::move(own)) {
  std::ranges::stable_sort(own_, std::greater{}, [](const OwnGame& game) { return game.scene.game.version; });
  const std::vector<BundledScene> bundled = bundled_scenes();
  for (const OwnGame& game : own_) {
    const GameSetup& setup = game.scene.game;
    const auto is_twin = [&](const OwnGame& other) {
      return other.scene.game.name == setup.name && other.scene.game.version == setup.version;
    };
    if (std::ranges::count(bundled, setup.name, &BundledScene::name) > 0 ||
        std::ranges::count_if(own_, is_twin) > 1) {
      throw InputError(fmt::format(
          "there is already a game or scene \"{}\"; give yours its own `scene.game.name`", setup.name));
    }
    if (std::ranges::count(scenes_, setup.name, &BundledScene::name) > 0) continue;
    scenes_.push_back({.name = setup.name,
                       .title = game.scene.name.empty() ? setup.name : game.scene.name,
                       .description = game.description,
                       .own = true});
  }
  scenes_.insert(scenes_.end(), bundled.begin(), bundled.end());
  factory_ = [games = std::make_shared<const std::vector<OwnGame>>(own_)](const Scene& scene) {
    return make_game(*games, scene);
  };
}

std::optional<Scene> Catalog::scene(std::string_view name) const {
  for (const OwnGame& game : own_) {
    if (game.scene.game.name == name) return game.scene;
  }
  return bundled_scene(name);
}

}  // namespace tickscope
