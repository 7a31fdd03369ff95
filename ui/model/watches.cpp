#include "ui/model/watches.h"

#include <fmt/core.h>

namespace tickscope::ui {

void Watches::find(const Watch& watch, int direction) {
  playback_->pause();
  searching_.start("Searching",
                   [this, watch, direction, from = playback_->tick(),
                    recording = document_->current()->recording()](Progress& progress) -> Job::Finish {
                     return [this, watch, direction,
                             found = search(recording, watch, from, direction, 1, progress)] {
                       if (found.empty()) {
                         services_->say(Message::Level::info,
                                        fmt::format("There is no {} tick at which {}.",
                                                    direction > 0 ? "later" : "earlier", watch.text()));
                       } else {
                         announce(watch, found[0]);
                       }
                     };
                   });
}

void Watches::before_step(const LivePlay& play) {
  if (!all.empty()) before_ = play.server_frame();
}

void Watches::after_step(const LivePlay& play) {
  if (all.empty()) return;
  const Frame now = play.server_frame();
  for (const Watch& watch : all) {
    if (const auto body = firing_body(watch, before_, now, document_->current()->header().units_per_meter))
      announce(watch, {now.tick, *body});
  }
}

void Watches::announce(const Watch& watch, Firing firing) {
  playback_->seek(firing.tick);
  selection_->select_body(firing.body);
  services_->say(Message::Level::info, fmt::format("Tick {}: {}.", firing.tick, watch.text()));
}

}  // namespace tickscope::ui
