#include "ui/model/editor.h"

#include <fmt/core.h>

#include "ui/model/labels.h"
#include "ui/model/live_edit.h"

namespace tickscope::ui {

std::string Editor::title_of(const Action& action) const {
  const std::string label(label_of_verb(action.verb).text);
  return action.params.has("body") ? label + ": " + parts_.names.of(action.body()) : label;
}

void Editor::act(Action action, std::optional<Action> inverse) {
  if (parts_.live.at_tip()) {
    // A jump or a push in a running world is play, and no edit.
    const bool is_play = parts_.live.running() && (action.verb == "jump" || action.verb == "impulse");
    if (!inverse) inverse = inverse_of(action, whole(parts_.shown.frame()));
    if (inverse && !is_play) {
      parts_.history.add(std::make_unique<LiveEdit>(parts_.document, parts_.playback,
                                                    fmt::format("the edit \"{}\"", title_of(action)), action,
                                                    *inverse));
    }
    parts_.document.live_play()->queue(std::move(action));
    return;
  }
  InputLog inputs = parts_.document.current()->notes().inputs;
  const std::string name = fmt::format("{} at {}", title_of(action), parts_.playhead.tick());
  inputs.add(parts_.playhead.tick(), std::move(action));
  edit_inputs(inputs, name);
}

void Editor::edit_inputs(const InputLog& inputs, const std::string& name) {
  parts_.services.attempt([&] {
    RecordingRef branch = parts_.maker.with_inputs(inputs, name);
    if (!branch) return;
    parts_.screen.view(std::nullopt);
    parts_.branches.add(std::move(branch));
  });
}

void Editor::take_over(std::optional<BodyId> selected) {
  parts_.playhead.play(0);
  const auto started = [this, selected](const RecordingRef& branch, std::unique_ptr<LivePlay> play) {
    const std::optional<BodyId> wanted =
        parts_.screen.viewed_player() ? parts_.screen.viewed_player() : selected;
    parts_.branches.add(branch, std::move(play));
    if (const RecordingRef parent = branch->parent.lock()) release_held_controls(parent->notes().inputs);
    LivePlay& live = *parts_.document.live_play();
    if (const std::vector<BodyId>& players = parts_.game.players; !players.empty())
      live.play_as(std::ranges::count(players, wanted) > 0 ? *wanted : players[0]);
    parts_.playhead.follow(live.tick());
    parts_.playhead.play(1);
  };
  parts_.services.attempt([&] { parts_.maker.live_from(parts_.playhead.tick(), started); });
}

/// Whatever a person was steering or dragging at the tick of a take-over would stay held for ever.
void Editor::release_held_controls(const InputLog& inputs) const {
  LivePlay& live = *parts_.document.live_play();
  const std::vector<BodyId>& players = parts_.game.players;
  std::map<std::optional<BodyId>, bool> held;
  for (const auto& [tick, actions] : inputs.by_tick()) {
    if (tick >= live.tick()) break;
    for (const Action& action : actions) {
      if (action.verb != "control" && action.verb != "grab" && action.verb != "release") continue;
      const auto player = std::ranges::find_if(players, [&](BodyId id) { return action.is_about(id); });
      held[player != players.end() ? std::optional(*player) : std::nullopt] = action.verb != "release";
    }
  }
  for (const auto& [player, holding] : held) {
    if (holding) live.queue(player ? Action{"release"}.with("body", *player) : Action{"release"});
  }
}

}  // namespace tickscope::ui
