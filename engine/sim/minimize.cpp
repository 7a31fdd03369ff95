#include "engine/sim/minimize.h"

#include "engine/analysis/glitches/scan.h"
#include "engine/platform/tasks.h"
#include "engine/sim/budget.h"
#include "engine/sim/replay_plan.h"
#include "engine/sim/simulation.h"
#include "engine/store/recording.h"

namespace tickscope {
namespace {

/// Its last frame is the one at which the glitch shows.
struct Candidate : ReplayPlan {
  /// Takes their joints and the actions on them too.
  void remove_bodies(const std::set<BodyId>& doomed) {
    std::erase_if(scene.bodies, [&](const BodyDef& body) { return doomed.contains(body.id); });
    std::erase_if(scene.joints, [&](const JointDef& joint) {
      return doomed.contains(joint.bodies[0]) || doomed.contains(joint.bodies[1]);
    });
    remove_loose_gears();
    std::erase_if(actions, [&](const auto& timed) {
      return std::ranges::any_of(doomed, [&](BodyId id) { return timed.second.is_about(id); });
    });
  }

  void remove_loose_gears() {
    std::set<JointId> left;
    for (const JointDef& joint : scene.joints) left.insert(joint.id);
    std::erase_if(scene.joints, [&](const JointDef& joint) {
      return joint.joints && !(left.contains((*joint.joints)[0]) && left.contains((*joint.joints)[1]));
    });
  }
};

template <class T>
void erase_range(std::vector<T>& items, std::size_t begin, std::size_t end) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(begin),
              items.begin() + static_cast<std::ptrdiff_t>(end));
}

/// Whether a fault is of the glitch's kind and about its size, with the same bodies in the same roles.
bool is_like(const Glitch& wanted, GlitchKind kind, std::span<const BodyId> bodies, double size) {
  if (kind != wanted.kind || bodies.empty() || bodies[0] != wanted.bodies[0] ||
      !std::ranges::all_of(wanted.lead_bodies(),
                           [&](BodyId id) { return std::ranges::count(bodies, id) > 0; }))
    return false;
  switch (kind) {
    case GlitchKind::tunnelling:
    case GlitchKind::ghost_collision:
    case GlitchKind::lost_bounce: return std::abs(size - wanted.size) <= 0.1 * wanted.size;
    case GlitchKind::penetration:
    case GlitchKind::joint_stretch: return size >= wanted.size / 2;
    default: return true;
  }
}

/// It must have the same cause, and not be what another glitch led to.
bool shows(const glitches::Scan& scan, const Glitch& wanted) {
  return std::ranges::any_of(scan.episodes(),
                             [&](const glitches::Episode& episode) {
                               return is_like(wanted, episode.kind, episode.bodies, episode.size);
                             }) &&
         std::ranges::any_of(scan.report().glitches, [&](const Glitch& found) {
           return found.advice == wanted.advice &&
                  is_like(wanted, found.kind, found.lead_bodies(), found.size);
         });
}

/// A run of a list's items to do without.
struct Removal {
  std::size_t begin = 0;
  std::size_t length = 0;
};

/// Delta debugging: each run of items from `next` on, and then in runs that halve down to one.
std::vector<Removal> removals_from(Removal next, std::size_t count) {
  std::vector<Removal> removals;
  while (next.length > 0) {
    for (; next.begin < count; next.begin += next.length) removals.push_back(next);
    next = {0, next.length == 1 ? 0 : (std::min(next.length, count) + 1) / 2};
  }
  return removals;
}

/// Fewer idle ticks before one action, which brings all that follows forward.
struct WaitCut {
  std::size_t action = 0;
  std::int64_t ticks = 0;
};

/// Cuts that halve down to one tick: from `next` on for its action, and from the whole wait for each later
/// one.
std::vector<WaitCut> cuts_from(WaitCut next, const ReplayPlan& plan) {
  std::vector<WaitCut> cuts;
  for (; next.action < plan.actions.size(); next = {next.action + 1, INT64_MAX}) {
    const Tick before = next.action > 0 ? plan.actions[next.action - 1].first : Tick{};
    next.ticks = std::min(next.ticks, plan.actions[next.action].first - before);
    for (; next.ticks > 0; next.ticks /= 2) cuts.push_back(next);
  }
  return cuts;
}

class Shrinker {
 public:
  Shrinker(const Glitch& glitch, const GlitchThresholds& thresholds, const GameFactory& make_game,
           double budget_seconds, Progress& progress)
      : glitch_(&glitch),
        thresholds_(thresholds),
        make_game_(&make_game),
        budget_(budget_seconds, progress) {}

  /// False if the whole replay does not show the glitch.
  bool begin(Candidate whole) {
    horizon_ = whole.ticks;
    ++trials_;
    const std::optional<Tick> shown = simulate(whole, false, budget_.for_tasks()).shown;
    if (!shown) return false;
    accept(std::move(whole), *shown);
    return true;
  }

  void shrink() {
    remove_most_bodies();
    for (bool changed = true; changed && !out_of_time_;) {
      changed = remove_bodies();
      changed |= reduce([&] { return best_.actions.size(); },
                        [](Candidate& trial, std::size_t begin, std::size_t end) {
                          erase_range(trial.actions, begin, end);
                        });
      changed |= reduce([&] { return best_.scene.joints.size(); },
                        [](Candidate& trial, std::size_t begin, std::size_t end) {
                          erase_range(trial.scene.joints, begin, end);
                          trial.remove_loose_gears();
                        });
      changed |= cut_waits();
    }
  }

  const Candidate& best() const { return best_; }
  bool out_of_time() const { return out_of_time_; }
  std::size_t trials() const { return trials_; }

 private:
  struct Trial {
    std::optional<Tick> shown{};
    bool out_of_time = false;
  };

  Trial simulate(const Candidate& candidate, bool on_budget, const Progress& progress) const {
    Simulation simulation(candidate.scene, *make_game_);
    const InputLog inputs = candidate.inputs();
    glitches::Scan scan(replay_header(candidate.scene), inputs, thresholds_);
    for (;; simulation.step(inputs.at(simulation.tick()))) {
      progress.throw_if_cancelled();
      if (budget_.share_spent() >= 1 && on_budget) return {.out_of_time = true};
      scan.take(scan.needs_contacts() ? simulation.frame_with_contacts() : simulation.frame());
      if (shows(scan, *glitch_)) return {simulation.tick()};
      if (simulation.tick() >= horizon_) return {};
    }
  }

  void accept(Candidate candidate, Tick shown) {
    best_ = std::move(candidate);
    best_.ticks = shown;
    // With less in its way the glitch may come a little later.
    horizon_ = std::min(horizon_, shown + raw(shown) / 4 + 30);
    std::erase_if(best_.actions, [&](const auto& timed) { return timed.first >= shown; });
  }

  /// Accepts the first of `count` changes to the best that still shows the glitch, and gives its index. Later
  /// ones are simulated ahead of their turn, and count as trials only if that comes.
  std::optional<std::size_t> accept_first(std::size_t count,
                                          const std::function<void(Candidate&, std::size_t)>& change,
                                          bool only_if_shorter = false) {
    if (out_of_time_) return std::nullopt;
    const auto changed = [&](std::size_t index) {
      Candidate candidate = best_;
      change(candidate, index);
      return candidate;
    };
    const auto attempt = [&](const Task& task) {
      try {
        return simulate(changed(task.index), true, task.progress);
      } catch (const InputError&) {
        return Trial{};  // The game refuses this scene.
      }
    };
    std::optional<std::size_t> first;
    Tick shown{};
    Progress progress = budget_.for_tasks();
    take_in_order(count, progress, attempt, [&](std::size_t index, const Trial& trial) {
      ++trials_;
      out_of_time_ = trial.out_of_time;
      if (!trial.shown || (only_if_shorter && *trial.shown >= best_.ticks)) return !out_of_time_;
      first = index;
      shown = *trial.shown;
      return false;
    });
    if (first) accept(changed(*first), shown);
    return first;
  }

  /// Those in the scene and those that are spawned, but for the glitch's own.
  std::vector<BodyDef*> bystanders(Candidate& candidate) const {
    std::vector<BodyDef*> found = candidate.bodies();
    std::erase_if(
        found, [&](const BodyDef* body) { return std::ranges::count(glitch_->lead_bodies(), body->id) > 0; });
    return found;
  }

  /// Most glitches need only their own bodies, and perhaps the scenery. Two trials are cheaper than a search.
  void remove_most_bodies() {
    std::vector<std::set<BodyId>> doomed(2);
    for (const BodyDef* body : bystanders(best_)) {
      doomed[0].insert(body->id);
      if (body->kind == BodyKind::dynamic) doomed[1].insert(body->id);
    }
    std::erase(doomed, std::set<BodyId>());
    accept_first(doomed.size(), [&](Candidate& trial, std::size_t i) { trial.remove_bodies(doomed[i]); });
  }

  bool remove_bodies() {
    return reduce([&] { return bystanders(best_).size(); },
                  [&](Candidate& trial, std::size_t begin, std::size_t end) {
                    const std::vector<BodyDef*> all = bystanders(trial);
                    std::set<BodyId> doomed;
                    for (std::size_t i = begin; i < end; ++i) doomed.insert(all[i]->id);
                    trial.remove_bodies(doomed);
                  });
  }

  /// Shortens one list of the best. `remove` is called on several threads.
  bool reduce(const std::function<std::size_t()>& count,
              const std::function<void(Candidate&, std::size_t, std::size_t)>& remove) {
    Removal next{0, count()};
    for (bool changed = false;; changed = true) {
      const std::size_t size = count();
      const std::vector<Removal> removals = removals_from(next, size);
      const auto accepted = accept_first(removals.size(), [&](Candidate& trial, std::size_t i) {
        remove(trial, removals[i].begin, std::min(removals[i].begin + removals[i].length, size));
      });
      if (!accepted) return changed;
      next = removals[*accepted];  // Other items are in that place now.
    }
  }

  bool cut_waits() {
    WaitCut next{0, INT64_MAX};
    for (bool changed = false;; changed = true) {
      const std::vector<WaitCut> cuts = cuts_from(next, best_);
      const auto cut = [&](Candidate& trial, std::size_t i) {
        for (auto& [tick, action] : std::span(trial.actions).subspan(cuts[i].action))
          tick = tick - cuts[i].ticks;
      };
      const auto accepted = accept_first(cuts.size(), cut, true);
      if (!accepted) return changed;
      next = {cuts[*accepted].action, cuts[*accepted].ticks / 2};
    }
  }

  const Glitch* glitch_;
  GlitchThresholds thresholds_;
  const GameFactory* make_game_;
  Budget budget_;
  Candidate best_;
  Tick horizon_{};
  bool out_of_time_ = false;
  std::size_t trials_ = 0;
};

}  // namespace

Minimized minimize(const Recording& replay, const Glitch& glitch, const GlitchThresholds& thresholds,
                   const GameFactory& make_game, double budget_seconds, const std::filesystem::path& out,
                   Progress& progress) {
  Candidate whole{ReplayPlan::of(replay, "shrunk")};
  PlannedFile output(out);
  Shrinker shrinker(glitch, thresholds, make_game, budget_seconds, progress);
  if (!located(replay.name() + ": scene", [&] { return shrinker.begin(std::move(whole)); }))
    throw not_shown_again(replay, glitch.id);
  shrinker.shrink();

  const Candidate& best = shrinker.best();
  return {output.write(best, make_game, progress),
          best.actions.size(),
          best.ticks,
          shrinker.out_of_time(),
          best.scene.joints.size(),
          shrinker.trials()};
}

}  // namespace tickscope
