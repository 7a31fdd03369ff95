#include "ui/model/shrink.h"

#include <fmt/core.h>

#include "engine/analysis/glitches/findings.h"
#include "engine/sim/minimize.h"
#include "ui/model/side_replay.h"

namespace tickscope::ui {

void shrink(Session& session, const Glitch& glitch, double budget_seconds) {
  const Workspace& workspace = *session.workspace();
  const GlitchThresholds thresholds = workspace.current().glitches.thresholds();
  add_side_replay(
      session, "Shrinking", fmt::format("{}, shrunk", glitch_kind.label_of(name_of(glitch.kind))),
      {.finding = WantedFinding::first_glitch(glitch.kind), .thresholds = thresholds},
      [glitch, thresholds, budget_seconds, recording = workspace.current().recording(),
       bodies = body_count(*workspace.shown.frame().layout),
       make_game = session.services().make_game](const std::filesystem::path& path, Progress& progress) {
        const auto result =
            minimize(recording, glitch, thresholds, make_game, budget_seconds, path, progress);
        return fmt::format("Shrunk from {} bodies and {} ticks to {} bodies, {} actions and {} ticks{}.",
                           bodies, recording.ticks().last, result.bodies, result.actions, result.ticks,
                           result.out_of_time ? ", when the time ran out" : "");
      });
}

}  // namespace tickscope::ui
