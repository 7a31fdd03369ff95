#include "ui/panels/transport.h"

#include <fmt/core.h>

#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void draw_tick_box(const Context& context, bool take_keyboard) {
  Workspace& workspace = context.workspace();
  ImGui::AlignTextToFramePadding();
  text("tick", colors().muted);
  ImGui::SameLine();
  ImGui::PushFont(context.fonts.mono);
  const std::string last =
      fmt::format("/ {}", workspace.current().frames.filling() ? workspace.current().frames.planned().last
                                                               : workspace.document.ticks().last);
  auto tick = static_cast<double>(raw(workspace.playhead.tick()));
  if (take_keyboard) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(std::max(ImGui::CalcTextSize(last.c_str()).x + em(0.4F), em(3.8F)));
  if (numbers_box("##tick", {&tick, 1})) workspace.playback.seek(Tick{std::llround(tick)});
  context.mark("tick box");
  if (ImGui::IsItemActive()) context.mark("typing a tick");
  ImGui::PopFont();
  tooltip("Type a tick and press Enter to go there");
  ImGui::PushFont(context.fonts.mono);
  ImGui::SameLine();
  text(last, colors().muted);
  ImGui::SameLine(0, em(1));
  text(clock_text(elapsed_ms(workspace.current().recording(), workspace.playhead.tick())));
  ImGui::PopFont();
}

void draw_viewed_player(const Context& context) {
  Workspace& workspace = context.workspace();
  const std::vector<BodyId>& players = workspace.game.players;
  if (players.empty()) return;
  LivePlay* live = workspace.document.live_play();
  const std::optional<BodyId> current = live != nullptr ? live->player() : workspace.screen.viewed_player();
  int chosen = current ? static_cast<int>(std::ranges::find(players, *current) - players.begin()) + 1 : 0;
  const auto label = [&](int i) -> std::string {
    if (i == 0 && live != nullptr) return "Bots play";
    if (i == 0) return workspace.game.rolls_back ? "The true game" : "The server's view";
    const std::vector<BodyDef>& bodies = workspace.header().scene->bodies;
    const auto def = std::ranges::find(bodies, players[i - 1], &BodyDef::id);
    const std::string name =
        def != bodies.end() ? workspace.names.of(def->id, def->name) : workspace.names.of(players[i - 1]);
    return live != nullptr ? "You play " + name : name + "'s screen";
  };
  ImGui::SameLine(0, em(1.5F));
  text(icons::eye, colors().muted);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(11));
  ImGui::BeginDisabled(workspace.current().frames.filling() || workspace.current().loading());
  const bool changed = choice("##viewed player", chosen, static_cast<int>(players.size()) + 1, label);
  ImGui::EndDisabled();
  context.mark("eyes");
  if (!changed) return;
  const auto player = chosen > 0 ? std::optional(players[chosen - 1]) : std::nullopt;
  live != nullptr ? live->play_as(player) : workspace.screen.view(player);
}

}  // namespace

void Transport::draw(const Context& context) {
  Workspace& workspace = context.workspace();
  Playhead& playhead = workspace.playhead;
  const bool live = workspace.document.live_play() != nullptr;
  if (workspace.current().frames.growing || context.session.follower().active()) {
    command_button(context, "stop following", "Stop following");
  } else {
    command_button(context, "record",
                   live ? fmt::format("{}  Stop", icons::stop) : fmt::format("{}  Take over", icons::record));
  }
  float gap = em(1);
  for (const auto& [id, icon] : {std::pair{"first", icons::first},
                                 {"reverse", icons::play_backward},
                                 {"back", icons::step_back},
                                 {"play", playhead.playing() ? icons::pause : icons::play},
                                 {"forward", icons::step_forward},
                                 {"last", icons::last},
                                 {"loop", icons::loop}}) {
    ImGui::SameLine(0, std::exchange(gap, em(0.2F)));
    const std::string_view name = id;
    command_button(context, id, name == "play" ? fmt::format("  {}  ", icon) : icon,
                   name == "play" || (name == "reverse" && playhead.direction() < 0));
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(5));
  int speed =
      static_cast<int>(std::ranges::find(Playhead::speeds, playhead.speed) - Playhead::speeds.begin());
  if (choice("##speed", speed, Playhead::speeds.size(),
             [](int i) { return fmt::format("{}x", Playhead::speeds[i]); }))
    playhead.speed = Playhead::speeds[speed];
  ImGui::SameLine(0, em(1.5F));
  draw_tick_box(context, std::exchange(start_typing_, false));
  draw_viewed_player(context);
}

}  // namespace tickscope::ui
