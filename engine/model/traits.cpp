#include "engine/model/traits.h"

namespace tickscope {
namespace {

struct Engine {
  std::string_view name;  ///< Anywhere in `recorded_with`.
  Traits traits;
};

/// The last that fits counts.
constexpr std::array engines{
    Engine{"Box2D", {.solver = Solver::box2d}},
    Engine{"planck", {.solver = Solver::planck}},
    Engine{"Matter.js",
           {.solver = Solver::matter, .speed_limit = SpeedLimit::none, .static_bodies_have_density = false}},
    Engine{"Rapier", {.solver = Solver::rapier, .speed_limit = SpeedLimit::per_second}},
    Engine{"Box2D 3", {.solver = Solver::box2d3, .speed_limit = SpeedLimit::per_second}},
    Engine{"Phaser Arcade", {.solver = Solver::arcade, .speed_limit = SpeedLimit::none}}};

/// A game's own logger may name its engine too, so these are whole names.
bool is_bundled_recorder(std::string_view name) {
  return name == "Matter.js" || name == "planck" || name == "Rapier" || name == "Box2D 3" ||
         name == "Box2D 2.4" || name == "the C++ recorder" || name.starts_with("Tickscope ");
}

}  // namespace

Traits traits_of(const Header& header) {
  Traits traits;
  for (const Engine& engine : engines) {
    if (header.recorded_with.find(engine.name) != std::string::npos) traits = engine.traits;
  }
  if (header.scene) traits.solver = Solver::box2d;
  traits.marks_sensors = header.scene || !header.recorded_with.empty();
  traits.only_physics = header.scene && header.scene->game.name == "sandbox";
  traits.logs_materials = header.scene || is_bundled_recorder(header.recorded_with);
  traits.logs_impulses = traits.logs_materials && header.recorded_with != "Matter.js";
  traits.simulates_attacks =
      header.scene && header.scene->game.name == "arena" && header.scene->game.version >= 2;
  return traits;
}

}  // namespace tickscope
