#include "ui/model/shrink.h"

#include <fmt/core.h>

#include "engine/analysis/glitches/findings.h"
#include "engine/sim/minimize.h"

namespace tickscope::ui {

void shrink(Session& session, const Glitch& glitch, double budget_seconds) {
  Services& services = session.services();
  const Workspace& workspace = *session.workspace();
  services.attempt([&] {
    const std::string name = fmt::format("{}, shrunk", glitch_kind.label_of(name_of(glitch.kind)));
    const std::filesystem::path path = services.unsaved.create(name).path;
    std::filesystem::remove(path);
    const StartAt start{.finding = WantedFinding::first_glitch(glitch.kind),
                        .thresholds = workspace.current().glitches.thresholds()};
    session.run_in_background(
        "Shrinking",
        [&session, glitch, budget_seconds, path, start, name, unsaved = services.unsaved,
         source = std::weak_ptr(workspace.document.current()), recording = workspace.current().recording(),
         bodies = workspace.shown.frame().states.size(),
         make_game = services.make_game](Progress& progress) -> Job::Finish {
          const auto result =
              minimize(recording, glitch, start.thresholds, make_game, budget_seconds, path, progress);
          const std::string report =
              fmt::format("Shrunk from {} bodies and {} ticks to {} bodies, {} actions and {} ticks{}.",
                          bodies, recording.ticks().last, result.bodies, result.actions, result.ticks,
                          result.out_of_time ? ", when the time ran out" : "");
          Warnings warnings;
          LoadedFile file = LoadedFile::read(path, File::open(path), unsaved, warnings, progress);
          file.name = name;
          return [&session, source, file, start, report] {
            Workspace* open = session.workspace();
            const bool still_open = open != nullptr && open->document.lists(source.lock());
            if (still_open) {
              open->branches.add(std::make_shared<OpenRecording>(file, session.services().make_game));
              open->go_to(start);
            }
            session.services().say(Message::Level::info,
                                   report + (still_open ? " The original is under Branches."
                                                        : " It is among the unsaved recordings."));
          };
        });
  });
}

}  // namespace tickscope::ui
