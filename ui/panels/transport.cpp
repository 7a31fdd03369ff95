#include <fmt/core.h>

#include "ui/panels/commands.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void draw_tick_box(const Context& context) {
  Session& session = context.session;
  ImGui::AlignTextToFramePadding();
  text("tick", colors().muted);
  ImGui::SameLine();
  ImGui::PushFont(context.fonts.mono);
  const std::string last =
      fmt::format("/ {}", session.take().filling() ? session.take().planned().last : session.ticks().last);
  auto tick = static_cast<double>(raw(session.playhead.tick()));
  if (std::exchange(context.view.type_tick, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(std::max(ImGui::CalcTextSize(last.c_str()).x + em(0.4F), em(3.8F)));
  if (numbers_box("##tick", {&tick, 1})) session.seek(Tick{std::llround(tick)});
  context.mark("tick box");
  if (ImGui::IsItemActive()) context.mark("typing a tick");
  ImGui::PopFont();
  tooltip("Type a tick and press Enter to go there");
  ImGui::PushFont(context.fonts.mono);
  ImGui::SameLine();
  text(last, colors().muted);
  ImGui::SameLine(0, em(1));
  text(clock_text(elapsed_ms(session.take().recording(), session.playhead.tick())));
  ImGui::PopFont();
}

void draw_eyes(const Context& context) {
  Session& session = context.session;
  const std::vector<BodyId>& players = session.players();
  if (players.empty()) return;
  LivePlay* live = session.live();
  const std::optional<BodyId> current = live != nullptr ? live->player() : session.eyes();
  int chosen = current ? static_cast<int>(std::ranges::find(players, *current) - players.begin()) + 1 : 0;
  const auto label = [&](int i) -> std::string {
    if (i == 0) return live != nullptr ? "Bots play" : "The server's view";
    const std::vector<BodyDef>& bodies = session.header().scene->bodies;
    const auto def = std::ranges::find(bodies, players[i - 1], &BodyDef::id);
    const std::string name = def != bodies.end() ? def->label() : session.frame().label_of(players[i - 1]);
    return live != nullptr ? "You play " + name : name + "'s screen";
  };
  ImGui::SameLine(0, em(1.5F));
  text(icons::eye, colors().muted);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(11));
  ImGui::BeginDisabled(session.take().filling());
  const bool changed = choice("##eyes", chosen, static_cast<int>(players.size()) + 1, label);
  ImGui::EndDisabled();
  context.mark("eyes");
  if (!changed) return;
  const auto player = chosen > 0 ? std::optional(players[chosen - 1]) : std::nullopt;
  live != nullptr ? live->play_as(player) : session.watch_through(player);
}

}  // namespace

void draw_transport(const Context& context) {
  Session& session = context.session;
  Playhead& playhead = session.playhead;
  const bool live = session.live() != nullptr;
  if (session.take().growing) {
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
  draw_tick_box(context);
  draw_eyes(context);
}

}  // namespace tickscope::ui
