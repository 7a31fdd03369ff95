#include "engine/analysis/glitches/scan.h"

#include <fmt/core.h>

#include "engine/analysis/glitches/events.h"
#include "engine/model/scenery.h"
#include "tickscope/model/error.h"

namespace tickscope::glitches {
namespace {

/// Across a longer run of left-out ticks, a body's path is unknown.
constexpr double longest_step_seconds = 0.11;
/// How long the solver is given to settle what an action did.
constexpr double settling_seconds = 0.25;
/// No detector looks further back than this many steps.
constexpr int old_age = 8;

Motion motion_of(const BodyState& state, const Solid& solid, double units_per_meter) {
  Motion motion{.angle = state.pose.angle, .measured = state.has_velocity()};
  motion.finite = is_finite(state.pose) && is_finite(state.velocity) && std::isfinite(state.spin);
  motion.place = Placement::of(state.pose, units_per_meter);
  motion.center = motion.place.to_world(solid.center);
  motion.velocity = widen(state.velocity) * (1 / units_per_meter);
  motion.spin = state.spin;
  return motion;
}

bool does_work(const JointDef& joint) {
  return (joint.can_drive() && joint.motor_on() && joint.motor_speed != 0) || joint.stiffness > 0 ||
         (joint.frequency_hz > 0 && joint.frequency_hz < rigid_hz) || joint.type == JointType::mouse ||
         joint.type == JointType::motor;
}

/// Union-find over one of the bodies' links, in which a set's root is its first member.
std::size_t root_of(std::vector<Body>& bodies, std::size_t Body::* link, std::size_t slot) {
  while (bodies[slot].*link != slot) slot = bodies[slot].*link = bodies[bodies[slot].*link].*link;
  return slot;
}

void unite(std::vector<Body>& bodies, std::size_t Body::* link, std::size_t a, std::size_t b) {
  if (!bodies[a].dynamic() || !bodies[b].dynamic()) return;
  a = root_of(bodies, link, a);
  b = root_of(bodies, link, b);
  bodies[std::max(a, b)].*link = std::min(a, b);
}

}  // namespace

Scan::Scan(const Header& header, const InputLog& inputs, const GlitchThresholds& thresholds)
    : inputs_(&inputs), capture_(!header.scene), blind_spots_(capture_) {
  step_.traits = traits_of(header);
  step_.limits = thresholds;
  step_.units_per_meter = header.units_per_meter;
  step_.tick_hz = header.tick_hz;
  step_.down = {0, header.y_down ? 1.0 : -1.0};
  if (capture_) return;
  step_.gravity = widen(header.scene->gravity) / header.units_per_meter;
  forces_persist_ = !header.scene->auto_clear_forces;
}

void Scan::take(Frame frame) {
  if (frame.lost) {
    blind_spots_.damage = after_damage_ = true;
    return;
  }
  if (!started_) first_tick_ = frame.tick;
  if (!started_ || after_damage_) followed_since_ = frame.tick;
  survey_scenery(frame);
  near_scenery_.list(frame, step_);
  if (frame.layout != step_.frame.layout) match_bodies(frame);
  step_.before = started_ ? step_.frame.tick : frame.tick;
  step_.frame = std::move(frame);
  step_.seconds = step_.seconds_since(step_.before);

  move_bodies(started_ && !after_damage_);
  started_ = true;
  if (std::exchange(after_damage_, false)) {
    // Nothing is known to have lasted through the gap, and anything may have been pushed in it.
    tunnelling_ = {};
    penetration_ = {};
    joint_stretch_ = {};
    lost_bounces_ = {};
    for (Body& body : step_.bodies) body.handled = step_.frame.tick;
  }
  read_passes();
  read_actions();
  const bool paired = find_nears();
  find_islands();
  for (Island& island : step_.islands) island.powered |= !paired;

  blind_spots_.look(step_);
  if (capture_) encounters_.look(step_);

  find_non_finite(step_, episodes_);
  find_speed_clamps(step_, episodes_);
  tunnelling_.look(step_, episodes_);
  find_escapes(step_, episodes_);
  find_ghost_collisions(step_, episodes_);
  lost_bounces_.look(step_, episodes_);
  penetration_.look(step_, episodes_);
  find_jitter(step_, episodes_);
  find_explosions(step_, episodes_);
  joint_stretch_.look(step_, episodes_);
  find_energy_gains(step_, episodes_);
}

/// Takes from scenery that is new what the detectors need of all bodies, near or far.
void Scan::survey_scenery(const Frame& frame) {
  const LayoutRef before = std::exchange(surveyed_, frame.layout);
  for (const BodyId id : scenery_differences(*before, *frame.layout)) {
    const std::optional<std::size_t> slot = scenery_slot(*frame.layout, id);
    if (!slot) continue;
    const BodyDef& def = *frame.layout->scenery->bodies()[*slot].def;
    blind_spots_.look_at_body(def, step_.traits);
    const Box box = solid_box(def, step_.units_per_meter, !step_.traits.marks_sensors);
    const Pose& pose = frame.layout->scenery->states()[*slot].pose;
    if (!box.empty()) step_.world.add(Placement::of(pose, step_.units_per_meter).to_world(box));
  }
}

/// A body of the last frame's scenery, as if it had been followed all along.
Body Scan::body_from_scenery(const LayoutBody& entry) const {
  Body body{.id = entry.id,
            .jumped = entry.jumped,
            .solid = std::make_shared<Solid>(entry.def, step_.units_per_meter, !step_.traits.marks_sensors)};
  body.from = body.to = motion_of(*step_.frame.state_of(entry.id), *body.solid, step_.units_per_meter);
  body.arrived = std::max(entry.jumped, first_tick_);
  if (body.arrived > first_tick_ || first_tick_ == Tick{})
    body.arrival = entry.jumped == entry.born ? Arrival::made : Arrival::moved;
  body.age = static_cast<int>(
      std::clamp<std::int64_t>(step_.frame.tick - std::max(body.arrived, followed_since_), 0, old_age));
  return body;
}

void Scan::match_bodies(const Frame& frame) {
  std::vector<Body> bodies;
  bodies.reserve(frame.bodies().size());
  auto old = step_.bodies.begin();
  for (const LayoutBody& entry : frame.bodies()) {
    while (old != step_.bodies.end() && old->id < entry.id) ++old;
    const bool listed = old != step_.bodies.end() && old->id == entry.id;
    const LayoutBody* aside = listed ? nullptr : step_.frame.layout->find(entry.id);
    const bool known = listed || aside != nullptr;
    Body& body = bodies.emplace_back(listed  ? *old
                                     : known ? body_from_scenery(*aside)
                                             : Body{.id = entry.id});
    const bool redefined = !known || (body.solid->def != entry.def && body.def() != *entry.def);
    if (redefined)
      body.solid = std::make_shared<Solid>(entry.def, step_.units_per_meter, !step_.traits.marks_sensors);
    if (!known || body.jumped != entry.jumped) body.memory = {};
    if (redefined || body.jumped != entry.jumped) body.age = -1;
    if (started_ && body.age < 0) body.handled = frame.tick;
    if (body.age < 0) {
      const bool seen_coming = !after_damage_ && (started_ || frame.tick == Tick{});
      if (seen_coming && (!started_ || entry.born > step_.frame.tick)) {
        body.arrival = Arrival::made;
      } else if (seen_coming && known) {
        body.arrival = body.jumped != entry.jumped ? Arrival::moved : Arrival::reshaped;
      } else {
        body.arrival = Arrival::unknown;
      }
      body.arrived = frame.tick;
    }

    body.jumped = entry.jumped;
    body.jointed = false;
  }
  step_.bodies = std::move(bodies);
  unpaired_.clear();
  for (const JointRef& joint : frame.layout->joints) {
    for (const BodyId id : joint->bodies) {
      if (frame.layout->find(id) != nullptr) step_.bodies[frame.layout->body_slot(id)].jointed = true;
    }
    if (!joint->collide_connected.value_or(joint->type == JointType::pulley))
      unpaired_.push_back(key_of(joint->bodies[0], joint->bodies[1]));
  }
  std::sort(unpaired_.begin(), unpaired_.end());
}

void Scan::move_bodies(bool follows) {
  const bool sparse = step_.frame.tick - step_.before > 1 && step_.seconds > longest_step_seconds;
  for (std::size_t slot = 0; slot < step_.bodies.size(); ++slot) {
    Body& body = step_.bodies[slot];
    Motion now = motion_of(step_.frame.states[slot], *body.solid, step_.units_per_meter);
    if (!body.memory.home) body.memory.home = now.center;
    body.age = follows && now.finite && body.to.finite ? std::min(body.age + 1, old_age) : 0;
    if (sparse && body.age > 0) {
      const bool rested = now.center == body.to.center && now.angle == body.to.angle;
      blind_spots_.sparse_frames |= !rested;
      body.age = rested ? old_age : 0;
    }
    body.earlier_move = body.to.center - body.from.center;
    body.earlier_velocity = body.from.velocity;
    body.from = body.age > 0 || !now.finite ? body.to : now;
    body.travel = body.detour = 0;
    if (body.age > 0) {
      const Vec2d move = now.center - body.from.center;
      const double turn = shorter_arc(body.from.angle, now.angle);
      if (!now.measured) {
        now.velocity = move / step_.seconds;
        now.spin = turn / step_.seconds;
      }
      const Vec2d aimed = body.from.velocity * step_.seconds;
      if (body.dynamic() && length(move - aimed) > touching_gap)
        body.detour = std::min(length(aimed), step_.limits.clamp_distance);
      body.travel =
          std::max(length(move), body.detour) + (body.solid->round ? 0 : std::abs(turn) * body.solid->reach);
    }
    body.to = now;
    body.pushed = false;
  }
}

void Scan::read_passes() {
  std::erase_if(step_.frame.contacts, [&](const Contact& contact) {
    if (contact.passes()) passing_[key_of(contact.a, contact.b)] = step_.frame.tick;
    return contact.passes();
  });
  std::erase_if(passing_,
                [&](const auto& pair) { return step_.seconds_since(pair.second) > settling_seconds; });
}

void Scan::read_actions() {
  const InputLog::Map& log = inputs_->by_tick();
  // A capture may log a push in the tick whose frame already shows it.
  const Tick end = step_.frame.tick + (capture_ ? 1 : 0);
  step_.unaimed_action = false;
  for (auto at = log.lower_bound(step_.before); at != log.end() && at->first < end; ++at) {
    for (const Action& action : at->second) {
      step_.unaimed_action |= !step_.traits.only_physics && !action.params.has("body");
      try {
        read_action(action);
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the game refused it too.
      }
    }
  }
  for (Body& body : step_.bodies) {
    body.pushed |= body.id == held_ || forced_.contains(body.id);
    if (body.pushed) body.handled = step_.frame.tick;
  }
}

void Scan::read_action(const Action& action) {
  if (action.verb == "release") held_.reset();
  if (action.verb == "set_gravity" && step_.gravity)
    step_.gravity = widen(action.params.vec2("value")) / step_.units_per_meter;
  if (!action.params.has("body") || step_.find(action.body()) == nullptr) return;
  Body& body = step_.bodies[step_.frame.layout->body_slot(action.body())];
  body.pushed = true;
  if (action.verb == "grab" && body.dynamic()) held_ = body.id;
  if (forces_persist_ && (action.verb == "force" || action.verb == "torque")) forced_.insert(body.id);
}

bool Scan::find_nears() {
  std::vector<BoxTree::Item> movers;
  std::vector<BoxTree::Item> walls;
  for (std::size_t slot = 0; slot < step_.bodies.size(); ++slot) {
    const Body& body = step_.bodies[slot];
    if (!body.to.finite || body.solid->pieces.empty()) continue;
    Box box = body.to.place.to_world(body.solid->box);
    if (body.travel > 0) box.add(body.from.place.to_world(body.solid->box).grown(body.detour));
    if (!is_finite(box.low) || !is_finite(box.high)) continue;
    if (!body.dynamic()) step_.world.add(box);
    (body.def().is_static() ? walls : movers).push_back({box.grown(touching_gap), slot});
  }
  if (walls != walls_) {
    walls_ = walls;
    wall_tree_ = BoxTree(std::move(walls));
  }
  step_.nears.clear();
  step_.passes.clear();
  const BoxTree tree(movers);
  // In a world that has blown up or collapsed to a point, everything is near everything.
  std::size_t allowance = 100'000 + 100 * movers.size();
  std::vector<std::size_t> met;
  for (const BoxTree::Item& mover : movers) {
    if (!step_.bodies[mover.index].dynamic()) continue;
    const auto pair = [&](std::size_t other) {
      if (allowance == 0 || (other <= mover.index && step_.bodies[other].dynamic())) return;
      --allowance;
      add_nears(mover.index, other);
    };
    tree.query(mover.box, pair);
    // In order of id, so that which wall is named does not hang on what else the tree holds.
    met.clear();
    wall_tree_.query(mover.box, [&](std::size_t wall) { met.push_back(wall); });
    std::ranges::sort(met);
    for (const std::size_t wall : met) pair(wall);
    if (allowance > 0) continue;
    step_.nears.clear();
    blind_spots_.crowd = true;
    return false;
  }
  return true;
}

void Scan::add_nears(std::size_t a, std::size_t b) {
  const Body& first = step_.bodies[a];
  const Body& second = step_.bodies[b];
  if (first.jointed && std::binary_search(unpaired_.begin(), unpaired_.end(), key_of(first.id, second.id)))
    return;
  const bool passing = passing_.contains(key_of(first.id, second.id));
  const Placement now = first.to.place.seen_from(second.to.place);
  const Placement then = first.from.place.seen_from(second.from.place);
  for (const Piece& piece : first.solid->pieces) {
    Box swept = Box::around(now.to_world(piece.center), piece.outer + touching_gap);
    swept.add(
        Box::around(then.to_world(piece.center), piece.outer + touching_gap + first.detour + second.detour));
    second.solid->tree.query(swept, [&](std::size_t index) {
      const Piece& other = second.solid->pieces[index];
      const bool collides = !passing && can_collide(piece, other);
      if (!collides && !second.def().is_static()) return;
      const double gap = gap_between(piece, other, now);
      if (gap <= (collides ? touching_gap : 0) + first.travel + second.travel)
        (collides ? step_.nears : step_.passes).push_back({a, b, &piece, &other, gap});
    });
  }
}

void Scan::find_islands() {
  std::vector<Body>& bodies = step_.bodies;
  const Layout& layout = *step_.frame.layout;
  for (std::size_t slot = 0; slot < bodies.size(); ++slot) bodies[slot].island = bodies[slot].assembly = slot;
  std::vector<Island>& islands = step_.islands;
  islands.assign(bodies.size(), {});
  const auto link = [&](std::size_t a, std::size_t b) {
    unite(bodies, &Body::island, a, b);
    if (bodies[a].dynamic() == bodies[b].dynamic()) return;
    if (bodies[b].dynamic()) std::swap(a, b);
    const Body& support = bodies[b];
    islands[a].supported = true;
    islands[a].handled |= support.pushed;
    islands[a].powered |= support.travel > 0 || support.to.spin != 0 || support.to.velocity != Vec2d{};
  };
  for (const Near& near : step_.nears) link(near.a, near.b);
  for (const JointRef& joint : layout.joints) {
    if (layout.find(joint->bodies[0]) == nullptr || layout.find(joint->bodies[1]) == nullptr) continue;
    const std::size_t a = layout.body_slot(joint->bodies[0]);
    const std::size_t b = layout.body_slot(joint->bodies[1]);
    link(a, b);
    unite(bodies, &Body::assembly, a, b);
    islands[bodies[a].dynamic() ? a : b].powered |= does_work(*joint);
  }
  for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
    Body& body = bodies[slot];
    body.assembly = root_of(bodies, &Body::assembly, slot);
    body.island = root_of(bodies, &Body::island, slot);
    Island& island = islands[body.island];
    island.handled |= islands[slot].handled || body.pushed ||
                      (body.handled && step_.seconds_since(*body.handled) < settling_seconds);
    if (island.members++ == 0 || body.solid->mass > bodies[island.heaviest].solid->mass)
      island.heaviest = slot;
    island.powered |= islands[slot].powered;
    island.supported |= islands[slot].supported;
  }
}

GlitchReport Scan::report() const {
  const auto counts = capture_ ? encounters_.judge() : [](const Episode&) { return true; };
  GlitchReport report{events_of(episodes(), counts, step_.tick_hz), blind_spots_.list(step_)};
  if (const auto doubted = std::ranges::find_if_not(episodes(), counts); doubted != episodes().end()) {
    report.unchecked.push_back(
        fmt::format("tunnelling, penetration: bodies that are not seen to stop each other are taken not to "
                    "collide, such as "
                    "{} and what it passed at tick {}",
                    doubted->subject, doubted->ticks.first));
  }
  return report;
}

}  // namespace tickscope::glitches
