#include "ui/model/live_play.h"

#include "engine/games/arena/arena.h"

namespace tickscope::ui {

LivePlay::LivePlay(std::shared_ptr<Simulation> simulation, std::unique_ptr<RecordingWriter> writer,
                   double tick_hz)
    : simulation_(std::move(simulation)),
      writer_(std::move(writer)),
      recorder_(*simulation_, *writer_),
      tick_hz_(tick_hz),
      weapons_(arena::weapons_of(simulation_->game())),
      before_(simulation_->frame()) {
  flush();
}

void LivePlay::steer(const Controls& controls, double share) {
  if (!player_ || (controls == controls_ && weapon() == steered_weapon_)) return;
  // Within a tick only the latest steering counts, but a press of the trigger is never dropped.
  const bool pressed = controls.fire && !(controls_ && controls_->fire);
  if (last_is_steering_ && !queued_.empty() && queued_.back().verb == "control") queued_.pop_back();
  Action action = Action{"control"}
                      .with("body", *player_)
                      .with("move", controls.move)
                      .with("aim", controls.aim)
                      .with("crouch", controls.crouch)
                      .with("fire", controls.fire);
  if (const auto held = weapon()) action.params.set("weapon", std::string(name_of(*held)));
  if (pressed) action.params.set("drawn_ms_ago", std::floor((1 - share) * 1e5 / tick_hz_) / 100);
  queue(std::move(action));
  last_is_steering_ = !pressed;
  controls_ = controls;
  steered_weapon_ = weapon();
}

bool LivePlay::unqueue(const Action& action) {
  const auto last = std::find(queued_.rbegin(), queued_.rend(), action);
  if (last == queued_.rend()) return false;
  queued_.erase(std::next(last).base());
  return true;
}

void LivePlay::change_weapon(int steps) {
  const auto count = std::ssize(weapons_);
  if (count > 0) std::ranges::rotate(weapons_, weapons_.begin() + (steps % count + count) % count);
}

std::optional<arena::Weapon> LivePlay::weapon() const {
  return weapons_.empty() ? std::nullopt : std::optional(weapons_.front());
}

void LivePlay::play_as(std::optional<BodyId> player) {
  if (player == player_) return;
  if (player_) queue(Action{"release"}.with("body", *player_));
  player_ = player;
  controls_.reset();
  last_is_steering_ = false;
  before_ = present().frame;
}

PlayerView LivePlay::present() const {
  return player_ ? simulation_->game().view_of(*player_) : PlayerView{simulation_->frame()};
}

std::vector<Refusal> LivePlay::step() {
  before_ = present().frame;
  StepResult result = recorder_.step(std::exchange(queued_, {}));
  for (Note& note : result.notes) {
    if (Shot* shot = std::get_if<Shot>(&note)) recent_shots_.push_back(std::move(*shot));
  }
  std::erase_if(recent_shots_,
                [&](const Shot& shot) { return static_cast<double>(tick() - shot.tick) > tick_hz_; });
  return std::move(result.refusals);
}

PlayerView LivePlay::picture(double share) const {
  PlayerView view = present();
  view.frame = blend(std::move(view.frame), before_, 1 - share);
  return view;
}

BodyId LivePlay::unused_id() {
  const Frame& frame = simulation_->frame();
  if (!frame.bodies().empty()) next_id_ = std::max(next_id_, raw(frame.bodies().back().id) + 1);
  while (frame.def_of(BodyId{next_id_}) != nullptr) ++next_id_;
  return BodyId{next_id_++};
}

}  // namespace tickscope::ui
