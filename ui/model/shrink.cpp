#include "ui/model/shrink.h"

#include <fmt/core.h>

#include "engine/sim/minimize.h"

namespace tickscope::ui {

void shrink(Session& session, const Glitch& glitch, double budget_seconds) {
  Services& services = session.services();
  const Workspace& workspace = *session.workspace();
  services.attempt([&] {
    const std::filesystem::path path =
        services.unsaved.create(fmt::format("{} shrunk", name_of(glitch.kind))).path;
    std::filesystem::remove(path);
    const StartAt start{.finding = WantedFinding::first_glitch(glitch.kind),
                        .thresholds = workspace.current().glitches.thresholds()};
    session.run_in_background(
        "Shrinking",
        [&session, glitch, budget_seconds, path, start, recording = workspace.current().recording(),
         bodies = workspace.shown.frame().states.size(),
         make_game = services.make_game](Progress& progress) -> Job::Finish {
          const auto result =
              minimize(recording, glitch, start.thresholds, make_game, budget_seconds, path, progress);
          const std::string report =
              fmt::format("Shrunk from {} bodies and {} ticks to {} bodies, {} actions and {} ticks{}.",
                          bodies, recording.ticks().last, result.bodies, result.actions, result.ticks,
                          result.out_of_time ? ", when the time ran out" : "");
          return [&session, path, start, report] {
            session.open(path, start);
            session.services().say(Message::Level::info, report);
          };
        });
  });
}

}  // namespace tickscope::ui
