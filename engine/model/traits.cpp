#include "engine/model/traits.h"

namespace tickscope {
namespace {

struct Engine {
  std::string_view name;  ///< Anywhere in `recorded_with`.
  Traits traits;
};

/// Those that differ from Box2D.
constexpr std::array engines{Engine{"Matter.js", {.has_bullets = false}}};

}  // namespace

Traits traits_of(const Header& header) {
  Traits traits;
  for (const Engine& engine : engines) {
    if (header.recorded_with.find(engine.name) != std::string::npos) traits = engine.traits;
  }
  traits.marks_sensors = header.scene || !header.recorded_with.empty();
  traits.only_physics = header.scene && header.scene->game.name == "sandbox";
  return traits;
}

}  // namespace tickscope
