#include "ui/panels/input_editor.h"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "engine/format/json/record_json.h"
#include "ui/model/labels.h"
#include "ui/panels/widgets.h"
#include "ui/render/letters.h"

namespace tickscope::ui {
namespace {

InputLog without(InputLog inputs, Tick tick, std::size_t index) {
  std::vector<Action> actions(inputs.at(tick).begin(), inputs.at(tick).end());
  if (index < actions.size()) actions.erase(actions.begin() + static_cast<std::ptrdiff_t>(index));
  inputs.replace(tick, std::move(actions));
  return inputs;
}

/// A field on each line.
std::string editable_text(const Action& action) {
  JsonWriter json(action.def ? 2 : 1);
  write(json, action);
  return json.text();
}

void draw_neighbours(const Context& context) {
  Workspace& workspace = context.workspace();
  const InputLog::Map& inputs = workspace.current().notes().inputs.by_tick();
  const auto here = inputs.lower_bound(workspace.playhead.tick());
  const auto next = inputs.upper_bound(workspace.playhead.tick());
  ImGui::BeginDisabled(here == inputs.begin());
  if (button(context, fmt::format("{} Previous", icons::step_back), false, "previous input"))
    workspace.playback.seek(std::prev(here)->first);
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(next == inputs.end());
  if (button(context, fmt::format("Next {}", icons::step_forward), false, "next input"))
    workspace.playback.seek(next->first);
  ImGui::EndDisabled();
}

}  // namespace

void InputEditor::draw_action(const Context& context, Tick tick, std::size_t index, bool editable) {
  Workspace& workspace = context.workspace();
  const Action action = workspace.current().notes().inputs.at(tick)[index];
  ImGui::PushID(static_cast<int>(index));
  // A capture's verbs are its game's own.
  const Label label = workspace.header().replayable() || action.verb.empty() ? label_of_verb(action.verb)
                                                                             : Label{action.verb, ""};
  section(context, label.text);
  tooltip(label.help);
  if (action.foreign.empty() && !action.def) {
    Facts facts("values");
    for (const auto& [key, value] : action.params.values()) {
      JsonWriter json;
      write_param(json, value);
      facts.add(workspace.header().replayable() ? label_of_parameter(key) : key, json.text());
    }
  } else {
    wrapped(action_text(action));
  }
  if (editable) {
    if (button(context, "Edit", false, fmt::format("edit input {}", index))) {
      open_ = true;
      move_to_ = raw(tick_ = tick);
      replaces_ = index;
      json_ = editable_text(action);
      problem_.clear();
    }
    ImGui::SameLine();
    if (button(context, "Delete", false, fmt::format("delete input {}", index))) {
      workspace.editor.edit_inputs(without(workspace.current().notes().inputs, tick, index),
                                   fmt::format("Without \"{}\" at {}", label.text, tick));
    }
  }
  ImGui::PopID();
}

void InputEditor::apply(const Context& context) {
  Workspace& workspace = context.workspace();
  try {
    const auto action = read_as<Action>(JsonDocument(json_).root());
    if (action.verb.empty()) throw InputError(R"(An action is an object with a "do".)");
    const Tick target{move_to_};
    if (!workspace.document.ticks().contains(target))
      throw InputError(fmt::format("The recording has no tick {}.", target));
    InputLog inputs = replaces_ ? without(workspace.current().notes().inputs, tick_, *replaces_)
                                : workspace.current().notes().inputs;
    std::vector<Action> actions(inputs.at(target).begin(), inputs.at(target).end());
    const std::size_t place =
        replaces_ && target == tick_ ? std::min(*replaces_, actions.size()) : actions.size();
    actions.insert(actions.begin() + static_cast<std::ptrdiff_t>(place), action);
    inputs.replace(target, std::move(actions));
    workspace.editor.edit_inputs(inputs, fmt::format("{} \"{}\" at {}", replaces_ ? "Edited" : "Added",
                                                     label_of_verb(action.verb).text, target));
    open_ = false;
  } catch (const InputError& error) {
    problem_ = error.what();
  }
}

void InputEditor::draw_form(const Context& context) {
  section(context, replaces_ ? "Edit the action" : "A new action");
  ImGui::PushFont(context.fonts.mono);
  const auto lines = static_cast<float>(std::min<std::ptrdiff_t>(std::ranges::count(json_, '\n'), 14));
  context.fonts.note_letters(letters_of(json_));
  ImGui::InputTextMultiline("##json", &json_, {-FLT_MIN, em(lines + 2.6F)});
  ImGui::PopFont();
  context.mark("action json");
  {
    Facts facts("form");
    facts.editor("At tick");
    ImGui::InputScalar("##tick", ImGuiDataType_S64, &move_to_);
  }
  if (!problem_.empty()) wrapped(problem_, colors().bad);
  if (button(context, "Make the branch", true)) apply(context);
  ImGui::SameLine();
  if (button(context, "Cancel")) open_ = false;
}

void InputEditor::draw(const Context& context) {
  Workspace& workspace = context.workspace();
  const Tick tick = workspace.playhead.tick();
  const std::string obstacle = workspace.branch_maker.obstacle();
  heading(context, fmt::format("Inputs of tick {}", tick));
  draw_neighbours(context);
  if (tick != tick_ || !obstacle.empty()) open_ = false;
  if (open_) {
    draw_form(context);
    return;
  }
  const RecordingRef current = workspace.document.current();
  if (current->notes().inputs.at(tick).empty()) wrapped("There are none at this tick.", colors().muted);
  for (std::size_t i = 0;
       current == workspace.document.current() && i < current->notes().inputs.at(tick).size(); ++i)
    draw_action(context, tick, i, obstacle.empty());
  ImGui::Dummy({0, em(0.3F)});
  if (obstacle.empty() && button(context, "Add an action")) {
    open_ = true;
    move_to_ = raw(tick_ = tick);
    replaces_.reset();
    json_ = editable_text(Action{"impulse"}
                              .with("body", workspace.selection.body().value_or(BodyId{1}))
                              .with("value", Vec2{0, 5}));
    problem_.clear();
  }
  wrapped(obstacle.empty() ? "Each change makes a branch, and leaves this recording as it is." : obstacle,
          colors().muted);
}

}  // namespace tickscope::ui
