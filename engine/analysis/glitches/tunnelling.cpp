// Bodies that go through what should have stopped them.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"

namespace tickscope::glitches {
namespace {

/// Whether something turned the body within the step, so that it did not go straight.
bool was_deflected(const Step& step, const Body& body) {
  if (!body.has_history()) return false;
  const Vec2d move = body.to.center - body.from.center;
  const Vec2d expected = (body.to.measured ? body.to.velocity : body.from.velocity) * step.seconds;
  return length(move - expected) > 0.1 * length(move) + 0.01;
}

/// One blast sends many bodies through many others, and that is one event.
void follow_launches(Step& step) {
  constexpr double sudden_gain = 5;
  std::map<std::size_t, std::vector<Body*>> struck;
  for (Body& body : step.bodies) {
    if (body.dynamic() && body.has_history() &&
        dot(body.to.velocity, body.to.velocity) > sudden_gain * sudden_gain &&
        length(body.to.velocity) - length(body.from.velocity) > sudden_gain)
      struck[body.island].push_back(&body);
  }
  if (struck.empty()) return;
  std::map<std::size_t, std::uint64_t> passed_on;
  for (const Body& body : step.bodies) {
    if (body.memory.launch && length(body.from.velocity) > sudden_gain)
      passed_on[body.island] = *body.memory.launch;
  }
  for (const auto& [island, bodies] : struck) {
    // A shot that the game fires on its own is an event of its own.
    if (step.islands[island].members > 1)
      passed_on.try_emplace(island, static_cast<std::uint64_t>(raw(step.frame.tick)));
    const auto launch = passed_on.find(island);
    for (Body* body : bodies)
      body->memory.launch = launch != passed_on.end() ? std::optional(launch->second) : std::nullopt;
  }
}

/// A piece of a wall of several layers is past a body that is still in the next layer.
bool is_in_next_layer(const Step& step, const Body& owner, const Piece& piece, const Piece& passed) {
  return std::ranges::any_of(step.nears, [&](const Near& near) {
    if (near.piece_a != &passed && near.piece_b != &passed) return false;
    const Body& other = step.bodies[near.piece_a == &passed ? near.b : near.a];
    const bool same_wall = &other == &owner || (other.def().is_static() && owner.def().is_static());
    return same_wall && near.piece_a != &piece && near.piece_b != &piece && near.gap < -passed.inner / 2;
  });
}

/// The body, other than the wall, that is deepest in this one.
BodyRef pusher_of(const Step& step, const Body& body, const Body& wall) {
  BodyRef pusher;
  double least = touching_gap;
  for (const Near& near : step.nears) {
    const Body& a = step.bodies[near.a];
    const Body& b = step.bodies[near.b];
    const Body& other = &a == &body ? b : a;
    if ((&a != &body && &b != &body) || &other == &wall || other.def().is_static() || near.gap >= least)
      continue;
    least = near.gap;
    pusher = other.solid->def;
  }
  return pusher;
}

std::string advice_on_speed(const Step& step, const Body& fast, const Body& slow) {
  const Solver solver = step.traits.solver;
  const bool has_bullets = is_a_box2d(solver);
  if (!has_bullets && solver != Solver::rapier) return step.advice().for_speed;
  if (!fast.dynamic())
    return has_bullets ? "make the body that it crossed a bullet, or move it more slowly"
                       : "enable CCD on the body that it crossed, or move it more slowly";
  if (!has_bullets)
    return fast.def().bullet ? "thicken the obstacle, or shorten the step" : step.advice().for_speed;
  if (fast.def().bullet && slow.def().bullet) return "two bullets do not stop each other, so slow one down";
  if (fast.def().bullet || slow.def().is_static())
    return "turn on continuous collision, thicken the obstacle or shorten the step";
  return step.advice().for_speed;
}

}  // namespace

struct Tunnelling::Pair {
  Key key;
  Body* mover;
  const Piece* piece;
  Body* wall;
  const Piece* barrier;
  double gap;
};

/// The part of a centre's way in this step that lies within one piece of the wall.
struct Tunnelling::Stretch : Pair {
  Crossing crossing;
  Vec2d from, to;  ///< In the wall's frame.

  Vec2d at(double share) const { return from + (to - from) * share; }
  Vec2d middle() const { return at((std::max(crossing.enter, 0.0) + crossing.leave) / 2); }
};

std::optional<Tunnelling::Stretch> Tunnelling::stretch_of(const Pair& pair) {
  const Body& wall = *pair.wall;
  // A circle's turning does not matter, and a fast turn of anything else bends the path beyond guessing.
  Placement wall_now = wall.to.place;
  if (pair.barrier->is_circle()) {
    wall_now = {wall.to.place.to_world(pair.barrier->center) - wall.from.place.rotate(pair.barrier->center),
                wall.from.place.x_axis};
  }
  if (dot(wall_now.x_axis, wall.from.place.x_axis) < 0.8) return std::nullopt;
  const Vec2d from = wall.from.place.to_local(pair.mover->from.place.to_world(pair.piece->center));
  const Vec2d to = wall_now.to_local(pair.mover->to.place.to_world(pair.piece->center));
  const std::optional<Crossing> crossing = crossing_of(*pair.barrier, from, to);
  if (!crossing || crossing->leave < 0 || crossing->enter > 1) return std::nullopt;
  return Stretch{pair, *crossing, from, to};
}

std::optional<Tunnelling::Entry> Tunnelling::entry_of(const Step& step, const Stretch& first) {
  const Body& mover = *first.mover;
  const Body& wall = *first.wall;
  const double moved = length(first.to - first.from);
  Entry entry{.tick = step.before,
              .wall = wall.id,
              .normal = wall.from.place.rotate(first.crossing.enter_normal),
              .speed = moved / step.seconds,
              .jumped = moved > first.piece->inner,
              .wall_was_faster = wall.travel > mover.travel};
  if (entry.jumped && !(entry.speed > step.limits.tunnel_speed)) return std::nullopt;
  if (!first.barrier->is_circle() && !wall.def().is_static()) entry.wall_angle = wall.from.angle;
  const Body& fast = entry.wall_was_faster ? wall : mover;
  const Vec2d aim = wall.from.place.unrotate(mover.from.velocity - wall.from.velocity) * step.seconds;
  const bool launched = fast.has_history() && length(aim) < moved / 2;
  // In a game's own log, a sudden move that is longer than any step is a teleport that was not declared.
  if (launched && !step.traits.logs_materials && moved > 1.25 * step.limits.clamp_distance &&
      was_deflected(step, fast))
    return std::nullopt;
  // A body that was pressed against the wall may come through with one push of the solver.
  const bool was_pressed =
      length(mover.earlier_move - wall.earlier_move) < moved / 2 && fast.age > 2 &&
      gap_between(*first.piece, *first.barrier, mover.from.place.seen_from(wall.from.place)) < touching_gap;
  if (!entry.jumped || launched || was_pressed) {
    const bool squeezed = !entry.jumped || (was_pressed && was_deflected(step, fast));
    entry.push = fast.pushed    ? Push::action
                 : fast.jointed ? Push::joint
                 : squeezed     ? Push::squeeze
                                : Push::speed;
    if (entry.push == Push::squeeze)
      entry.pusher = pusher_of(step, fast, entry.wall_was_faster ? mover : wall);
  }
  const bool turns_within_a_step =
      step.traits.solver != Solver::matter && step.traits.solver != Solver::arcade;
  if (turns_within_a_step && entry.push == Push::speed && was_deflected(step, mover)) {
    // It hit something. That must not be this wall, and the way that it set out must lead into it too.
    if (was_deflected(step, wall)) return std::nullopt;
    const auto aimed = crossing_of(*first.barrier, first.from, first.from + aim);
    const bool led_in =
        aimed && aimed->enter >= 0 && aimed->enter <= 1 && (aimed->leave <= 1 || first.crossing.leave > 1);
    if (!launched && !led_in) return std::nullopt;
  }
  return entry;
}

Story Tunnelling::story_of(const Step& step, const Entry& entry, const Body& fast, const Body& slow) {
  const auto told = [&](const char* verb, const std::string& by) {
    return fmt::format("{} {} {}{} between ticks {} and {}", step.label(fast), verb, step.label(slow), by,
                       entry.tick, step.frame.tick);
  };
  // A jointed body that takes this long was pulled the rest of the way.
  const bool lingered = entry.push == Push::speed && step.seconds_since(entry.tick) > aftermath_seconds;
  switch (lingered && fast.jointed ? Push::joint : entry.push) {
    case Push::speed: break;
    case Push::joint:
      return {told("was dragged through", " by a joint"),
              "limit how hard or how far the joint pulls, or thicken the obstacle"};
    case Push::action:
      return {told("was driven through", " by an action"), "push it less hard, or thicken the obstacle"};
    case Push::squeeze:
      if (!entry.pusher)
        return {told("was forced through", ""), "if the game sets its position, give it a velocity instead"};
      return {told("was forced through", " by " + step.label(*entry.pusher)),
              fmt::format("stop what pushes it, thicken the obstacle, or {}", step.advice().for_contacts)};
  }
  return {told("crossed", "") + " at " + step.speed(entry.speed), advice_on_speed(step, fast, slow)};
}

bool Tunnelling::leave(Step& step, const Entry& entry, std::span<const Stretch> run, Episodes& episodes) {
  const Stretch& last =
      *std::ranges::max_element(run, {}, [](const Stretch& each) { return each.crossing.leave; });
  Body& mover = *last.mover;
  const Body* wall = step.find(entry.wall);
  if (wall == nullptr) return false;
  const double turned = entry.wall_angle ? last.wall->from.angle - *entry.wall_angle : 0;
  const trig::SinCos turn = trig::sin_cos(static_cast<float>(turned));
  const Vec2d way_in = Placement{{}, {turn.cos, turn.sin}}.rotate(entry.normal);
  const bool far_side = dot(way_in, last.wall->from.place.rotate(last.crossing.leave_normal)) < -0.3;
  // Across a corner, only a jump that goes well in is more than a graze.
  const bool deep =
      entry.jumped && entry.tick == step.before && std::ranges::any_of(run, [](const Stretch& each) {
        return each.barrier->depth_of(each.middle()) >
               std::max(touching_gap, std::min(each.piece->inner, 0.4 * each.barrier->inner));
      });
  if ((!far_side && !deep) || (!last.barrier->is_line() && !wall->def().is_static() &&
                               is_in_next_layer(step, mover, *last.piece, *last.barrier)))
    return false;
  if (!wall->dynamic()) mover.memory.parting = {Parting::Way::through, wall->solid->def, step.frame.tick};
  const Body& fast = entry.wall_was_faster ? *wall : mover;
  const Body& slow = entry.wall_was_faster ? mover : *wall;
  const Vec2d point = entry.wall_was_faster ? mover.from.place.to_world(last.piece->center)
                                            : last.wall->from.place.to_world(last.middle());
  Episode& episode = episodes.add(step, {GlitchKind::tunnelling,
                                         key_of(mover.id, wall->id),
                                         entry.tick,
                                         {fast.id, slow.id},
                                         entry.speed,
                                         point,
                                         [&] { return story_of(step, entry, fast, slow); }});
  episode.needs_proof = !entry.jumped;
  if (entry.push == Push::speed) episode.stream = fast.memory.launch;
  return true;
}

std::optional<Tunnelling::Entry> Tunnelling::follow(Step& step, std::span<const Pair> pairs,
                                                    std::optional<Entry> entry, Episodes& episodes) {
  std::vector<Stretch> stretches;
  for (const Pair& pair : pairs) {
    if (const std::optional<Stretch> stretch = stretch_of(pair)) stretches.push_back(*stretch);
  }
  std::ranges::stable_sort(stretches, {}, [](const Stretch& each) { return each.crossing.enter; });
  // Pieces that touch are one obstacle.
  for (auto first = stretches.begin(), end = first; first != stretches.end(); first = end) {
    const double seam = std::min(touching_gap, first->piece->inner) / length(first->to - first->from);
    double leaves = first->crossing.leave;
    for (++end; end != stretches.end() && end->crossing.enter <= leaves + seam; ++end)
      leaves = std::max(leaves, end->crossing.leave);
    if (entry && entry->emerged && first->crossing.enter >= 0 && first->wall->id == entry->wall &&
        dot(first->wall->from.place.rotate(first->crossing.enter_normal), entry->normal) < 0) {
      episodes.withdraw(GlitchKind::tunnelling, key_of(first->mover->id, entry->wall));
      entry->emerged = false;
    } else if (first->crossing.enter >= 0 || (entry && entry->emerged)) {
      entry = first->crossing.enter >= 0 ? entry_of(step, *first) : std::nullopt;
    }
    if (leaves > 1) break;
    if (entry && leave(step, *entry, {first, end}, episodes) && std::prev(end)->gap < 0) {
      entry->emerged = true;
    } else {
      entry.reset();
    }
  }
  const bool is_clear = std::ranges::none_of(pairs, [](const Pair& pair) { return pair.gap < 0; });
  return is_clear && entry && entry->emerged ? std::nullopt : entry;
}

void Tunnelling::look(Step& step, Episodes& episodes) {
  follow_launches(step);
  std::vector<Pair> pairs;
  const auto add = [&](Body& mover, const Piece* piece, Body& wall, const Piece* barrier, double gap) {
    // The smaller piece's centre tells more, unless it is one tile of the scenery.
    if (piece->outer > barrier->outer && !barrier->is_line() && !wall.def().is_static()) return;
    // The centre is at least this far from the barrier.
    if (piece->is_line() || mover.travel + wall.travel < 0.99 * piece->inner + gap) return;
    const auto index = static_cast<std::size_t>(piece - mover.solid->pieces.data());
    pairs.push_back({{mover.id, index, wall.def().is_static() ? std::nullopt : std::optional(wall.id)},
                     &mover,
                     piece,
                     &wall,
                     barrier,
                     gap});
  };
  for (const Near& near : step.nears) {
    Body& a = step.bodies[near.a];
    Body& b = step.bodies[near.b];
    if (a.age == 0 || b.age == 0) continue;
    add(a, near.piece_a, b, near.piece_b, near.gap);
    add(b, near.piece_b, a, near.piece_a, near.gap);
  }
  std::stable_sort(pairs.begin(), pairs.end(), [](const Pair& a, const Pair& b) { return a.key < b.key; });
  const std::map<Key, Entry> earlier = std::exchange(entries_, {});
  for (auto first = pairs.begin(), end = first; first != pairs.end(); first = end) {
    end = std::find_if(first, pairs.end(), [&](const Pair& pair) { return first->key < pair.key; });
    const auto known = earlier.find(first->key);
    const auto entry = known != earlier.end() ? std::optional(known->second) : std::nullopt;
    if (const auto inside = follow(step, {first, end}, entry, episodes))
      entries_.emplace(first->key, *inside);
  }
}

}  // namespace tickscope::glitches
