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
  if (layers.client) entries.push_back({"Shooter saw, " + ago(focus.verdict.client_ms), client_pen()});
  if (layers.server && !focus.verdict.tested) {
    entries.push_back({"The server tested nothing", server_pen()});
  } else if (layers.server) {
    const char* what = focus.trial_ms                 ? "Trying "
                       : focus.shot.attack.projectile ? "Server launched, "
                                                      : "Server tested, ";
    entries.push_back({what + ago(focus.server_ms()), server_pen()});
  }
  if (layers.server && layers.history) {
    entries.push_back({fmt::format("Ticks {} and {}, blended {:.0f}%", focus.views.from.tick,
                                   focus.views.to.tick, 100 * focus.views.share),
                       history_pen()});
  }
  if (layers.client) add_disputed_pellets(entries, focus, Outcome::denied);
  if (layers.server) add_disputed_pellets(entries, focus, Outcome::gifted);
  if (!layers.present) return entries;
  if (playhead && playhead->ticks != 0) entries.push_back({"At arrival", arrival_pen()});
  entries.push_back({playhead ? playhead_text(*playhead) : "Now", present_pen()});
  return entries;
}

}  // namespace tickscope::ui
