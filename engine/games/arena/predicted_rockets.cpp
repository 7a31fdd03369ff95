#include "engine/games/arena/predicted_rockets.h"

#include "engine/games/arena/rocket.h"

namespace tickscope::arena {

std::optional<BodyId> PredictedRockets::launch(const Shot& shot, Tick command, const Layout& drawn) {
  const std::optional<BodyId> id = rocket_id(RocketOwner::client, seat_, launched_++, drawn);
  if (!id) return std::nullopt;
  const auto def = std::make_shared<const BodyDef>(rocket_body(*setup_, *id, shot));
  flights_.push_back({command, LayoutBody::spawned(def, command + 1), def->position, def->position});
  return id;
}

void PredictedRockets::advance() {
  for (Flight& flight : flights_) {
    flight.previous = flight.position;
    flight.position += rocket_travel(*setup_, flight.body.def->velocity);
    ++flight.steps;
  }
}

std::vector<RocketEnd> PredictedRockets::collide(Frame picture) {
  const std::vector<MovingTarget> targets =
      previous_picture_ ? moving_targets(*previous_picture_, picture) : std::vector<MovingTarget>();
  std::vector<RocketEnd> ends;
  for (const Flight& flight : std::exchange(flights_, {})) {
    const Ray step = rocket_step(setup_->players[seat_].id(), flight.previous, flight.position);
    const BodyRef met = flight.steps > 0 ? first_met(step, targets) : nullptr;
    if (met != nullptr && !met->is_static()) {
      ends.push_back({flight.command, met->id});
    } else if (met != nullptr || flight.steps >= most_rocket_steps(*setup_)) {
      ends.push_back({flight.command, std::nullopt});
    } else {
      flights_.push_back(flight);
    }
  }
  previous_picture_ = any_flies() ? std::make_shared<const Frame>(std::move(picture)) : nullptr;
  return ends;
}

void PredictedRockets::draw(Frame& picture) const {
  if (!any_flies()) return;
  auto layout = std::make_shared<Layout>(*picture.layout);
  for (const Flight& flight : flights_) {
    // An action may have given its id to another body since it left.
    if (layout->find(flight.body.id) != nullptr) continue;
    const auto slot = static_cast<std::ptrdiff_t>(layout->body_slot(flight.body.id));
    layout->bodies.insert(layout->bodies.begin() + slot, flight.body);
    picture.states.insert(picture.states.begin() + slot, {{flight.position, 0}, flight.body.def->velocity});
  }
  picture.layout = std::move(layout);
}

void PredictedRockets::add_to(Digest& digest) const {
  digest.add(launched_);
  for (const Flight& flight : flights_)
    digest.add(flight.command, flight.body.id, flight.position, flight.body.def->velocity, flight.steps);
}

}  // namespace tickscope::arena
