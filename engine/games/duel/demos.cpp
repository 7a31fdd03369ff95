#include "engine/games/duel/demos.h"

#include "engine/games/duel/fault.h"
#include "engine/games/duel/table.h"

namespace tickscope::duel {
namespace {

struct Demo {
  Fault fault;
  const char* title;
  const char* description;

  std::string name() const { return fault == Fault::none ? "duel" : std::string("desync-") + name_of(fault); }
};

constexpr std::array all_demos{
    Demo{Fault::seed_not_shared, "Seed not shared",
         "Blue makes up its own seed, so the serves and the pickups differ."},
    Demo{Fault::input_not_rounded, "Input rounded only on the wire",
         "Each peer sends its stick in hundredths, but moves its own paddle by the exact value."},
    Demo{Fault::meter_not_saved, "Meter left out of the save",
         "A rollback restores everything but the boost meters."},
    Demo{Fault::sparks_draw_random, "Sparks use the game's generator",
         "Only Blue has effects on, and they draw from a generator that no log shows."},
    Demo{Fault::pickups_reversed, "Pickups in another order",
         "Both peers choose the same two places, and hand them out the other way round."},
    Demo{Fault::meter_in_floats, "Float against double",
         "Blue holds the boost meter in a float, and Red in a double."},
    Demo{Fault::faster_serve, "Two builds, two constants",
         "Blue runs another build, which serves 10% faster."},
    Demo{Fault::none, "Air hockey, no mistake",
         "Two peers guess each other's inputs and roll back often, yet always agree in the end."}};

}  // namespace

std::vector<BundledScene> demos() {
  std::vector<BundledScene> scenes;
  for (const Demo& demo : all_demos) {
    std::string cause = demo.fault == Fault::none ? "" : name_of(demo.fault);
    std::ranges::replace(cause, '-', '_');
    scenes.push_back({.name = demo.name(),
                      .title = demo.title,
                      .description = demo.description,
                      .complaint = Complaint::desynced,
                      .seconds = 20,
                      .cause = std::move(cause)});
  }
  return scenes;
}

std::optional<Scene> demo_scene(std::string_view name) {
  const auto demo = std::ranges::find(all_demos, name, &Demo::name);
  if (demo == all_demos.end()) return std::nullopt;
  Scene scene = table_scene();
  scene.name = name;
  if (demo->fault != Fault::none) scene.game.options.set("fault", std::string(name_of(demo->fault)));
  return scene;
}

}  // namespace tickscope::duel
