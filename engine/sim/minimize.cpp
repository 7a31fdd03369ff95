#include "engine/sim/minimize.h"

#include "engine/analysis/glitches/scan.h"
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
    const std::optional<Tick> shown = simulate(whole, false);
    if (!shown) return false;
    accept(std::move(whole), *shown);
    return true;
  }

  void shrink() {
    // Most glitches need only their own bodies, and perhaps the scenery. One trial is cheaper than a search.
    if (!keep_only([](const BodyDef&) { return false; }))
      keep_only([](const BodyDef& body) { return body.kind != BodyKind::dynamic; });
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
  std::optional<Tick> simulate(const Candidate& candidate, bool on_budget) {
    ++trials_;
    Simulation simulation(candidate.scene, *make_game_);
    const InputLog inputs = candidate.inputs();
    glitches::Scan scan(replay_header(candidate.scene), inputs, thresholds_);
    for (;; simulation.step(inputs.at(simulation.tick()))) {
      out_of_time_ = budget_.share_spent() >= 1 && on_budget;
      if (out_of_time_) return std::nullopt;
      scan.take(scan.needs_contacts() ? simulation.frame_with_contacts() : simulation.frame());
      if (shows(scan, *glitch_)) return simulation.tick();
      if (simulation.tick() >= horizon_) return std::nullopt;
    }
  }

  void accept(Candidate candidate, Tick shown) {
    best_ = std::move(candidate);
    best_.ticks = shown;
    // With less in its way the glitch may come a little later.
    horizon_ = std::min(horizon_, shown + raw(shown) / 4 + 30);
    std::erase_if(best_.actions, [&](const auto& timed) { return timed.first >= shown; });
  }

  bool attempt(Candidate candidate, bool only_if_shorter = false) {
    if (out_of_time_) return false;
    try {
      const std::optional<Tick> shown = simulate(candidate, true);
      if (!shown || (only_if_shorter && *shown >= best_.ticks)) return false;
      accept(std::move(candidate), *shown);
      return true;
    } catch (const InputError&) {
      return false;  // The game refuses this scene.
    }
  }

  /// Those in the scene and those that are spawned, but for the glitch's own.
  std::vector<BodyDef*> bystanders() {
    std::vector<BodyDef*> found = best_.bodies();
    std::erase_if(
        found, [&](const BodyDef* body) { return std::ranges::count(glitch_->lead_bodies(), body->id) > 0; });
    return found;
  }

  bool keep_only(bool (*wanted)(const BodyDef&)) {
    std::set<BodyId> doomed;
    for (const BodyDef* body : bystanders()) {
      if (!wanted(*body)) doomed.insert(body->id);
    }
    Candidate trial = best_;
    trial.remove_bodies(doomed);
    return !doomed.empty() && attempt(std::move(trial));
  }

  bool remove_bodies() {
    return reduce([&] { return bystanders().size(); },
                  [&](Candidate& trial, std::size_t begin, std::size_t end) {
                    const std::vector<BodyDef*> all = bystanders();
                    std::set<BodyId> doomed;
                    for (std::size_t i = begin; i < end; ++i) doomed.insert(all[i]->id);
                    trial.remove_bodies(doomed);
                  });
  }

  /// Delta debugging: tries the list without each run of items, in runs that halve down to one.
  bool reduce(const std::function<std::size_t()>& count,
              const std::function<void(Candidate&, std::size_t, std::size_t)>& remove) {
    bool changed = false;
    for (std::size_t run = count(); run > 0; run = run == 1 ? 0 : (std::min(run, count()) + 1) / 2) {
      for (std::size_t begin = 0; begin < count() && !out_of_time_;) {
        Candidate trial = best_;
        remove(trial, begin, std::min(begin + run, count()));
        const bool removed = attempt(std::move(trial));
        changed |= removed;
        if (!removed) begin += run;
      }
    }
    return changed;
  }

  /// Shortens the idle ticks before each action, bringing all that follows forward.
  bool cut_waits() {
    bool changed = false;
    for (std::size_t first = 0; first < best_.actions.size() && !out_of_time_; ++first) {
      const auto wait = [&] {
        if (first >= best_.actions.size()) return std::int64_t{0};
        return best_.actions[first].first - (first > 0 ? best_.actions[first - 1].first : Tick{});
      };
      for (std::int64_t cut = wait(); cut > 0 && !out_of_time_; cut = std::min(cut / 2, wait())) {
        Candidate trial = best_;
        for (std::size_t i = first; i < trial.actions.size(); ++i)
          trial.actions[i].first = trial.actions[i].first - cut;
        changed |= attempt(std::move(trial), true);
      }
    }
    return changed;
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
