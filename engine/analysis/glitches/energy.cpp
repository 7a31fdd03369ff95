// Motion that comes from nowhere: all at once, or little by little.
#include <fmt/core.h>

#include <set>

#include "engine/analysis/glitches/detectors.h"

namespace tickscope::glitches {
namespace {

/// A solver gives back some of what an impact seemed to lose, so a loss is remembered for about this long.
constexpr double memory_seconds = 0.5;
/// In J/kg: a rise of 5 cm under Earth's gravity.
constexpr double least_gain = 0.5;

double kinetic_energy(const Body& body, const Motion& motion) {
  const Solid& solid = *body.solid;
  return (solid.mass * dot(motion.velocity, motion.velocity) + solid.inertia * motion.spin * motion.spin) / 2;
}

/// The solver also lifts bodies out of overlaps, and may stop one partway through a step. So gravity is
/// credited with the move that was seen or the one that the velocity gives, whichever is kinder.
double energy_gained(const Step& step, const Body& body) {
  const Vec2d weight = step.gravity_on(body) * body.solid->mass;
  const double work =
      std::max(dot(weight, body.to.center - body.from.center), dot(weight, body.to.velocity) * step.seconds);
  return kinetic_energy(body, body.to) - kinetic_energy(body, body.from) - work;
}

bool is_left_alone(const Island& island) { return !island.handled && !island.powered; }

/// When bodies that touch nothing shoot off together, the game is pushing everything about.
bool is_game_pushing(const Step& step) {
  std::set<BodyId> touching;
  for (const Contact& contact : step.frame.contacts) touching.insert({contact.a, contact.b});
  return std::ranges::count_if(step.bodies, [&](const Body& body) {
           const bool is_free =
               touching.empty() ? step.islands[body.island].members == 1 : !touching.contains(body.id);
           return body.dynamic() && body.has_history() && is_free && !body.jointed &&
                  length(body.to.velocity) - length(body.from.velocity) > step.limits.explosion_speed / 4;
         }) > 1;
}

/// The bounciest of its own shapes and of those that it met in this step.
std::pair<const Body*, float> bounciest_at(const Step& step, const Body& body) {
  std::pair<const Body*, float> most{&body, 0};
  for (const Near& near : step.nears) {
    if (&step.bodies[near.a] != &body && &step.bodies[near.b] != &body) continue;
    for (const auto& [slot, piece] : {std::pair(near.a, near.piece_a), std::pair(near.b, near.piece_b)}) {
      if (piece->shape->restitution > most.second) most = {&step.bodies[slot], piece->shape->restitution};
    }
  }
  return most;
}

Story story_of_blast(const Step& step, const Body& body, double misfit) {
  const std::string what =
      fmt::format("{} was flung to {} in one tick", step.label(body), step.speed(length(body.to.velocity)));
  if (misfit > 0)
    return {fmt::format("{}, by a joint that was made {} from where it holds its ends", what,
                        step.distance(misfit)),
            "give the joint the length at which its bodies stand"};
  if (const auto [bouncy, restitution] = bounciest_at(step, body); restitution > 1)
    return {fmt::format("{}, by a bounce with the restitution of {:.3g} that {} has", what, restitution,
                        step.label(*bouncy)),
            "keep restitution at or below 1"};
  if (body.jointed)
    return {what + ", with nothing to push it but its joints",
            fmt::format("look for joints that fight each other, or {}", step.advice().for_joints)};
  return {what + ", with nothing to push it",
          "look for overlapping bodies, or a force that is far too large"};
}

Story story_of_gain(const Step& step, const Body& body, double joules, double share, bool among_joints) {
  const std::string what =
      fmt::format("{} gained {:.3g} J, or {:.0f}% of its energy", step.label(body), joules, share * 100);
  if (const auto [bouncy, restitution] = bounciest_at(step, body); restitution > 0.9)
    return {
        fmt::format("{}, from the restitution of {:.3g} that {} has", what, restitution, step.label(*bouncy)),
        restitution > 1 ? "keep restitution at or below 1" : "lower it a little"};
  if (among_joints)
    return {what + ", with nothing to push it but joints",
            "add iterations or damping, or bring the masses closer"};
  return {what + ", with nothing to push it", "add iterations, or bring the masses closer"};
}

/// For a game whose forces are unseen. A jump or a bumper gives one speed again and again; only a fault
/// makes each rebound faster than the one before.
void follow_bounces(const Step& step, Body& body, Episodes& episodes) {
  constexpr int needed = 3;
  auto& bounce = body.memory.bounce;
  const Island& island = step.islands[body.island];
  if (!body.has_history() || !is_left_alone(island) || body.jointed || island.members > 1 ||
      bounce.touching_steps > 6) {
    bounce = {};
    return;
  }
  if (island.supported) {
    if (bounce.touching_steps++ == 0) bounce.arrival = body.from.velocity;
    return;
  }
  if (std::exchange(bounce.touching_steps, 0) == 0) return;
  const double speed = length(body.to.velocity);
  if (length(body.to.velocity - bounce.arrival) < 0.5 * speed) return;  // It only passed close by.
  // Down a flight of stairs each rebound is faster too, but slower than its own arrival.
  const bool gained =
      speed > 1.02 * bounce.last && speed > length(bounce.arrival) && speed > 1 && bounce.last > 0;
  bounce.gains = gained ? bounce.gains + 1 : 0;
  bounce.last = speed;
  if (!gained) {
    bounce.first = speed;
    bounce.since = step.before;
  }
  const double share = speed * speed / (bounce.first * bounce.first) - 1;
  if (bounce.gains < needed || !(share > step.limits.energy_share)) return;
  episodes.add(
      step,
      {GlitchKind::energy_gain, key_of(body), bounce.since, {body.id}, share, body.to.center, [&] {
         return Story{
             fmt::format("{} left each of {} bounces faster than the last, and gained {:.0f}% in energy",
                         step.label(body), bounce.gains, share * 100),
             "keep restitution at or below 1"};
       }});
}

}  // namespace

void find_explosions(Step& step, Episodes& episodes) {
  struct Tally {
    double before = 0;
    double after = 0;
    double fastest = 0;  ///< Of any point, before.
    double misfit = 0;
    bool unknown = false;
  };
  std::vector<Tally> tallies(step.bodies.size());
  for (Body& body : step.bodies) {
    if (!body.dynamic()) continue;
    Tally& tally = tallies[body.island];
    const double speed = length(body.from.velocity) + std::abs(body.from.spin) * body.solid->reach;
    tally.before += kinetic_energy(body, body.from);
    tally.after += kinetic_energy(body, body.to);
    tally.misfit = std::max(tally.misfit, std::exchange(body.memory.energy.misfit, 0));
    tally.fastest = std::max({tally.fastest, speed, std::exchange(body.memory.energy.earlier_speed, speed)});
    tally.unknown |= !body.has_history() || (!step.traits.only_physics && body.age < 3);
  }
  std::optional<bool> game_pushes;
  std::optional<Sighting> blast;
  for (Body& body : step.bodies) {
    if (!body.dynamic()) continue;
    const Tally& tally = tallies[body.island];
    const double speed = length(body.to.velocity);
    const double gain = speed - length(body.from.velocity) - length(step.gravity_on(body)) * step.seconds;
    // Other games launch bodies unseen, and their masses may be guesses.
    const bool alone = step.islands[body.island].members <= 1 && !body.jointed;
    const double least = step.limits.explosion_speed * (step.traits.only_physics || !alone ? 1 : 4);
    bool flung = !tally.unknown && !(alone && step.unaimed_action) &&
                 is_left_alone(step.islands[body.island]) && gain > least &&
                 (step.traits.only_physics ? tally.after > 2 * tally.before : speed > 3 * tally.fastest);
    if (flung && !alone && !step.traits.only_physics) {
      if (!game_pushes) game_pushes = is_game_pushing(step);
      flung = !*game_pushes;
    }
    flung |= tally.misfit > 0 && body.has_history() && !body.pushed && gain > least;
    // Among bare poses, one long move is a teleport that was not declared. An explosion flies on.
    const bool flew_on =
        std::exchange(body.memory.energy.flung, flung) && body.age > 1 &&
        dot(body.to.velocity, body.from.velocity) > 0.25 * dot(body.from.velocity, body.from.velocity);
    if (body.to.measured ? !flung : !flew_on) continue;
    if (!blast) blast = {GlitchKind::explosion, 0, step.before - (body.to.measured ? 0 : 1)};
    blast->bodies.push_back(body.id);
    if (speed <= blast->size) continue;
    std::swap(blast->bodies.front(), blast->bodies.back());
    blast->size = speed;
    blast->point = body.from.center;
    blast->tell = [&step, &body, misfit = tally.misfit] { return story_of_blast(step, body, misfit); };
  }
  if (!blast) return;
  // The same energy is not reported again as a slow gain.
  for (const BodyId id : blast->bodies)
    step.islands[step.bodies[step.frame.layout->body_slot(id)].island].powered = true;
  episodes.add(step, *blast);
}

void find_energy_gains(Step& step, Episodes& episodes) {
  if (!step.traits.only_physics) {
    for (Body& body : step.bodies) {
      if (body.dynamic()) follow_bounces(step, body, episodes);
    }
    return;
  }
  // Bodies that touch trade energy, so it is added up by island, and shared out again by mass.
  struct IslandEnergy {
    double mass = 0;
    double surplus = 0;
    double gained = 0;
    double peak = 0;
    bool unknown = false;
    bool jointed = false;
    const Body* gainer = nullptr;
    double most = 0;
  };
  std::vector<IslandEnergy> all(step.bodies.size());
  const double kept = memory_seconds / (memory_seconds + step.seconds);
  for (Body& body : step.bodies) {
    if (body.solid->mass == 0) continue;
    IslandEnergy& island = all[body.island];
    auto& energy = body.memory.energy;
    island.mass += body.solid->mass;
    island.jointed |= body.jointed;
    island.unknown |= !body.has_history() || !is_left_alone(step.islands[body.island]);
    if (!body.has_history()) continue;
    const double gained = energy_gained(step, body);
    if (energy.surplus <= 0) energy.peak = std::max(energy.peak * kept, kinetic_energy(body, body.from));
    island.surplus += energy.surplus + gained;
    island.gained += gained;
    island.peak += energy.peak;
    if (gained <= island.most) continue;
    island.most = gained;
    island.gainer = &body;
  }
  for (Body& body : step.bodies) {
    if (body.solid->mass == 0) continue;
    const IslandEnergy& island = all[body.island];
    // Of the energy that an outside push brings, any part may be out of sight in joints and contacts.
    const double surplus = island.unknown ? -island.peak : island.surplus * (island.surplus < 0 ? kept : 1);
    body.memory.energy.surplus = surplus * body.solid->mass / island.mass;
    const double had = std::max(island.peak, least_gain * island.mass);
    // Joints hold energy that no frame shows, and give it back as a whip does.
    const double allowed = step.limits.energy_share * (island.jointed ? 5 : 1);
    if (island.gainer != &body || island.gained < 0.001 * island.peak ||
        !(surplus > least_gain * island.mass) || !(surplus > allowed * had)) {
      continue;
    }

    episodes.add(step, {GlitchKind::energy_gain,
                        key_of(step.bodies[body.assembly]),
                        step.before,
                        {body.id},
                        surplus / had,
                        body.to.center,
                        [&] { return story_of_gain(step, body, surplus, surplus / had, island.jointed); }});
  }
}

}  // namespace tickscope::glitches
