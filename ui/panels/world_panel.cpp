#include "ui/panels/world_panel.h"

#include <fmt/core.h>

#include "engine/format/json/record_json.h"
#include "engine/model/limits.h"
#include "ui/model/changed.h"
#include "ui/model/labels.h"
#include "ui/panels/field_list.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

struct LinkSlider {
  const char* name;
  const char* key;
  double usual;
  double least;
  double most;
  double shown_times;
  const char* format;
  bool needs_server = false;
};

constexpr std::array<LinkSlider, 5> sliders{
    {{"Round trip", "rtt_ms", 100, 0, 800, 1, "%.0f ms"},
     {"Jitter", "jitter_ms", 10, 0, 100, 1, "%.0f ms"},
     {"Loss", "loss", 0.01F, 0, 50, 100, "%.0f%%"},
     {"Snapshots", "snapshot_hz", 20, 2, 60, 1, "%.0f a second", true},
     {"Interpolation", "interp_ms", 100, 0, 300, 1, "%.0f ms", true}}};

bool changes_the_world(const Action& action) {
  return action.verb == "link" || action.verb == "set_gravity" || action.verb == "set_iterations";
}

void draw_recording(const Context& context) {
  const OpenRecording& current = context.workspace().current();
  const Header& header = current.header();
  section(context, "Recording");
  Facts facts("recording");
  facts.add("Kind", header.scene
                        ? fmt::format("replay of {} {}", header.scene->game.name, header.scene->game.version)
                        : "capture");
  if (current.storage.saved) facts.add("File", current.storage.path().string());
  facts.add("Tick rate", number_text(header.tick_hz) + " Hz");
  if (header.units_per_meter != 1) facts.add("Units a metre", number_text(header.units_per_meter));
  // A log that names no policy gets the default one, which matters only for judging shots.
  if ((header.scene && !context.workspace().game.rolls_back) || header.policy != Policy{}) {
    facts.add("Policy", policy_text(header.policy), colors().text, policy_flags(header.policy));
  } else if (!current.notes().shots.empty()) {
    facts.add("Policy", policy_text(header.policy) + " (the default)", colors().text,
              policy_flags(header.policy));
  }
  facts.add("Bodies", fmt::format("{}, with {} joints", body_count(*context.workspace().shown.frame().layout),
                                  context.workspace().shown.frame().layout->joints.size()));
  if (const auto hash = logged_hash(context.workspace().shown.frame()))
    facts.add("State hash", shortened_text(*hash, em(60)));
  if (const Verification* verification = current.integrity.verification();
      verification != nullptr && verification->divergence)
    facts.add("Divergence", verification->divergence->message, colors().bad);
}

void draw_values(const Context& context) {
  constexpr int most_listed = 200;
  const std::set<std::string>& names = context.workspace().current().notes().value_names;
  if (names.empty()) return;
  section(context, "Plot the game's values");
  int count = 0;
  for (const std::string& name : names) {
    const std::string label = shortened_text(name, em(16));
    if (count > 0) same_line_if_fits(ImGui::CalcTextSize(label.c_str()).x + em(1));
    const Plotted what{.name = name};
    if (button(context, inert_label(label), context.workspace().plots.pinned(what),
               fmt::format("value {}", count)))
      context.workspace().pins.toggle(what);
    if (label != name) tooltip(name);
    if (++count == most_listed) break;
  }
}

void draw_layer_switches(const Context& context) {
  Workspace& workspace = context.workspace();
  const LayerNames layers = workspace.drawings.layers();
  if (layers.empty()) return;
  section(context, "The game's drawing");
  int index = 0;
  for (const std::string& layer : layers) {
    ImGui::PushID(index++);
    bool shown = !workspace.hidden_layers.contains(layer);
    const std::string label = inert_label(shortened_text(layer.empty() ? "(no name)" : layer, em(16)));
    if (ImGui::Checkbox(label.c_str(), &shown) && workspace.hidden_layers.erase(layer) == 0)
      workspace.hidden_layers.insert(layer);
    context.mark("layer " + layer);
    if (label.size() < layer.size()) tooltip(layer);
    ImGui::PopID();
  }
}

}  // namespace

void WorldPanel::read_settings(const Context& context) {
  const Workspace& workspace = context.workspace();
  const OpenRecording& current = workspace.current();
  if (changed(changes_of_, current.index.input_ticks())) {
    changes_.clear();
    for (const auto& [tick, actions] : current.notes().inputs.by_tick()) {
      for (const Action& action : actions) {
        if (changes_the_world(action)) changes_.emplace_back(tick, action);
      }
    }
  }
  // A value that was just set stands until the recording has caught up with it.
  const auto recorded =
      std::ranges::upper_bound(changes_, workspace.playhead.tick(), {}, &std::pair<Tick, Action>::first);
  std::vector<Action> actions{{"link", current.header().scene->game.options}};
  std::ranges::transform(changes_.begin(), recorded, std::back_inserter(actions),
                         &std::pair<Tick, Action>::second);
  if (workspace.live.at_tip() && !workspace.live.running())
    std::ranges::copy_if(workspace.document.live_play()->queued(), std::back_inserter(actions),
                         changes_the_world);
  if (const std::tuple now{&current, actions, player_}; ImGui::IsAnyItemActive() || !changed(read_for_, now))
    return;

  const Scene& scene = *current.header().scene;
  settings_ = {{scene.gravity.x, scene.gravity.y}, {scene.velocity_iterations, scene.position_iterations}};
  const auto read_link = [&](const Params& params) {
    for (std::size_t i = 0; i < sliders.size(); ++i) {
      if (params.has(sliders[i].key))
        settings_.link[i] = params.number(sliders[i].key) * sliders[i].shown_times;
    }
  };
  std::ranges::transform(sliders, settings_.link.begin(),
                         [](const LinkSlider& link) { return link.usual * link.shown_times; });
  for (const Action& action : actions) {
    try {
      const Params& params = action.params;
      if (action.verb == "link" &&
          (!params.has("body") || (player_ > 0 && action.is_about(workspace.game.players[player_ - 1]))))
        read_link(params);
      if (action.verb == "set_gravity") settings_.gravity = {params.vec2("value").x, params.vec2("value").y};
      if (action.verb != "set_iterations") continue;
      settings_.iterations = {
          static_cast<int>(params.number_in("velocity", settings_.iterations[0], 1, limits::iterations)),
          static_cast<int>(params.number_in("position", settings_.iterations[1], 0, limits::iterations))};
    } catch (const InputError&) {
      continue;  // The simulation refused it too.
    }
  }
}

void WorldPanel::draw_link(const Context& context) {
  Workspace& workspace = context.workspace();
  const std::vector<BodyId>& players = workspace.game.players;
  section(context, "Network link");
  Facts facts("link");
  facts.editor("For");
  choice("##player", player_, static_cast<int>(players.size()) + 1,
         [&](int i) { return i == 0 ? "Everyone" : workspace.names.of(players[i - 1]); });
  for (std::size_t i = 0; i < sliders.size(); ++i) {
    const LinkSlider& link = sliders[i];
    if (link.needs_server && workspace.game.rolls_back) continue;
    facts.editor(link.name);
    const double before = settings_.link[i];
    slider(link.key, settings_.link[i], link.least, link.most, link.format);
    if (ImGui::IsItemActivated()) before_drag_ = before;
    context.mark(link.key);
    if (!ImGui::IsItemDeactivatedAfterEdit()) continue;
    const auto setting = [&](double shown) {
      Action action = Action{"link"}.with(link.key, std::round(shown) / link.shown_times);
      return player_ > 0 ? std::move(action).with("body", players[player_ - 1]) : action;
    };
    workspace.editor.act(setting(settings_.link[i]), setting(before_drag_));
  }
}

void WorldPanel::draw_physics(const Context& context) {
  section(context, "Physics");
  Facts facts("physics");
  facts.editor("Gravity");
  const auto pull = [](std::array<double, 2> value) {
    return Action{"set_gravity"}.with("value", narrow({value[0], value[1]}));
  };
  const std::array<double, 2> old_gravity{settings_.gravity[0], settings_.gravity[1]};
  if (auto gravity = old_gravity; numbers_box("##gravity", gravity))
    context.workspace().editor.act(pull(gravity), pull(old_gravity));
  context.mark("gravity");
  facts.editor("Iterations");
  const auto solve = [](std::array<double, 2> value) {
    return Action{"set_iterations"}.with("velocity", value[0]).with("position", value[1]);
  };
  const std::array old_counts{static_cast<double>(settings_.iterations[0]),
                              static_cast<double>(settings_.iterations[1])};
  if (auto counts = old_counts; numbers_box("##iterations", counts))
    context.workspace().editor.act(solve(counts), solve(old_counts));
  tooltip("Velocity and position iterations. Type two numbers and press Enter.");
}

void WorldPanel::draw(const Context& context) {
  Workspace& workspace = context.workspace();
  if (workspace.header().replayable()) {
    read_settings(context);
    const std::string obstacle = workspace.editor.obstacle();

    ImGui::BeginDisabled(!obstacle.empty());
    if (!workspace.game.players.empty()) draw_link(context);
    draw_physics(context);
    ImGui::EndDisabled();
    // Under the sliders, which its changing length would move.
    wrapped(workspace.live.at_tip() ? "Changes take effect at once, and are recorded."
            : obstacle.empty()      ? "A change here makes a branch from this tick."
                                    : obstacle,
            colors().muted);
  }
  draw_layer_switches(context);
  draw_field_list(context, std::nullopt);
  draw_values(context);
  draw_recording(context);
}

}  // namespace tickscope::ui
