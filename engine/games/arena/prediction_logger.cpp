#include "engine/games/arena/prediction_logger.h"

#include "engine/format/json/writer.h"

namespace tickscope::arena {
namespace {

/// A tenth of the tolerance that `corrections` has by default.
constexpr float least_logged_change = 1e-4F;

/// As a double, a float would be written with 17 digits.
double to_five_places(double number) { return std::round(number * 1e5) / 1e5 + 0.0; }

/// The angle is left out, since it has no bearing on where a round player goes.
FieldList state_fields(const Motion& motion) {
  const BodyState& body = motion.body;
  return {{"x", to_five_places(body.pose.position.x)},
          {"y", to_five_places(body.pose.position.y)},
          {"vx", to_five_places(body.velocity.x)},
          {"vy", to_five_places(body.velocity.y)},
          {"alive", motion.alive}};
}

bool is_same_motion(const Motion& a, const Motion& b) {
  return a.alive == b.alive && length(a.body.pose.position - b.body.pose.position) < least_logged_change &&
         length(a.body.velocity - b.body.velocity) < least_logged_change;
}

}  // namespace

void PredictionLogger::add_step(std::size_t peer, std::size_t seat, Tick tick, const Step& step,
                                bool replay) {
  InputStep record{.tick = tick,
                   .id = setup_->players[seat].id(),
                   .state = state_fields(step.after),
                   .dt_ms = to_five_places(step.dt_ms),
                   .replay = replay};
  if (step.command) {
    record.seq = raw(*step.command);
    JsonWriter input;
    input.begin_object().field("move", step.stride.move).field("crouch", step.stride.crouch).end_object();
    record.input = input.text();
  }
  journal_->add(peer, std::move(record));
  for (const Contact& contact : step.contacts) journal_->add_contact(peer, contact);
}

void PredictionLogger::overridden(std::size_t seat, Tick tick, const Motion& motion, std::string why) {
  journal_->add(Journal::server,
                Override{tick, setup_->players[seat].id(), state_fields(motion), std::move(why)});
}

void PredictionLogger::stepped(std::size_t seat, Tick tick, const Step& step) {
  add_step(Journal::server, seat, tick, step, false);
}

void PredictionLogger::observe(const Frame& frame) {
  for (auto& [seat, step] : std::exchange(unfinished_, {})) {
    const BodyState* state = frame.state_of(setup_->players[seat].id());
    if (state == nullptr || !is_finite(state->pose)) continue;
    step.after = {*state};
    stepped(seat, frame.tick, step);
  }
}

void PredictionLogger::predicted(std::size_t seat, Tick tick, const Step& step) {
  Logged& logged = clients_[seat];
  add_step(Journal::client(seat), seat, tick, step, *step.command <= logged.newest);
  logged.results[*step.command] = step.after;
  logged.newest = std::max(logged.newest, *step.command);
}

void PredictionLogger::corrected(std::size_t seat, Tick tick, Tick acknowledged, const Motion& motion,
                                 std::span<const Step> replay) {
  std::map<Tick, Motion>& results = clients_[seat].results;
  results.erase(results.begin(), results.lower_bound(acknowledged));
  const auto repeats = [&](Tick command, const Motion& result) {
    const auto earlier = results.find(command);
    return earlier != results.end() && is_same_motion(earlier->second, result);
  };
  if (repeats(acknowledged, motion) &&
      std::ranges::all_of(replay, [&](const Step& step) { return repeats(*step.command, step.after); }))
    return;
  journal_->add(Journal::client(seat),
                Correction{tick, setup_->players[seat].id(), raw(acknowledged), state_fields(motion)});
  results[acknowledged] = motion;
  for (const Step& step : replay) predicted(seat, tick, step);
}

}  // namespace tickscope::arena
