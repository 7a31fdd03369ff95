#include "ui/model/watches.h"

#include <fmt/core.h>

namespace tickscope::ui {

void Watches::add(Watch watch) {
  if (watch.body) watch.typed_body = ids().text(*watch.body);
  if (watch.other) watch.typed_other = ids().text(*watch.other);
  all.push_back(std::move(watch));
}

std::string Watches::read_typed(Watch& watch) const {
  std::string problem;
  const auto read = [&](const std::string& typed) -> std::optional<BodyId> {
    if (typed.empty()) return std::nullopt;
    const std::optional<std::uint32_t> number = ids().find_typed(typed);
    if (!number) problem = fmt::format("There is no body {}.", typed);
    // Empty would mean any body, and this is the last number that a log would give out.
    return BodyId{number.value_or(UINT32_MAX)};
  };
  watch.body = read(watch.typed_body);
  if (watch.kind == Watch::Kind::touch) watch.other = read(watch.typed_other);
  if (problem.empty() && watch.kind == Watch::Kind::field && watch.field.name.empty())
    problem = "Type the name of a field.";
  return problem;
}

void Watches::find(const Watch& watch, int direction) {
  if (const OpenRecording& current = *document_->current(); current.loading())
    return services_->say(Message::Level::info, current.still_loading_text());
  playback_->pause();
  searching_.start("Searching",
                   [this, watch, direction, from = playback_->tick(),
                    recording = document_->current()->recording()](Progress& progress) -> Job::Finish {
                     return [this, watch, direction,
                             found = search(recording, watch, from, direction, 1, progress)] {
                       if (found.empty()) {
                         services_->say(Message::Level::info,
                                        fmt::format("There is no {} tick at which {}.",
                                                    direction > 0 ? "later" : "earlier", watch.text(ids())));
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
      announce(watch, {now.tick, body});
  }
}

void Watches::announce(const Watch& watch, const Firing& firing) {
  playback_->seek(firing.tick);
  if (firing.body) selection_->select_body(firing.body);
  std::string what = watch.text(ids());
  if (watch.kind == Watch::Kind::field) {
    constexpr std::size_t most_said_bytes = 200;
    Watch fired = watch;
    fired.body = firing.body;
    what = fired.text(ids());
    const std::string values =
        fmt::format(", from {} to {}", field_text(firing.previous), field_text(firing.value));
    if (values.size() <= most_said_bytes) what += values;
  }
  services_->say(Message::Level::info, fmt::format("Tick {}: {}.", firing.tick, what));
}

}  // namespace tickscope::ui
