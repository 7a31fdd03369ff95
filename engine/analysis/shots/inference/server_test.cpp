// A shot as the server tests it, by its log and by any hypotheses.
#include "engine/analysis/shots/inference/hypothesis.h"
#include "engine/analysis/shots/view_time.h"
#include "engine/model/outline.h"

namespace tickscope {
namespace {

using Guess = Hypothesis::Kind;

/// A log that gives its times to one decimal puts a request this far past a bound that it is on.
constexpr double logged_rounding_ms = 0.051;

Rewind rewind_by(const Past& past, const Shot& shot, const Policy& policy) {
  Rewind rewind = choose_rewind(shot, policy, past.now_ms(), past.first_ms());
  if (std::abs(rewind.used_ms - rewind.requested_ms) <= logged_rounding_ms) rewind.clamp = Clamp::none;
  return rewind;
}

Rewind rewind_at(const Past& past, const Shot& shot, const Policy& policy, std::optional<double> used_ms) {
  Rewind rewind = rewind_by(past, shot, policy);
  if (!used_ms) return rewind;
  // A server that keeps whole ticks stops up to a tick from the bound. One that went elsewhere was not
  // clamped.
  const double from_bound_ms = std::abs(*used_ms - rewind.used_ms);
  if (from_bound_ms >= std::abs(*used_ms - rewind.requested_ms) ||
      from_bound_ms > past.header().tick_ms() + time_slack_ms(rewind.used_ms))
    rewind.clamp = Clamp::none;
  rewind.used_ms = *used_ms;
  return rewind;
}

std::string team_of_shooter(const Past& past, const Shot& shot) {
  const BodyDef* shooter = past.present().def_of(shot.shooter);
  return shooter != nullptr ? shooter->team.name : "";
}

/// That of the opponent which the attack passes closest to.
std::optional<double> victims_rtt_ms(const Past& past, const Shot& shot, const Pings& pings, double time_ms) {
  const std::string team = team_of_shooter(past, shot);
  const Moment world = past.at(time_ms);
  const AttackQuery query = server_query(shot);
  std::optional<double> rtt_ms;
  double least = std::numeric_limits<double>::infinity();
  for (const Target& target : world.targets()) {
    if (target.def->is_static() || (!team.empty() && target.def->team.name == team)) continue;
    const std::optional<double> own_ms = pings.of(target.def->id, shot.tick);
    const std::optional<Approach> approach = own_ms ? query.approach_to(target) : std::nullopt;
    if (approach && approach->gap < least) std::tie(least, rtt_ms) = std::pair(approach->gap, own_ms);
  }
  return rtt_ms;
}

double whole_tick_ms(const Past& past, double time_ms, Guess kind) {
  const Bracket bracket = past.around(time_ms + logged_rounding_ms);
  const bool on_a_tick = time_ms - bracket.from->time_ms <= logged_rounding_ms;
  const bool later =
      kind == Guess::tick_after ? !on_a_tick : kind == Guess::nearest_tick && bracket.share > 0.5;
  return (later ? bracket.to : bracket.from)->time_ms;
}

/// Empty if the hypothesis leaves the time as it is.
std::optional<double> assumed_time_ms(const Past& past, const Shot& shot, const Assumptions& assumed,
                                      const Hypothesis& hypothesis, const ServerTest& test) {
  const double used_ms = test.rewind.used_ms;
  if (hypothesis.kind == Guess::posed_time) return time_of_poses(past, test.side.poses, used_ms);
  if (!hypothesis.is_about_time() || !test.side.poses.empty()) return std::nullopt;
  if (hypothesis.kind == Guess::shifted) return std::min(used_ms + hypothesis.amount, past.now_ms());
  if (hypothesis.kind <= Guess::tick_after) return whole_tick_ms(past, used_ms, hypothesis.kind);
  // A server may log the time that it worked out for an attack, and then not use it.
  if (hypothesis.kind == Guess::weapon_not_rewound)
    return shot.attack.weapon == hypothesis.name ? std::optional(past.now_ms()) : std::nullopt;
  if (hypothesis.kind == Guess::no_rewind) return past.now_ms();
  if (shot.server->used_ms) return std::nullopt;
  const auto by = [&](TimeSource source, double rtt_ms, double interp_ms) {
    Policy policy = test.policy;
    policy.time = source;
    return rewind_by(past, {.rtt_ms = rtt_ms, .interp_ms = interp_ms, .view_ms = shot.view_ms}, policy)
        .used_ms;
  };
  switch (hypothesis.kind) {
    case Guess::view_time: return by(TimeSource::view, shot.rtt_ms, shot.interp_ms);
    case Guess::full_rtt: return by(TimeSource::full_rtt, shot.rtt_ms, shot.interp_ms);
    case Guess::half_rtt: return by(TimeSource::half_rtt, shot.rtt_ms, shot.interp_ms);
    case Guess::no_interp: return by(TimeSource::full_rtt, shot.rtt_ms, 0);
    case Guess::victim_ping: {
      const std::optional<double> rtt_ms = victims_rtt_ms(past, shot, *assumed.pings, used_ms);
      return rtt_ms ? std::optional(by(TimeSource::full_rtt, *rtt_ms, shot.interp_ms)) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

/// Adds to a side what it would have logged of the bodies that it says nothing about.
class WorldAssumer {
 public:
  WorldAssumer(const Past& past, const Shot& shot, ServerTest& test)
      : past_(past), shot_(shot), side_(test.side), then_(past.around(test.rewind.used_ms)) {}

  void assume(const Hypothesis& hypothesis) {
    const std::string team = team_of_shooter(past_, shot_);
    switch (hypothesis.kind) {
      case Guess::kinematic_not_rewound:
        return keep_present_poses([](const BodyDef& def) { return def.kind == BodyKind::kinematic; });
      case Guess::teammates_not_rewound:
        return keep_present_poses([&](const BodyDef& def) { return !team.empty() && def.team.name == team; });
      case Guess::name_not_rewound:
        return keep_present_poses([&](const BodyDef& def) { return def.label() == hypothesis.name; });
      case Guess::present_angles: return keep_present_angles();
      case Guess::scaled_shapes: return scale_shapes(static_cast<float>(hypothesis.amount));
      case Guess::present_shapes: return keep_present_shapes();
      case Guess::old_life: return bring_back_old_lives();
      case Guess::gone_left_out: return leave_out_the_gone();
      case Guess::gone_after_the_shot: return keep_the_just_gone();
      default: return;
    }
  }

 private:
  bool has_pose(BodyId id) const {
    return std::ranges::count(side_.poses, id, &BodyRow::id) > 0 || std::ranges::count(side_.absent, id) > 0;
  }
  bool has_shapes(BodyId id) const { return std::ranges::count(side_.shapes, id, &BodyShapes::id) > 0; }
  bool has_lived_through(const LayoutBody& now) const {
    return !now.def->is_static() && now.jumped <= then_.from->tick && then_.from->def_of(now.id) != nullptr;
  }

  void keep_present_poses(const std::function<bool(const BodyDef&)>& chosen) {
    for (const LayoutBody& body : past_.present().bodies()) {
      if (has_lived_through(body) && chosen(*body.def) && !has_pose(body.id))
        side_.poses.push_back({body.id, *past_.present().state_of(body.id)});
    }
  }

  void keep_present_angles() {
    for (const LayoutBody& body : past_.present().bodies()) {
      if (!has_lived_through(body) || has_pose(body.id)) continue;
      side_.poses.push_back(
          {body.id, {{then_.pose_of(body.id)->position, past_.present().state_of(body.id)->pose.angle}}});
    }
  }

  void scale_shapes(float scale) {
    for (const LayoutBody& body : then_.from->bodies()) {
      if (body.def->is_static() || has_shapes(body.id)) continue;
      side_.shapes.push_back({body.id, body.def->shapes});
      for (Shape& shape : side_.shapes.back().shapes) {
        shape.radius *= scale;
        shape.size = shape.size * scale;
        for (Vec2& point : shape.points) point = point * scale;
      }
    }
  }

  void keep_present_shapes() {
    for (const LayoutBody& body : past_.present().bodies()) {
      if (has_lived_through(body) && !has_shapes(body.id) &&
          then_.from->def_of(body.id)->shapes != body.def->shapes)
        side_.shapes.push_back({body.id, body.def->shapes});
    }
  }

  void bring_back_old_lives() {
    for (const LayoutBody& body : past_.present().bodies()) {
      if (body.def->is_static() || body.jumped <= then_.from->tick || body.id == shot_.shooter) continue;
      const auto last = past_.last_with(body.id, then_.from->tick + 1);
      if (!last) continue;
      if (!has_shapes(body.id) && last != then_.from)
        side_.shapes.push_back({body.id, last->def_of(body.id)->shapes});
      if (has_pose(body.id)) continue;
      const Pose& ended = last->state_of(body.id)->pose;
      const BodyState* next = then_.to->state_of(body.id);
      side_.poses.push_back(
          {body.id, {next != nullptr ? interpolate(ended, next->pose, then_.share) : ended}});
    }
  }

  void leave_out_the_gone() {
    for (const LayoutBody& body : then_.from->bodies()) {
      if (!body.def->is_static() && past_.present().def_of(body.id) == nullptr && !has_pose(body.id))
        side_.absent.push_back(body.id);
    }
  }

  void keep_the_just_gone() {
    if (then_.from->tick < shot_.tick || shot_.tick <= past_.first_tick()) return;
    Frame before = *past_.frame(shot_.tick - 1);
    list_bodies(before, scenery_differences(*before.layout, *past_.present().layout));
    for (const LayoutBody& body : before.bodies()) {
      if (past_.present().def_of(body.id) == nullptr && !has_pose(body.id))
        side_.poses.push_back({body.id, *before.state_of(body.id)});
    }
  }

  const Past& past_;
  const Shot& shot_;
  ShotSide& side_;
  Bracket then_;
};

void assume_rule(const Past& past, const Shot& shot, const Hypothesis& hypothesis, QueryRules& rules) {
  switch (hypothesis.kind) {
    case Guess::by_centre: rules.by_centre = true; break;
    case Guess::area_query: rules.area_scale = hypothesis.amount; break;
    case Guess::ranks_part: rules.parts.push_back(hypothesis.name); break;
    case Guess::hides_category:
      rules.hidden_categories |= 1U << static_cast<unsigned>(hypothesis.amount);
      break;
    case Guess::passes_teammates: rules.passed_team = team_of_shooter(past, shot); break;
    case Guess::passes_walls: rules.passes_walls = true; break;
    case Guess::as_point: rules.as_point = true; break;
    case Guess::steps_only: rules.steps_only = true; break;
    default: break;
  }
}

}  // namespace

Moment ServerTest::world(const Past& past) const {
  return as_logged(past.rewound_to(rewind.used_ms), side, past, rewind.used_ms);
}

ServerTest server_test_of(const Past& past, const Shot& shot, const Policy& policy) {
  return {policy, rewind_by(past, shot, policy), {}, {.parts = policy.parts}};
}

ServerTest server_test_of(const Past& past, const Shot& shot, const Assumptions& assumed) {
  ServerTest test = server_test_of(past, shot, past.header().policy);
  test.side = *shot.server;
  for (const Hypothesis& hypothesis : assumed.hypotheses) {
    if (hypothesis.kind == Guess::limited && !test.side.used_ms && test.side.poses.empty())
      test.policy.max_rewind_ms = std::min(test.policy.max_rewind_ms, hypothesis.amount);
  }
  test.rewind = rewind_at(past, shot, test.policy, test.side.used_ms);
  for (const Hypothesis& hypothesis : assumed.hypotheses) {
    if (const std::optional<double> time_ms = assumed_time_ms(past, shot, assumed, hypothesis, test))
      test.rewind = rewind_at(past, shot, test.policy, time_ms);
  }
  if (assumed.hypotheses.empty()) return test;
  WorldAssumer assumer(past, shot, test);
  for (const Hypothesis& hypothesis : assumed.hypotheses) {
    if (!shot.attack.projectile) assumer.assume(hypothesis);
    assume_rule(past, shot, hypothesis, test.rules);
  }
  return test;
}

Moment as_logged(Moment world, const ShotSide& side, const Past& past, double time_ms, const IdTable* ids) {
  for (const BodyRow& row : side.poses) {
    const Target* known = world.find(row.id);
    BodyRef def = known != nullptr ? known->def : past.definition(row.id, time_ms);
    if (!def) {
      def = std::make_shared<const BodyDef>(BodyDef{
          .id = row.id, .kind = BodyKind::dynamic, .written_id = ids != nullptr ? ids->text(row.id) : ""});
    }
    const float reach = known != nullptr ? known->reach : reach_of(def->shapes);
    world.put({std::move(def), row.state.pose, reach});
  }
  for (const BodyShapes& logged : side.shapes) world.reshape(logged.id, logged.shapes);
  for (const BodyId id : side.absent) world.remove(id);
  return world;
}

Calls logged_calls(const ShotSide& side, const Past& past, double time_ms) {
  Calls calls;
  const auto add = [&](BodyId id) {
    const BodyRef def = past.definition(id, time_ms);
    calls.push_back({id, calls.empty() ? side.part : "", def && def->is_static()});
  };
  if (side.hits) {
    std::ranges::for_each(*side.hits, add);
  } else if (side.hit) {
    add(*side.hit);
  }
  return calls;
}

}  // namespace tickscope
