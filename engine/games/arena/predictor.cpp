#include "engine/games/arena/predictor.h"

namespace tickscope::arena {

Gait client_gait(const Setup& setup) {
  return {setup.tick_ms * (setup.fault == Fault::step_length ? 1.2 : 1),
          run_speed + (setup.fault == Fault::rules ? 1.5 : 0)};
}

Step Predictor::advance(const Command& command, const Frame& picture) {
  Step made =
      walk(picture, setup_->players[seat_], motion_, command.tick, command.stride, client_gait(*setup_));
  motion_ = made.after;
  return made;
}

Step Predictor::step(std::span<const Command> unacknowledged, Frame picture) {
  pictures_.push_back(std::make_shared<const Frame>(std::move(picture)));
  pictures_.erase(pictures_.begin(), pictures_.end() - std::ssize(unacknowledged));
  return advance(unacknowledged.back(), *pictures_.back());
}

void Predictor::correct(const Motion& servers) {
  const Vec2 held = motion_.body.velocity;
  motion_ = servers;
  if (setup_->fault == Fault::not_restored) motion_.body.velocity = held;
}

std::vector<Step> Predictor::replay(std::span<const Command> unacknowledged) {
  const std::span<const FrameRef> pictures = std::span(pictures_).last(unacknowledged.size());
  const Frame nothing;
  std::vector<Step> steps;
  steps.reserve(pictures.size());
  for (std::size_t i = 0; i < pictures.size(); ++i)
    steps.push_back(
        advance(unacknowledged[i], setup_->fault == Fault::replay_walls ? nothing : *pictures[i]));
  return steps;
}

}  // namespace tickscope::arena
