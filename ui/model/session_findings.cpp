// The session's search for causes: watches, marks and glitches.
#include <fmt/core.h>

#include "engine/sim/minimize.h"
#include "ui/model/session.h"

namespace tickscope::ui {

void Session::announce(const Watch& watch, Firing firing) {
  seek(firing.tick);
  select_body(firing.body);
  services_.say(Message::Level::info, fmt::format("Tick {}: {}.", firing.tick, watch.text()));
}

void Session::check_watches(const Frame& before) {
  const Frame now = live()->server_frame();
  for (const Watch& watch : watches) {
    if (const auto body = firing_body(watch, before, now, header().units_per_meter))
      announce(watch, {now.tick, *body});
  }
}

void Session::find(const Watch& watch, int direction) {
  playhead.play(0);
  searching_.start("Searching",
                   [this, watch, direction, from = playhead.tick(),
                    recording = take().recording()](Progress& progress) -> Job::Finish {
                     return [this, watch, direction,
                             found = search(recording, watch, from, direction, 1, progress)] {
                       if (found.empty()) {
                         services_.say(Message::Level::info,
                                       fmt::format("There is no {} tick at which {}.",
                                                   direction > 0 ? "later" : "earlier", watch.text()));
                       } else {
                         announce(watch, found[0]);
                       }
                     };
                   });
}

void Session::add_mark() {
  const Mark mark{playhead.tick(), ""};
  // At the tip it goes straight into the file, where a crash cannot lose it, and comes back with the other
  // notes.
  while_writing([&] { document_->add_mark(mark, running_live()); });
}

void Session::select_glitch(const Glitch& glitch) {
  seek(glitch.tick);
  select_body(glitch.bodies.empty() ? std::nullopt : std::optional(glitch.bodies[0]));
  glitch_ = glitch;
  ++focus_generation_;
}

void Session::shrink(const Glitch& glitch, double budget_seconds) {
  attempt([&] {
    const std::filesystem::path path =
        services_.unsaved.create(fmt::format("{} shrunk", name_of(glitch.kind))).path;
    std::filesystem::remove(path);
    run_errand(
        "Shrinking",
        [this, glitch, budget_seconds, path, recording = take().recording(), thresholds = take().thresholds(),
         bodies = frame_.states.size(), make_game = services_.make_game](Progress& progress) -> Job::Finish {
          return
              [this, path, bodies, ticks = recording.ticks().last, kind = glitch.kind, thresholds,
               result = minimize(recording, glitch, thresholds, make_game, budget_seconds, path, progress)] {
                open(path, {.glitch = kind, .thresholds = thresholds});
                services_.say(
                    Message::Level::info,
                    fmt::format("Shrunk from {} bodies and {} ticks to {} bodies, {} actions and {} ticks{}.",
                                bodies, ticks, result.bodies, result.actions, result.ticks,
                                result.out_of_time ? ", when the time ran out" : ""));
              };
        });
  });
}

}  // namespace tickscope::ui
