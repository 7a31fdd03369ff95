// The table of everything that the user can ask for.
#include "ui/panels/commands.h"

namespace tickscope::ui {
namespace {

using C = const Context&;

bool has_document(C c) { return c.session.document() != nullptr; }
bool is_live(C c) { return c.session.live() != nullptr; }
bool can_branch(C c) { return has_document(c) && c.session.document()->branch_obstacle().empty(); }
bool has_shots(C c) { return has_document(c) && !c.session.take().notes().shots.empty(); }
bool has_focus(C c) { return c.session.focus() != nullptr; }

bool can_move_selected(C c) {
  const auto body = c.session.selected_body();
  return c.session.at_tip() && c.session.players().empty() && body &&
         c.session.frame().def_of(*body) != nullptr;
}

auto ask_file(FilePurpose purpose) {
  return [purpose](C c) { c.view.file_dialog = purpose; };
}
auto stepper(int ticks) {
  return [ticks](C c) { c.session.step(ticks); };
}

template <class Flag>
UserCommand toggle(std::string id, std::string menu, std::string label, std::vector<std::string> keys,
                   Flag flag) {
  return {std::move(id),
          std::move(menu),
          std::move(label),
          std::move(keys),
          [flag](C c) { flag(c) = !flag(c); },
          has_document,
          flag};
}

UserCommand separator(std::string menu) { return {.menu = std::move(menu)}; }

void save(C c) {
  if (const Take& take = c.session.take(); take.saved) {
    c.session.save(take.path());
  } else {
    c.view.file_dialog = FilePurpose::save;
  }
}

UserCommand shot_moment(std::string id, std::string label, std::string key, ShotMoment moment) {
  return {std::move(id),
          "Playback",
          std::move(label),
          {std::move(key)},
          [moment](C c) { c.session.go_to(moment); },
          has_focus};
}

void escape(C c) {
  if (std::exchange(c.view.measuring, false)) return;
  if (c.session.running_live()) {
    c.session.toggle_play(1);
  } else {
    c.session.select_body(std::nullopt);
    c.session.playhead.range.reset();
  }
}

void mark(C c) {
  c.view.name_mark = !c.session.running_live();
  c.view.right_tab = Tab::marks;
  c.session.add_mark();
}

auto range_end(bool start) {
  return [start](C c) {
    Playhead& playhead = c.session.playhead;
    const TickRange range = playhead.range.value_or(c.session.ticks());
    const Tick now = playhead.tick();
    playhead.range =
        start ? TickRange{now, std::max(now, range.last)} : TickRange{std::min(now, range.first), now};
  };
}

void range_around(C c) {
  const Recording& recording = c.session.take().recording();
  const double from_ms = std::min(recording.time_ms(c.session.playhead.tick()) - 5000,
                                  recording.time_ms(recording.ticks().last) - 10'000);
  const Tick first = recording.tick_at(from_ms);
  c.session.playhead.range = {first, recording.tick_at(recording.time_ms(first) + 10'000)};
}

void next_dispute(C c, int direction) {
  const std::vector<Verdict>& verdicts = c.session.take().judged().verdicts;
  const Tick now = c.session.playhead.tick();
  const auto count = static_cast<std::ptrdiff_t>(verdicts.size());
  std::ptrdiff_t i = direction > 0
                         ? std::ranges::upper_bound(verdicts, now, {}, &Verdict::tick) - verdicts.begin()
                         : std::ranges::lower_bound(verdicts, now, {}, &Verdict::tick) - verdicts.begin() - 1;
  if (c.session.within_shot())
    i = std::ranges::find(verdicts, c.session.focus()->shot.id, &Verdict::id) - verdicts.begin() + direction;
  while (i >= 0 && i < count && !verdicts[i].disputed()) i += direction;
  if (i >= 0 && i < count) {
    c.session.select_shot(i);
  } else {
    c.session.services().say(Message::Level::info,
                             direction > 0 ? "No later shot is disputed." : "No earlier shot is disputed.");
  }
}

std::vector<UserCommand> file_commands() {
  return {
      {"open", "File", "Open...", {"Ctrl+O"}, ask_file(FilePurpose::open)},
      {"follow", "File", "Follow a growing file...", {}, ask_file(FilePurpose::follow)},
      {"follow again",
       "File",
       "Follow this file",
       {},
       [](C c) { c.session.follow(c.session.document()->origin()); },
       [](C c) {
         return has_document(c) && !c.session.following() && !c.session.document()->origin().empty();
       }},
      {"stop following",
       "File",
       "Stop following",
       {},
       [](C c) { c.session.stop_following(); },
       [](C c) { return c.session.following(); }},
      {"compare", "File", "Compare with...", {}, ask_file(FilePurpose::compare), has_document},
      separator("File"),
      {"save", "File", "Save", {"Ctrl+S"}, save, has_document},
      {"save as", "File", "Save as...", {"Ctrl+Shift+S"}, ask_file(FilePurpose::save), has_document},
      separator("File"),
      {"report", "File", "Export a shot report...", {}, ask_file(FilePurpose::report), has_shots},
      {"clip",
       "File",
       "Export the range as a clip...",
       {"Ctrl+E"},
       ask_file(FilePurpose::clip),
       has_document},
      {"animation",
       "File",
       "Export the range as a GIF or video...",
       {},
       ask_file(FilePurpose::animation),
       has_document},
      {"csv",
       "File",
       "Export the plots as CSV...",
       {},
       ask_file(FilePurpose::csv),
       [](C c) { return !c.session.plots.series().empty(); }},
      {"cpp",
       "File",
       "Export the replay as C++...",
       {},
       ask_file(FilePurpose::cpp),
       [](C c) { return can_branch(c) && c.session.header().scene->game.name == "sandbox"; }},
      separator("File"),
      {"arena", "File", "Play the arena", {}, [](C c) { play_bundled(c, "arena"); }},
      {"sandbox", "File", "Play in the sandbox", {}, [](C c) { play_bundled(c, "sandbox"); }},
      separator("File"),
      {"close", "File", "Close", {"Ctrl+W"}, [](C c) { c.session.close(); }, has_document},
      {"quit", "File", "Quit", {"Ctrl+Q"}, [](C c) { c.view.quit = true; }},

  };
}

std::vector<UserCommand> edit_commands() {
  return {
      {"record",
       "Edit",
       "Stop recording, or take over here",
       {"Ctrl+R"},
       [](C c) { is_live(c) ? c.session.stop_recording() : c.session.take_over(); },
       [](C c) { return is_live(c) || can_branch(c); }},
      {"undo",
       "Edit",
       "Undo",
       {"Ctrl+Z"},
       [](C c) { c.session.undo(); },
       [](C c) { return has_document(c) && c.session.document()->can_undo(); }},
      {"redo",
       "Edit",
       "Redo",
       {"Ctrl+Shift+Z"},
       [](C c) { c.session.redo(); },
       [](C c) { return has_document(c) && c.session.document()->can_redo(); }},
      separator("Edit"),
      {"jump",
       "Edit",
       "Make the selected body jump",
       {"J", "Up"},
       [](C c) { c.session.act(Action{"jump"}.with("body", *c.session.selected_body())); },
       can_move_selected},
      {"delete",
       "Edit",
       "Delete the selected body",
       {"Delete"},
       [](C c) { c.session.act(Action{"delete"}.with("body", *c.session.selected_body())); },
       can_move_selected},
      separator("Edit"),
      {"mark", "Edit", "Mark this tick", {"M"}, mark, has_document},
      {"range start", "Edit", "Start the range here", {"I"}, range_end(true), has_document},
      {"range end", "Edit", "End the range here", {"O"}, range_end(false), has_document},
      {"range around", "Edit", "Select ten seconds around here", {"X"}, range_around, has_document},
      {"escape", "Edit", "Pause live play, or select nothing", {"Escape"}, escape, has_document},

  };
}

std::vector<UserCommand> view_commands() {
  std::vector<UserCommand> commands{{"frame",
                                     "View",
                                     "Frame the selection",
                                     {"F"},
                                     [](C c) { c.view.framing = Framing::selection; },
                                     has_document},
                                    {"frame all",
                                     "View",
                                     "Frame everything",
                                     {"Shift+F"},
                                     [](C c) { c.view.framing = Framing::everything; },
                                     has_document},
                                    toggle("follow body", "View", "Follow the selected body", {"Ctrl+F"},
                                           [](C c) -> bool& { return c.view.follow_body; }),
                                    toggle("measure", "View", "Measure with the ruler", {"R"},
                                           [](C c) -> bool& { return c.view.measuring; }),
                                    separator("View"),
                                    {"impact",
                                     "View",
                                     "Zoom to the shot's impact",
                                     {"Z"},
                                     [](C c) { c.view.framing = Framing::impact; },
                                     has_focus},
                                    toggle("side by side", "View", "A shot's views side by side", {"B"},
                                           [](C c) -> bool& { return c.view.side_by_side; }),
                                    toggle("history", "View", "A shot's two history frames", {"H"},
                                           [](C c) -> bool& { return c.view.layers.history; }),
                                    separator("View")};
  for (const OverlayInfo& overlay : overlay_infos) {
    commands.push_back(toggle(std::string("show ") + overlay.label, "View", overlay.label, {},
                              [flag = overlay.flag](C c) -> bool& { return c.view.overlays.*flag; }));
    if (overlay.key != nullptr) commands.back().keys = {overlay.key};
  }
  commands.push_back(separator("View"));
  commands.push_back(
      toggle("light", "View", "Light theme", {}, [](C c) -> bool& { return c.view.settings.light; }));
  commands.back().enabled = nullptr;
  commands.push_back(
      {"reset layout", "View", "Reset the panels' sizes", {}, [](C c) {
         Settings& settings = c.view.settings;
         settings = {.light = settings.light, .overlays = settings.overlays, .recent = settings.recent};
       }});
  return commands;
}

std::vector<UserCommand> playback_commands() {
  return {

      {"play", "Playback", "Play or pause", {"Space"}, [](C c) { c.session.toggle_play(0); }, has_document},
      {"reverse",
       "Playback",
       "Play backward",
       {"Shift+Space"},
       [](C c) { c.session.toggle_play(-1); },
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
      {"go to tick",
       "Playback",
       "Go to a tick",
       {"Ctrl+G"},
       [](C c) { c.view.type_tick = true; },
       has_document},
      {"first",
       "Playback",
       "Go to the start",
       {"Home"},
       [](C c) { c.session.seek(c.session.ticks().first); },
       has_document},
      {"last", "Playback", "Go to the end", {"End"}, [](C c) { c.session.go_to_end(); }, has_document},
      {"previous event",
       "Playback",
       "Previous event",
       {"["},
       [](C c) { c.session.jump_to_event(-1); },
       has_document},
      {"next event", "Playback", "Next event", {"]"}, [](C c) { c.session.jump_to_event(1); }, has_document},
      {"previous dispute",
       "Playback",
       "Previous disputed shot",
       {"Shift+N"},
       [](C c) { next_dispute(c, -1); },
       has_shots},
      {"next dispute", "Playback", "Next disputed shot", {"N"}, [](C c) { next_dispute(c, 1); }, has_shots},
      separator("Playback"),
      shot_moment("shooter saw", "Go to what the shooter saw", "1", ShotMoment::shooter_saw),
      shot_moment("server tested", "Go to what the server tested", "2", ShotMoment::server_tested),
      shot_moment("arrival", "Go to the shot's arrival", "3", ShotMoment::arrival),
      separator("Playback"),
      {"slower", "Playback", "Slower", {"-"}, [](C c) { c.session.playhead.shift_speed(-1); }, has_document},
      {"faster", "Playback", "Faster", {"="}, [](C c) { c.session.playhead.shift_speed(1); }, has_document},
      toggle("loop", "Playback", "Loop", {"L"}, [](C c) -> bool& { return c.session.playhead.loop; }),

  };
}

std::vector<UserCommand> help_commands() {
  return {{"palette", "Help", "Find a command", {"Ctrl+P"}, [](C c) { c.view.palette = true; }},
          {"help", "Help", "Keys and mouse", {"F1"}, [](C c) { c.view.help = true; }}};
}

std::vector<UserCommand> make_table() {
  std::vector<UserCommand> table;
  for (const auto menu : {file_commands, edit_commands, view_commands, playback_commands, help_commands})
    std::ranges::move(menu(), std::back_inserter(table));
  return table;
}

}  // namespace

const std::vector<UserCommand>& user_commands() {
  static const std::vector<UserCommand> table = make_table();
  return table;
}

}  // namespace tickscope::ui
