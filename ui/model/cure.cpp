#include "ui/model/cure.h"

#include <fmt/core.h>

#include "engine/platform/text.h"
#include "ui/model/side_replay.h"

namespace tickscope::ui {

void search_for_cures(Session& session, const Glitch& glitch, double budget_seconds) {
  const Workspace& workspace = *session.workspace();
  session.run_in_background(
      "Trying remedies",
      [&session, glitch, budget_seconds, source = std::weak_ptr(workspace.document.current()),
       recording = workspace.current().recording(), thresholds = workspace.current().glitches.thresholds(),
       make_game = session.services().make_game](Progress& progress) -> Job::Finish {
        const auto report = std::make_shared<const CureReport>(
            find_cures(recording, glitch, thresholds, make_game, budget_seconds, progress));
        return [&session, glitch, source, report] {
          if (const RecordingRef open = source.lock()) open->glitches.keep_cures(glitch, report);
          const Treatment* best = report->best();
          session.services().say(best != nullptr ? Message::Level::info : Message::Level::warning,
                                 best != nullptr
                                     ? fmt::format("{}: {}.", best->label, report->outcome_of(*best))
                                     : report->summary());
        };
      });
}

void open_cure(Session& session, const Glitch& glitch, const Treatment& cure) {
  const OpenRecording& current = session.workspace()->current();
  const std::int64_t steps_a_tick = std::llround(cure.plan->scene.tick_hz / current.header().tick_hz);
  add_side_replay(
      session, "Simulating the cure", "With " + ascii_lower(std::string(cure.label)),
      {.tick = Tick{raw(glitch.tick) * steps_a_tick}, .thresholds = current.glitches.thresholds()},
      [cure, make_game = session.services().make_game](const std::filesystem::path& path,
                                                       Progress& progress) {
        PlannedFile(path).write(*cure.plan, make_game, progress);
        return fmt::format("This branch changes {}.", cure.change());
      });
}

}  // namespace tickscope::ui
