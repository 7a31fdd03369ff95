#include "engine/games/arena/client.h"

#include "engine/games/arena/attacks.h"
#include "engine/games/arena/rocket.h"
#include "engine/games/arena/slide.h"

namespace tickscope::arena {
namespace {

/// Longer than any round trip, so only a dead link loses commands.
constexpr double command_memory_ms = 4000;
constexpr double correction_fade_ms = 100;
/// A larger misprediction is shown at once.
constexpr float most_correction = 2;

ViewStyle view_style(Fault fault) {
  return {.coasts = fault != Fault::short_buffer,
          .blends_jumps = fault == Fault::smear,
          .orders_by_arrival = fault == Fault::dither};
}

}  // namespace

Client::Client(const Setup& setup, std::size_t seat, const SnapshotRef& first)
    : setup_(&setup),
      seat_(seat),
      view_(first->frame, player().connection.quality.rtt_ms / 2, player().connection.interp_ms,
            view_style(setup.fault)),
      newest_(first),
      predictor_(setup, seat, first->standings[seat].motion),
      rockets_(setup, seat) {}

void Client::begin_tick(Tick tick, double now_ms, Link<SnapshotRef>& link, double interp_ms,
                        PredictionLogger* logger) {
  tick_ = tick;
  now_ms_ = now_ms;
  const FrameRef before = newest_->frame;
  while (const auto delivery = link.receive(now_ms)) {
    view_.receive(delivery->packet->frame, delivery->arrival_ms);
    if (delivery->packet->frame->tick < newest_->frame->tick) continue;
    newest_ = delivery->packet;
    newest_arrival_ms_ = delivery->arrival_ms;
  }
  previous_view_ms_ = view_.view_ms();
  view_.advance(now_ms, interp_ms);
  reconcile(*before, logger);
  rockets_.advance();
}

std::vector<RocketEnd> Client::collide_rockets() {
  return rockets_.any_flies() ? rockets_.collide(surroundings()) : std::vector<RocketEnd>();
}

void Client::forget_old_commands() {
  std::erase_if(unacknowledged_, [&](const Command& command) {
    return command.tick <= acknowledged() ||
           static_cast<double>(tick_ - command.tick) * setup_->tick_ms > command_memory_ms;
  });
}

/// In every tick, starts again from the newest snapshot, and replays the commands that it does not yet
/// reflect.
Vec2 Client::predict_from_snapshot(const Frame& before, bool goes_on, PredictionLogger* logger) {
  const Frame& frame = *newest_->frame;
  const bool has_news = &before != &frame;
  std::vector<Step> steps;
  const auto replay = [&](const Frame& from) {
    steps.clear();
    return predict(from, player(), unacknowledged_, setup_->tick_ms, logger != nullptr ? &steps : nullptr);
  };
  // From a snapshot that was used before, only the last command's step is new.
  const auto log_last_step = [&] {
    if (!steps.empty()) logger->predicted(seat_, tick_, steps.back());
  };
  const Vec2 expected = goes_on && has_news ? replay(before).pose.position : Vec2{};
  log_last_step();
  forget_old_commands();
  if (!alive()) return expected;
  predicted_ = replay(frame);
  if (!has_news) {
    log_last_step();
  } else if (logger != nullptr) {
    logger->corrected(seat_, tick_, acknowledged(), {*frame.state_of(player().id())}, steps);
  }
  return expected;
}

Vec2 Client::predict_step_by_step(bool has_news, PredictionLogger* logger) {
  if (!unacknowledged_.empty() && unacknowledged_.back().tick + 1 == tick_) {
    const Step step = predictor_.step(unacknowledged_, surroundings());
    if (logger != nullptr) logger->predicted(seat_, tick_, step);
  }
  const Vec2 expected = predictor_.motion().body.pose.position;
  forget_old_commands();
  if (has_news) {
    predictor_.correct(newest_->standings[seat_].motion);
    const Motion restored = predictor_.motion();
    const std::vector<Step> steps = predictor_.replay(unacknowledged_);
    if (logger != nullptr) logger->corrected(seat_, tick_, acknowledged(), restored, steps);
  }
  predicted_ = predictor_.motion().body;
  return expected;
}

/// Predicts the player's own body, and eases the picture of it over any correction.
void Client::reconcile(const Frame& before, PredictionLogger* logger) {
  const Frame& frame = *newest_->frame;
  const LayoutBody* body = frame.layout->find(player().id());
  const bool present = body != nullptr && is_finite(frame.state_of(body->id)->pose);
  const bool goes_on =
      present && life_ == body->born && before.layout->find(body->id)->jumped == body->jumped;
  const bool has_news = &before != &frame;
  life_ = present ? std::optional(body->born) : std::nullopt;
  const Vec2 expected = setup_->shares_movement() ? predict_step_by_step(has_news, logger)
                                                  : predict_from_snapshot(before, goes_on, logger);
  if (!present) return;

  if (goes_on && has_news) correction_ += expected - predicted_.pose.position;
  if (!goes_on || length(correction_) > most_correction || length(correction_) < 1e-4F) correction_ = {};
  correction_ = correction_ * static_cast<float>(1 - setup_->tick_ms / correction_fade_ms);
  const Pose pose{predicted_.pose.position + correction_, predicted_.pose.angle};
  previously_drawn_ = goes_on ? drawn_ : pose;
  drawn_ = pose;
}

Frame Client::picture() const {
  Frame frame = picture_without_rockets(0);
  rockets_.draw(frame);
  return frame;
}

Frame Client::picture_without_rockets(double ms_ago) const {
  const double back = ms_ago / setup_->tick_ms;
  Frame frame = view_.picture(view_.view_ms() - (view_.view_ms() - previous_view_ms_) * back);
  frame.tick = tick_;
  const BodyId id = player().id();
  auto layout = std::make_shared<Layout>(*frame.layout);
  for (auto slot = std::ssize(frame.states); slot-- > 0;) {
    const BodyDef& body = *layout->bodies[slot].def;
    if (body.id != id && !(setup_->has_weapons() && is_servers_rocket(body, seat_))) continue;
    layout->bodies.erase(layout->bodies.begin() + slot);
    frame.states.erase(frame.states.begin() + slot);
  }
  if (alive()) {
    const auto slot = static_cast<std::ptrdiff_t>(layout->body_slot(id));
    LayoutBody own = *newest_->frame->layout->find(id);
    own.redefine(player().def(crouching_));
    layout->bodies.insert(layout->bodies.begin() + slot, std::move(own));
    frame.states.insert(frame.states.begin() + slot,
                        {interpolate(drawn_, previously_drawn_, back), predicted_.velocity, predicted_.spin});
  } else {
    std::erase_if(layout->joints, [&](const JointRef& joint) { return joint->touches(id); });
  }
  frame.layout = std::move(layout);
  return frame;
}

std::shared_ptr<const Trigger> Client::fire(const Control& control, const Past& recording) {
  // A rocket flies against the pictures to come, so it sets out from the newest.
  const Frame screen = picture_without_rockets(control.weapon == Weapon::rocket ? 0 : control.drawn_ms_ago);
  const Pose& own = screen.state_of(player().id())->pose;
  const Vec2 direction = control.aim && control.aim != own.position
                             ? narrow(normalized(widen(*control.aim) - widen(own.position)))
                             : Transform(own).rotate({1, 0});
  const Aim aim{control.weapon, own.position, direction};
  Trigger trigger{aim, screen.time_ms, make_shots(*setup_, player().id(), aim, tick_, tick_)};
  const Moment drawn(screen);
  for (Shot& shot : trigger.seen) {
    if (aim.weapon == Weapon::rocket) {
      shot.attack.projectile = rockets_.launch(shot, tick_, *screen.layout);
      if (!shot.attack.projectile) return nullptr;
      shot.client = ShotSide{.hit_logged = false};
    } else if (aim.weapon == Weapon::melee) {
      shot.client = with_hits(recording.describe(drawn, screen.time_ms, std::nullopt),
                              swing_hits(shot, drawn.targets()));
    } else {
      shot.client = recording.describe(
          drawn, screen.time_ms,
          with_ranked_part(cast(server_ray(shot), drawn.targets()), shot, drawn, setup_->parts));
    }
    shot.client->origin = shot.origin;
    shot.client->direction = shot.direction;
  }
  return std::make_shared<const Trigger>(std::move(trigger));
}

CommandPacketRef Client::command(const Control& control, const Control* trigger, const Past& recording) {
  Command made{tick_, life_, {control.move, drawn_.angle, control.crouch}};
  if (control.aim && control.aim != drawn_.position) {
    const Vec2d toward = widen(*control.aim) - widen(drawn_.position);
    made.stride.facing = static_cast<float>(trig::atan2(toward.y, toward.x));
  }
  if (alive() && trigger != nullptr && is_due(reloaded_ms_, now_ms_)) {
    made.trigger = fire(*trigger, recording);
    reloaded_ms_ = now_ms_ + rules_of(trigger->weapon).reload_ms;
  }
  crouching_ = control.crouch;
  unacknowledged_.push_back(std::move(made));
  const auto first_sent =
      setup_->fault == Fault::input_lost ? unacknowledged_.end() - 1 : unacknowledged_.begin();
  return std::make_shared<const CommandPacket>(CommandPacket{
      {first_sent, unacknowledged_.end()}, newest_arrival_ms_ ? std::optional(server_ms()) : std::nullopt});
}

void Client::add_to(Digest& digest) const {
  digest.add(view_.view_ms(), newest_->frame->tick, newest_arrival_ms_, life_, drawn_.position, drawn_.angle,
             correction_, crouching_, reloaded_ms_, static_cast<std::uint32_t>(unacknowledged_.size()));
  if (setup_->has_weapons()) rockets_.add_to(digest);
  if (setup_->shares_movement()) digest.add(predicted_.pose.position, predicted_.velocity);
  if (unacknowledged_.empty()) return;
  const Stride& last = unacknowledged_.back().stride;
  digest.add(last.move, last.facing);
}

}  // namespace tickscope::arena
