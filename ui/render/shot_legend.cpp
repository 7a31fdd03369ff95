// What each line and mark of a shot's picture means.
#include <fmt/core.h>

#include "ui/render/shot_painter.h"
#include "ui/render/shot_pens.h"

namespace tickscope::ui {
namespace {

std::string playhead_text(PlayheadOffset playhead) {
  if (playhead.ticks == 0) return "Playhead, at arrival";
  const double ticks = std::round(std::abs(playhead.ticks) * 10) / 10;
  return fmt::format("Playhead, {:.0f} ms ({} tick{}) {} arrival", std::abs(playhead.ms), ticks,
                     ticks == 1 ? "" : "s", playhead.ticks < 0 ? "before" : "after");
}

void add_disputed_pellets(std::vector<LegendEntry>& entries, const ShotFocus& focus, Outcome outcome) {
  const auto count =
      std::ranges::count(focus.fan, outcome, [](const Pellet& pellet) { return pellet.verdict.outcome; });
  if (count > 0)
    entries.push_back({fmt::format("{} of {} pellets {}", count, focus.fan.size(), name_of(outcome)),
                       dispute_pen(outcome), true});
}

}  // namespace

std::vector<LegendEntry> shot_legend(const ShotFocus& focus, const ShotLayers& layers,
                                     std::optional<PlayheadOffset> playhead) {
  const auto ago = [&](double time_ms) {
    return fmt::format("{:.0f} ms {}", focus.verdict.now_ms - time_ms, playhead ? "before arrival" : "ago");
  };
  std::vector<LegendEntry> entries;
  // A projectile's worlds are of the moment at which it passed the target, and not of its launch.
  const auto when = [&](Side side, double time_ms) {
    const FlightView* flight = flight_of(focus.views, side);
    return flight != nullptr && flight->place ? "at its closest" : ago(time_ms);
  };
  if (layers.client) {
    const FlightView* flight = flight_of(focus.views, Side::client);
    entries.push_back({"Shooter saw, " + when(Side::client, focus.verdict.client_ms) +
                           (flight != nullptr && flight->inferred ? " (path inferred)" : ""),
                       client_pen()});
  }
  if (layers.server) {
    entries.push_back({!focus.verdict.tested ? "The server tested nothing"
                       : focus.trial_ms      ? "Trying " + ago(*focus.trial_ms)
                                             : "Server tested, " + when(Side::server, focus.server_ms()),
                       server_pen()});
    if (focus.views.server_flight) entries.push_back({"The server's steps", step_pen(), true});
    if (focus.step_over()) entries.push_back({"The step over the target", step_over_pen()});
  }
  if (layers.server && layers.history && focus.has_history()) {
    entries.push_back({fmt::format("Ticks {} and {}, blended {:.0f}%", focus.views.from.tick,
                                   focus.views.to.tick, 100 * focus.views.share),
                       history_pen()});
  }
  if (layers.client) add_disputed_pellets(entries, focus, Outcome::denied);
  if (layers.server) add_disputed_pellets(entries, focus, Outcome::gifted);
  if (!layers.present) return entries;
  if (playhead && playhead->ticks != 0) entries.push_back({"At arrival", arrival_pen()});
  entries.push_back({playhead                       ? playhead_text(*playhead)
                     : focus.shot.attack.projectile ? "At launch"
                                                    : "Now",
                     present_pen()});
  return entries;
}

}  // namespace tickscope::ui
