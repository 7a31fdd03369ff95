#include "engine/games/arena/referee.h"

#include <ranges>

#include "engine/games/arena/attacks.h"
#include "engine/games/arena/rocket.h"

namespace tickscope::arena {
namespace {

/// Where the `muzzle` fault's server believes the gun to be: this far to the shooter's right.
constexpr float muzzle_offset = 0.25F;

/// Frames that no rewind can reach need not be kept.
Policy trimmed(Policy policy) {
  policy.history_ms = std::min(policy.history_ms, policy.max_rewind_ms);
  return policy;
}

std::optional<Hit> cast_by_centres(const Ray& ray, std::span<const Target> targets) {
  std::optional<Hit> best;
  double best_distance = 0;
  for (const Target& target : targets) {
    const std::optional<Hit> hit = cast(ray, {&target, 1});
    const double distance = length(widen(target.pose.position) - ray.origin);
    if (!hit || (best && distance >= best_distance)) continue;
    best = hit;
    best_distance = distance;
  }
  return best;
}

/// As Box2D treats a body that is no bullet: its path is tested against static bodies, and only its end
/// against the others.
BodyRef first_met_at_end(const Ray& step, std::vector<MovingTarget> targets) {
  std::vector<MovingTarget> walls;
  for (MovingTarget& target : targets) {
    target.start.pose = target.end;
    if (target.start.def->is_static()) walls.push_back(target);
  }
  if (BodyRef wall = first_met(step, walls)) return wall;
  Ray standing = step;
  standing.origin = step.at(step.range);
  standing.range = 0;
  return first_met(standing, targets);
}

}  // namespace

Referee::Referee(const Setup& setup, Policy policy) : setup_(&setup), history_(trimmed(std::move(policy))) {}

void Referee::observe(const FrameRef& frame) {
  history_.push(*frame);
  past_.push(frame, std::max(history_.policy().history_ms, Connection::max_delay_ms) + 2 * setup_->tick_ms);
}

void Referee::restore(const Past& past) {
  past_ = past;
  history_ = History(history_.policy());
  for (const FrameRef& frame : past_.frames()) history_.push(*frame);
}

bool Referee::same_team(BodyId a, BodyId b) const {
  const auto first = setup_->seat_of(a);
  const auto second = setup_->seat_of(b);
  return first && second && setup_->players[*first].team == setup_->players[*second].team;
}

/// The enemy that the ray passes closest to.
std::optional<std::size_t> Referee::intended_victim(const Shot& shot, double time_ms) const {
  const Moment moment(history_.between(time_ms));
  std::optional<std::size_t> victim;
  double least_gap = 0;
  for (const Target& target : moment.targets()) {
    const auto seat = setup_->seat_of(target.def->id);
    if (!seat || same_team(shot.shooter, target.def->id)) continue;
    const auto approach = closest_approach(server_ray(shot), target);
    if (!approach || (victim && approach->gap >= least_gap)) continue;
    victim = seat;
    least_gap = approach->gap;
  }
  return victim;
}

double Referee::rewind_ms(const Shot& shot, std::span<const double> rtt_ms) const {
  const double right_ms = history_.judge(shot).rewind.used_ms;
  const double now_ms = history_.present().time_ms;
  const auto by = [&](TimeSource source, double assumed_rtt_ms) {
    Policy policy = history_.policy();
    policy.time = source;
    const Shot timing{.rtt_ms = assumed_rtt_ms, .interp_ms = shot.interp_ms};
    return choose_rewind(timing, policy, now_ms, 0).used_ms;
  };
  switch (setup_->fault) {
    case Fault::half_rtt: return by(TimeSource::half_rtt, shot.rtt_ms);
    case Fault::one_tick_late: return std::min(right_ms + setup_->tick_ms, now_ms);
    case Fault::whole_ticks: return history_.between(right_ms).from->time_ms;
    case Fault::victim_ping: {
      const auto victim = intended_victim(shot, right_ms);
      return victim ? by(TimeSource::full_rtt, rtt_ms[*victim]) : right_ms;
    }
    case Fault::melee_not_rewound: return shot.attack.shape ? now_ms : right_ms;
    default: return right_ms;
  }
}

/// A history that is never cleared answers for the time before a respawn with the life before it.
void Referee::bring_back_old_life(Moment& moment, const LayoutBody& body, const Between& then) const {
  for (const FrameRef& frame : past_.frames() | std::views::reverse) {
    const LayoutBody* old = frame->tick <= then.from->tick ? frame->layout->find(body.id) : nullptr;
    if (old == nullptr) continue;
    const Pose& last = frame->state_of(body.id)->pose;
    const BodyState* next = then.to->state_of(body.id);
    moment.put({old->def, next != nullptr ? interpolate(last, next->pose, then.share) : last, old->reach});
    return;
  }
}

/// Makes the mistakes that are about what is rewound, rather than how far.
void Referee::spoil(Moment& moment, const Shot& shot, const Between& then) const {
  const Fault fault = setup_->fault;
  const Frame& present = history_.present();
  for (std::size_t i = 0; i < present.states.size(); ++i) {
    const LayoutBody& body = present.bodies()[i];
    if (body.id == shot.shooter) continue;
    const bool is_player = setup_->seat_of(body.id).has_value();
    if (fault == Fault::respawn_history && is_player && body.born > then.from->tick)
      bring_back_old_life(moment, body, then);
    const Target* rewound = moment.find(body.id);
    if (rewound == nullptr || body.jumped > then.from->tick) continue;
    if ((fault == Fault::teammates_not_rewound && same_team(shot.shooter, body.id)) ||
        (fault == Fault::door_not_rewound && body.def->kind == BodyKind::kinematic)) {
      moment.put({rewound->def, present.states[i].pose, rewound->reach});
    } else if (fault == Fault::crouch_not_rewound && is_player) {
      moment.put({body.def, rewound->pose, body.reach});
    }
  }
}

/// False if the life that was hit at the tested tick has ended.
bool Referee::can_strike(BodyId victim, Tick tested) const {
  const LayoutBody* body = history_.present().layout->find(victim);
  if (body == nullptr) return false;
  const bool reborn = body->born > tested && body->def->rewind;
  return !reborn || setup_->fault == Fault::respawn_history;
}

std::vector<Referee::Blow> Referee::judge(Shot& shot, Weapon weapon, std::span<const double> rtt_ms) const {
  const Fault fault = setup_->fault;
  if (fault == Fault::muzzle) shot.origin += perpendicular(shot.direction) * -muzzle_offset;
  const double used_ms = rewind_ms(shot, rtt_ms);
  if (weapon == Weapon::rocket) {
    shot.server = ShotSide{.used_ms = used_ms, .hit_logged = false};
    return {};
  }
  const Between then = history_.between(used_ms);
  Moment moment(then);
  moment.pin_unrewound(history_.present());
  spoil(moment, shot, then);
  std::vector<Hit> hits;
  if (weapon == Weapon::melee) {
    hits = swing_hits(shot, moment.targets());
    shot.server = with_hits(past_.describe(moment, used_ms, std::nullopt), hits);
  } else {
    const Ray ray = server_ray(shot);
    const std::optional<Hit> hit = with_ranked_part(
        fault == Fault::centre_sort ? cast_by_centres(ray, moment.targets()) : cast(ray, moment.targets()),
        shot, moment, setup_->parts);
    shot.server = past_.describe(moment, used_ms, hit);
    if (hit) hits.push_back(*hit);
  }
  shot.server->used_ms = used_ms;

  std::vector<Blow> blows;
  for (const Hit& hit : hits) {
    if (!can_strike(hit.body, then.from->tick)) continue;
    blows.push_back({hit.body, hit.shape != nullptr && hit.shape->part == "head",
                     narrow(TransformD(moment.find(hit.body)->pose).to_local(hit.point))});
  }
  return blows;
}

std::optional<Referee::Meeting> Referee::judge_step(const Ray& step, double lag_ms) const {
  const Frame& before = past_.previous();
  const Frame& now = past_.present();
  const Frame from = past_.picture(before.time_ms - lag_ms);
  std::vector<MovingTarget> targets = moving_targets(from, past_.picture(now.time_ms - lag_ms));
  std::erase_if(targets, [](const MovingTarget& target) { return !target.start.def->rewind; });
  for (MovingTarget& target : moving_targets(before, now)) {
    if (!target.start.def->rewind) targets.push_back(std::move(target));
  }
  const BodyRef met = setup_->fault == Fault::rocket_steps ? first_met_at_end(step, std::move(targets))
                                                           : first_met(step, targets);
  if (!met) return std::nullopt;
  return Meeting{met, can_strike(met->id, from.tick) ? std::optional(Blow{met->id}) : std::nullopt};
}

}  // namespace tickscope::arena
