// The Playback menu's commands.

#include <fmt/core.h>

#include "engine/analysis/shots/findings.h"
#include "ui/model/findings/navigation.h"
#include "ui/panels/findings/correction_panels.h"
#include "ui/panels/findings/shot_panels.h"
#include "ui/panels/menus/menus.h"

namespace tickscope::ui {
namespace {

auto stepper(int ticks) {
  return [ticks](C c) { c.workspace().playback.step(ticks); };
}

UserCommand shot_moment(std::string id, std::string label, std::string key, ShotMoment moment) {
  return {std::move(id),
          "Playback",
          std::move(label),
          {std::move(key)},
          [moment](C c) { c.workspace().playback.seek(selected_shot(c)->place_of(moment)); },
          has_selected_shot};
}

UserCommand input_step(std::string id, std::string label, std::string key, int direction) {
  return {std::move(id),
          "Playback",
          std::move(label),
          {std::move(key)},
          [direction](C c) {
            go_to_input(c, static_cast<std::ptrdiff_t>(selected_correction(c)->index()) + direction);
          },
          [](C c) { return selected_correction(c) != nullptr; }};
}

auto next_event(int direction) {
  return [direction](C c) {
    Workspace& workspace = c.workspace();
    go_to_next_event(workspace.current(), workspace.filters, workspace.playback, workspace.selection,
                     direction);
  };
}

auto next_dispute(int direction) {
  return [direction](C c) {
    Workspace& workspace = c.workspace();
    // A list of one result, such as the shots that agreed, need have no disputes.
    FindingFilter filter = workspace.filters.of(shot_kind);
    if (filter.outcome.empty() && filter.remark.empty()) filter.least = Severity::fault;
    if (go_to_next_finding(workspace.current().shots, filter, workspace.playhead.tick(), workspace.selection,
                           direction))
      return;
    c.session.services().say(
        Message::Level::info,
        fmt::format("No {} shot {}.", direction > 0 ? "later" : "earlier",
                    workspace.filters.narrows(shot_kind) ? "passes the list's filter" : "is disputed"));
  };
}

}  // namespace

std::vector<UserCommand> playback_menu() {
  return {
      {"play",
       "Playback",
       "Play or pause",
       {"Space"},
       [](C c) { c.workspace().playback.toggle_play(0); },
       has_document},
      {"reverse",
       "Playback",
       "Play backward",
       {"Shift+Space"},
       [](C c) { c.workspace().playback.toggle_play(-1); },
       has_document},
      separator("Playback"),
      {"back", "Playback", "Step back a tick", {",", "Left"}, stepper(-1), has_document},
      {"forward", "Playback", "Step forward a tick", {".", "Right"}, stepper(1), has_document},
      {"back ten", "Playback", "Step back ten ticks", {"Shift+,", "Shift+Left"}, stepper(-10), has_document},
      {"forward ten",
       "Playback",
       "Step forward ten ticks",
       {"Shift+.", "Shift+Right"},
       stepper(10),
       has_document},
      separator("Playback"),
      {"go to tick", "Playback", "Go to a tick", {"Ctrl+G"}, issuing(command::TypeTick{}), has_document},
      {"first",
       "Playback",
       "Go to the start",
       {"Home"},
       [](C c) { c.workspace().playback.seek(c.workspace().document.ticks().first); },
       has_document},
      {"last",
       "Playback",
       "Go to the end",
       {"End"},
       [](C c) { c.workspace().playback.go_to_end(); },
       has_document},
      {"previous event", "Playback", "Previous event", {"["}, next_event(-1), has_document},
      {"next event", "Playback", "Next event", {"]"}, next_event(1), has_document},
      {"previous dispute", "Playback", "Previous disputed shot", {"Shift+N"}, next_dispute(-1), has_shots},
      {"next dispute", "Playback", "Next disputed shot", {"N"}, next_dispute(1), has_shots},
      separator("Playback"),
      shot_moment("shooter saw", "Go to what the shooter saw", "1", ShotMoment::shooter_saw),
      shot_moment("server tested", "Go to what the server tested", "2", ShotMoment::server_tested),
      shot_moment("arrival", "Go to the shot's arrival", "3", ShotMoment::arrival),
      input_step("previous input", "Previous input of the correction", "PageUp", -1),
      input_step("next input", "Next input of the correction", "PageDown", 1),
      separator("Playback"),
      {"slower",
       "Playback",
       "Slower",
       {"-"},
       [](C c) { c.workspace().playhead.shift_speed(-1); },
       has_document},
      {"faster",
       "Playback",
       "Faster",
       {"="},
       [](C c) { c.workspace().playhead.shift_speed(1); },
       has_document},
      {"loop",
       "Playback",
       "Loop",
       {"L"},
       [](C c) { c.workspace().playhead.loop = !c.workspace().playhead.loop; },
       has_document,
       [](C c) { return c.has_document() && c.workspace().playhead.loop; }},
  };
}

}  // namespace tickscope::ui
