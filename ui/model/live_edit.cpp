#include "ui/model/live_edit.h"

#include <algorithm>

#include "engine/sim/frame_scene.h"

namespace tickscope::ui {
namespace {

Action settings_of(const BodyDef& body, const Params& changed) {
  Action back = Action{"set_body"}.with("body", body.id);
  if (changed.has("bullet")) back.params.set("bullet", body.bullet);
  for (const auto& [key, field] : {std::pair{"density", &Shape::density},
                                   {"friction", &Shape::friction},
                                   {"restitution", &Shape::restitution}}) {
    if (changed.has(key) && !body.shapes.empty()) back.params.set(key, double{body.shapes[0].*field});
  }
  return back;
}

}  // namespace

bool changes_a_body(const Action& action) {
  constexpr std::array verbs{"set_position", "set_velocity", "set_body", "spawn",
                             "delete",       "impulse",      "jump"};
  return std::ranges::count(verbs, action.verb) > 0;
}

std::optional<Action> inverse_of(const Action& action, const Frame& frame) {
  if (action.def) return Action{"delete"}.with("body", action.def->id);
  if (const JointDef* joint =
          action.verb == "motor" ? frame.layout->find(JointId{action.params.id("joint")}) : nullptr) {
    return Action{"motor"}
        .with("joint", static_cast<double>(raw(joint->id)))
        .with("speed", double{joint->motor_speed})
        .with("enabled", joint->motor_on());
  }
  const BodyDef* body = changes_a_body(action) ? frame.def_of(action.body()) : nullptr;
  if (body == nullptr) return std::nullopt;
  const BodyState& state = *frame.state_of(body->id);
  if (action.verb == "set_body") return settings_of(*body, action.params);
  if (!is_finite(state.pose) || !is_finite(Pose{state.velocity, state.spin})) return std::nullopt;
  if (action.verb == "delete") return Action{.verb = "spawn", .def = placed(*body, state)};
  if (action.verb == "set_position")
    return Action{"set_position"}.with("body", body->id).with("value", state.pose.position);
  return Action{"set_velocity"}
      .with("body", body->id)
      .with("value", state.velocity)
      .with("spin", double{state.spin});
}

LiveEdit::LiveEdit(const Document& document, Playback& playback, std::string description, Action action,
                   Action inverse)
    : document_(&document),
      playback_(&playback),
      recording_(document.current()),
      description_(std::move(description)),
      action_(std::move(action)),
      inverse_(std::move(inverse)) {}

std::string LiveEdit::after_undo() const {
  if (!was_stepped_) return "";
  return action_.verb == "delete" ? "It comes back from this tick on, without any joints."
                                  : "It is put back from this tick on.";
}

void LiveEdit::swap(const Action& done, const Action& opposite) {
  LivePlay& play = *document_->live_play();
  if (playback_->tick() != play.tick()) playback_->go_to_end();
  was_stepped_ = !play.unqueue(done);
  if (was_stepped_) play.queue(opposite);
}

}  // namespace tickscope::ui
