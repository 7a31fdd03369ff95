#include "engine/sim/cure/proof.h"

#include <fmt/core.h>

#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/glitches/scan.h"
#include "engine/platform/tasks.h"
#include "engine/platform/text.h"
#include "engine/sim/cure/nudge.h"
#include "engine/sim/simulation.h"
#include "tickscope/model/error.h"

namespace tickscope::cure {
namespace {

constexpr std::size_t wanted_nudges = 8;
constexpr std::size_t most_nudges_tried = 24;
/// A replay that ends sooner after its glitch is run on, so that putting the glitch off is no cure.
constexpr double watch_seconds = 2;
/// A long new wall makes the world larger, so a body takes longer to be seen leaving it.
constexpr double fall_watch_seconds = 10;

/// A fault that is only just under its threshold is not cured.
GlitchThresholds stricter_for(GlitchKind kind, GlitchThresholds thresholds) {
  using T = GlitchThresholds;
  for (const auto& [own, value] : {std::pair{GlitchKind::ghost_collision, &T::ghost_speed},
                                   {GlitchKind::penetration, &T::penetration_depth},
                                   {GlitchKind::explosion, &T::explosion_speed},
                                   {GlitchKind::energy_gain, &T::energy_share},
                                   {GlitchKind::jitter, &T::jitter_distance},
                                   {GlitchKind::joint_stretch, &T::stretch_distance},
                                   {GlitchKind::lost_bounce, &T::bounce_speed}}) {
    if (own == kind) thresholds.*value *= 0.75;
  }
  return thresholds;
}

bool share_a_body(std::span<const BodyId> a, std::span<const BodyId> b) {
  return std::ranges::find_first_of(a, b) != a.end();
}

bool are_near(TickRange a, TickRange b, double ticks) {
  return static_cast<double>(std::max(a.first - b.last, b.first - a.last)) <= ticks;
}

}  // namespace

Proof::Proof(const Case& sick, GlitchThresholds thresholds, const GameFactory& make_game,
             const Budget& budget)
    : sick_(&sick),
      thresholds_(stricter_for(sick.glitch->kind, thresholds)),
      make_game_(&make_game),
      budget_(&budget) {
  for (const LayoutBody& body : sick.start.bodies()) {
    if (body.def->is_static()) scenery_.insert(body.id);
  }
  wanted_ = faults_of({{*sick.glitch}, {}}, 1).front();
}

std::vector<Proof::Fault> Proof::faults_of(const GlitchReport& report, std::int64_t steps_a_tick) const {
  std::vector<Fault> faults;
  const auto add = [&](GlitchKind kind, TickRange ticks, std::vector<BodyId> bodies) {
    std::erase_if(bodies, [&](BodyId id) { return scenery_.contains(id); });
    faults.push_back({kind,
                      {Tick{raw(ticks.first) / steps_a_tick}, Tick{raw(ticks.last) / steps_a_tick}},
                      std::move(bodies)});
  };
  for (const Glitch& glitch : report.glitches) {
    add(glitch.kind, {glitch.tick, glitch.end_tick}, glitch.bodies);
    for (const Sequel& sequel : glitch.followed_by) {
      add(*from_name<GlitchKind>(sequel.kind), sequel.ticks, sequel.bodies);
      faults.back().is_sequel = true;
    }
  }
  return faults;
}

Proof::Run Proof::simulate(const ReplayPlan& plan, int nudge,
                           const std::function<bool(const Fault&)>& ends_it, bool on_budget,
                           const Progress& progress) const {
  const double tick_hz = sick_->plan.scene.tick_hz;
  const std::int64_t steps_a_tick = std::llround(plan.scene.tick_hz / tick_hz);
  // A glitch that lasts to the end has been watched for long enough.
  const bool is_a_fall = wanted_.kind == GlitchKind::out_of_world;
  const auto watch = static_cast<std::int64_t>((is_a_fall ? fall_watch_seconds : watch_seconds) * tick_hz);
  const Tick watched =
      std::max(std::min(wanted_.ticks.last + watch, sick_->plan.ticks), wanted_.ticks.first + watch);
  const Tick last{raw(nudge == 0 ? std::max(watched, sick_->plan.ticks) : watched) * steps_a_tick};
  Simulation simulation(plan.scene, *make_game_);
  const InputLog inputs = plan.inputs();
  glitches::Scan scan(replay_header(plan.scene), inputs, thresholds_);
  std::chrono::duration<double> stepping{};
  for (std::size_t known = 0;;) {
    progress.throw_if_cancelled();
    if (budget_->share_spent() >= 1 && on_budget) throw OutOfTime{};
    scan.take(scan.needs_contacts() ? simulation.frame_with_contacts() : simulation.frame());
    if (simulation.tick() >= last) break;
    if (ends_it && std::exchange(known, scan.episodes().size()) != scan.episodes().size()) {
      std::vector<Fault> faults = faults_of(scan.report(), steps_a_tick);
      // A body that is out may yet come back.
      std::erase_if(faults, [](const Fault& fault) { return fault.kind == GlitchKind::out_of_world; });
      if (std::ranges::any_of(faults, ends_it)) return {std::move(faults)};
    }
    const bool is_timed = raw(simulation.tick()) < raw(watched) * steps_a_tick;
    const auto before = std::chrono::steady_clock::now();
    simulation.step(inputs.at(simulation.tick()));
    if (is_timed) stepping += std::chrono::steady_clock::now() - before;
  }
  return {faults_of(scan.report(), steps_a_tick),
          stepping.count() / static_cast<double>(std::max(raw(watched), std::int64_t{1}))};
}

bool Proof::is_the_glitch(const Fault& fault) const {
  return fault.kind == wanted_.kind && share_a_body(fault.bodies, wanted_.bodies);
}

Proof::Start Proof::baseline(int nudge, const Progress& progress) const {
  Run run = simulate(nudged(sick_->plan, nudge), nudge, nullptr, nudge != 0, progress);
  // From a nudged start it may come at any time. From its own, the same fault at another time is another.
  const std::size_t found = std::erase_if(run.faults, [&](const Fault& fault) {
    return is_the_glitch(fault) &&
           (are_near(fault.ticks, wanted_.ticks, 0) ||
            (nudge != 0 && std::ranges::none_of(starts_[0].others, [&](const Fault& other) {
               return is_the_glitch(other) &&
                      are_near(other.ticks, fault.ticks, sick_->plan.scene.tick_hz / 4);
             })));
  });
  return {nudge, found > 0, std::move(run.faults), run.step_seconds};
}

bool Proof::begin() {
  starts_ = {baseline(0, budget_->for_tasks())};
  step_seconds_ = starts_[0].step_seconds;
  return starts_[0].has_glitch;
}

void Proof::choose_nudges() {
  const auto try_nudge = [&](const Task& task) -> std::optional<Start> {
    const int nudge = static_cast<int>(task.index) + 1;
    // Each start that is kept must be run again for every cure.
    if (nudge > 3 && budget_->share_spent() > 0.1) return std::nullopt;
    try {
      return baseline(nudge, task.progress);
    } catch (const InputError&) {
      return std::nullopt;  // The game refuses this start.
    }
  };
  // The tasks read `starts_`, so it grows only afterwards.
  std::vector<Start> glitching, calm;
  Progress progress = budget_->for_tasks();
  take_in_order(most_nudges_tried, progress, try_nudge, [&](std::size_t, std::optional<Start> start) {
    if (!start) return true;
    ++nudges_tried_;
    step_seconds_ = std::min(step_seconds_, start->step_seconds);
    (start->has_glitch ? glitching : calm).push_back(std::move(*start));
    return glitching.size() < wanted_nudges;
  });
  std::ranges::move(glitching, std::back_inserter(starts_));
  for (std::size_t i = 0; i < calm.size() && nudges() < wanted_nudges; ++i)
    starts_.push_back(std::move(calm[i]));
}

std::size_t Proof::nudges_with_glitch() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(starts_.begin() + 1, starts_.end(), &Start::has_glitch));
}

std::string Proof::objection(const Fault& fault, const Start& start) const {
  const bool same = is_the_glitch(fault);
  const auto had_it = [&](const Start& before) {
    return std::ranges::any_of(before.others, [&](const Fault& old) {
      return old.kind == fault.kind && share_a_body(old.bodies, fault.bodies) &&
             (!same || (are_near(old.ticks, fault.ticks, sick_->plan.scene.tick_hz) &&
                        !are_near(fault.ticks, wanted_.ticks, 0)));
    });
  };
  if (had_it(start) || had_it(starts_[0]) || (!same && fault.ticks.first > sick_->plan.ticks)) return "";
  const std::string kind = ascii_lower(std::string(glitch_kind.label_of(name_of(fault.kind))));
  const char* when = start.nudge == 0 ? "" : "when the start is nudged, ";
  if (same) return fmt::format("{}the glitch is still there, at tick {}", when, fault.ticks.first);
  return fmt::format("{}it brings a new glitch at tick {} ({}: {})", when, fault.ticks.first, kind,
                     sick_->names(fault.bodies));
}

Verdict Proof::test_from(const Start& start, const std::function<Edit(ReplayPlan&)>& change,
                         const Progress& progress) const {
  Verdict verdict;
  try {
    ReplayPlan plan = nudged(sick_->plan, start.nudge);
    verdict.edit = change(plan);
    const auto counts = [&](const Fault& fault) { return !objection(fault, start).empty(); };
    const Run run = simulate(plan, start.nudge, counts, true, progress);
    if (const auto fault = std::ranges::find_if(run.faults, counts); fault != run.faults.end())
      verdict.failure = objection(*fault, start);
    verdict.step_seconds = run.step_seconds;
    for (const Fault& fault : run.faults)
      verdict.glitches_left += !fault.is_sequel && fault.ticks.first <= sick_->plan.ticks ? 1 : 0;
  } catch (const InputError& error) {
    verdict.failure = fmt::format("the changed scene is refused: {}", error.what());
  }
  return verdict;
}

Verdict Proof::test(const std::function<Edit(ReplayPlan&)>& change, Progress& progress) const {
  Verdict verdict{.step_seconds = INFINITY};
  const auto try_start = [&](const Task& task) {
    return test_from(starts_[task.index], change, task.progress);
  };
  take_in_order(starts_.size(), progress, try_start, [&](std::size_t index, const Verdict& found) {
    verdict.failure = found.failure;
    verdict.step_seconds = std::min(verdict.step_seconds, found.step_seconds);
    if (index == 0) verdict.glitches_left = found.glitches_left;
    if (!found.edit.subject.empty()) verdict.edit = found.edit;
    return verdict.failure.empty();
  });
  return verdict;
}

}  // namespace tickscope::cure
