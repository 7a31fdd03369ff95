// The Edit menu's commands.
#include "ui/panels/menus/menus.h"

namespace tickscope::ui {
namespace {

bool is_live(C c) { return c.has_document() && c.workspace().document.live_play() != nullptr; }

bool can_move_selected(C c) {
  if (!c.has_document()) return false;
  const auto body = c.workspace().selection.body();
  return c.workspace().live.at_tip() && c.workspace().game.players.empty() && body &&
         c.workspace().shown.frame().def_of(*body) != nullptr;
}

bool can_delete(C c) {
  if (has_draft(c)) return !c.draft()->bodies.empty() || c.draft()->joint;
  return has_document(c) && c.workspace().live.at_tip() && c.workspace().game.players.empty() &&
         std::ranges::any_of(c.workspace().selection.bodies(),
                             [&](BodyId id) { return c.workspace().shown.frame().def_of(id) != nullptr; });
}

void delete_selected(C c) {
  if (has_draft(c)) return c.draft()->remove_selected();
  for (const BodyId id : c.workspace().selection.bodies()) {
    if (c.workspace().shown.frame().def_of(id) != nullptr)
      c.workspace().editor.act(Action{"delete"}.with("body", id));
  }
}

void escape(C c) {
  if (std::exchange(c.view.modes.measuring, false)) return;
  if (c.workspace().passes.viewed() != nullptr && c.workspace().passes.stop_viewing()) return;
  if (c.workspace().live.running()) {
    c.workspace().playback.toggle_play(1);
  } else if (c.workspace().selection.empty() && c.view.modes.world_only) {
    c.view.modes.world_only = false;
  } else {
    c.workspace().selection.select_body(std::nullopt);
    c.workspace().playhead.range.reset();
  }
}

void mark_here(C c) {
  if (!c.workspace().live.running()) c.issue(command::NameMark{});
  c.issue(command::ShowTab{Tab::marks});
  c.workspace().marks.add(c.workspace().playhead.tick());
}

auto range_end(bool start) {
  return [start](C c) {
    Playhead& playhead = c.workspace().playhead;
    const TickRange range = playhead.range.value_or(c.workspace().document.ticks());
    const Tick now = playhead.tick();
    playhead.range =
        start ? TickRange{now, std::max(now, range.last)} : TickRange{std::min(now, range.first), now};
  };
}

void range_around(C c) {
  const Recording& recording = c.workspace().current().recording();
  const double from_ms = std::min(recording.time_ms(c.workspace().playhead.tick()) - 5000,
                                  recording.time_ms(recording.ticks().last) - 10'000);
  const Tick first = recording.tick_at(from_ms);
  c.workspace().playhead.range = {first, recording.tick_at(recording.time_ms(first) + 10'000)};
}

}  // namespace

std::vector<UserCommand> edit_menu() {
  return {
      {"record",
       "Edit",
       "Stop recording, or take over here",
       {"Ctrl+R"},
       [](C c) {
         is_live(c) ? c.workspace().live.stop()
                    : c.workspace().editor.take_over(c.workspace().selection.body());
       },
       [](C c) { return is_live(c) || can_branch(c); }},
      {.id = "undo",
       .menu = "Edit",
       .label = "Undo",
       .keys = {"Ctrl+Z"},
       .run = [](C c) { c.history()->undo(); },
       .enabled = [](C c) { return has_either(c) && c.history()->can_undo(); },
       .label_in = [](C c) { return "Undo " + (has_either(c) ? c.history()->next_undo() : ""); }},
      {.id = "redo",
       .menu = "Edit",
       .label = "Redo",
       .keys = {"Ctrl+Shift+Z"},
       .run = [](C c) { c.history()->redo(); },
       .enabled = [](C c) { return has_either(c) && c.history()->can_redo(); },
       .label_in = [](C c) { return "Redo " + (has_either(c) ? c.history()->next_redo() : ""); }},
      separator("Edit"),
      {"jump",
       "Edit",
       "Make the selected body jump",
       {"J", "Up"},
       [](C c) { c.workspace().editor.act(Action{"jump"}.with("body", *c.workspace().selection.body())); },
       can_move_selected},
      {"delete", "Edit", "Delete what is selected", {"Delete"}, delete_selected, can_delete},
      {"duplicate",
       "Edit",
       "Duplicate the selected bodies",
       {"Ctrl+D"},
       [](C c) { c.draft()->duplicate_selected(); },
       [](C c) { return has_draft(c) && !c.draft()->bodies.empty(); }},
      separator("Edit"),
      {"mark", "Edit", "Mark this tick", {"M"}, mark_here, has_loaded},
      {"range start", "Edit", "Start the range here", {"I"}, range_end(true), has_document},
      {"range end", "Edit", "End the range here", {"O"}, range_end(false), has_document},
      {"range around", "Edit", "Select ten seconds around here", {"X"}, range_around, has_document},
      {"escape", "Edit", "Pause live play, or select nothing", {"Escape"}, escape, has_document},
  };
}

}  // namespace tickscope::ui
