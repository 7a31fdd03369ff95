// Judges every shot under many policies, and recommends one.
#include "engine/analysis/shots/tuning.h"

#include <fmt/core.h>

#include <set>

#include "engine/analysis/shots/cover.h"
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/sides.h"
#include "engine/platform/tasks.h"

namespace tickscope {
namespace {

constexpr std::array sources{TimeSource::view, TimeSource::full_rtt, TimeSource::half_rtt, TimeSource::none};

struct Score {
  std::size_t agreed = 0;
  std::size_t behind_cover = 0;

  void add(Score other) {
    agreed += other.agreed;
    behind_cover += other.behind_cover;
  }
};

Score score_of(const Sides& sides, Outcome outcome, const Moment& world, const std::optional<Hit>& impact,
               double used_ms) {
  return {outcome == Outcome::agreed ? 1U : 0U,
          impact && cover_of(sides.past, sides.shot, world, *impact, used_ms) ? 1U : 0U};
}

/// Of a correct server that rewinds to this time.
Score score_at(const Sides& sides, double used_ms) {
  if (sides.flight) return {sides.outcome_with(sides.flight->calls({used_ms})) == Outcome::agreed ? 1U : 0U};
  const Moment world = sides.past.rewound_to(used_ms);
  const AttackQuery query = server_query(sides.shot, {.parts = sides.past.header().policy.parts});
  const std::vector<Hit> hits = query.hits_in(world);
  Calls calls;
  for (const Hit& hit : hits) calls.push_back(query.call_of(hit, world));
  const std::optional<BodyId> body =
      hits_several(sides.shot) || hits.empty() ? body_at_issue(*sides.claims, calls) : hits[0].body;
  const auto impact = std::ranges::find(hits, body, &Hit::body);
  return score_of(sides, sides.outcome_with(calls), world,
                  impact != hits.end() ? std::optional(*impact) : std::nullopt, used_ms);
}

struct Scores {
  Score current;  ///< As the game decided.
  std::vector<Score> by_policy;

  void add_shot(const Recording& recording, const Shot& shot, std::span<const Policy> policies) {
    const Sides sides(recording, shot, std::nullopt);
    const Past& past = sides.past;
    current.add(score_of(sides, outcome_of(sides.claim, sides.decision), sides.server, sides.impact,
                         sides.rewind.used_ms));
    // Most policies come to a time that another has tried.
    std::map<double, Score> tried;
    for (std::size_t i = 0; i < policies.size(); ++i) {
      const double used_ms = choose_rewind(shot, policies[i], past.now_ms(), past.first_ms()).used_ms;
      const auto [place, fresh] = tried.try_emplace(used_ms);
      if (fresh) place->second = score_at(sides, used_ms);
      by_policy[i].add(place->second);
    }
  }
};

Scores scores_of(const Recording& recording, std::span<const Shot* const> shots,
                 std::span<const Policy> policies, Progress& progress) {
  // Neighbouring shots read the same frames, so a task takes a run of them.
  const std::size_t runs = std::min<std::size_t>(shots.size(), 64);
  const Scores none{{}, std::vector<Score>(policies.size())};
  Scores total = none;
  recording.foreground(shots[0]->tick);  // The copies then share its scenery.
  std::array<std::optional<Recording>, most_task_threads> copies;
  const auto score_run = [&](const Task& task) {
    std::optional<Recording>& copy = copies[task.thread];
    if (!copy) copy = recording;
    Scores scores = none;
    for (std::size_t i = shots.size() * task.index / runs; i < shots.size() * (task.index + 1) / runs; ++i) {
      task.progress.throw_if_cancelled();
      scores.add_shot(*copy, *shots[i], policies);
    }
    return scores;
  };
  take_in_order(runs, progress, score_run, [&](std::size_t, const Scores& scores) {
    total.current.add(scores.current);
    for (std::size_t i = 0; i < policies.size(); ++i) total.by_policy[i].add(scores.by_policy[i]);
    return true;
  });
  return total;
}

/// The whole milliseconds that would bring the middle shot's request to the time that its client drew.
double measured_offset(const Recording& recording, std::span<const Shot* const> shots, Policy policy) {
  policy.offset_ms = 0;
  std::vector<double> offsets;
  for (const Shot* shot : shots) {
    const double now_ms = shot->now_ms.value_or(recording.time_ms(shot->tick));
    const double offset_ms = shot->view_ms.value_or(full_rtt_ms(*shot, now_ms)) -
                             choose_rewind(*shot, policy, now_ms, 0).requested_ms;
    if (std::abs(offset_ms) <= 10'000) offsets.push_back(offset_ms);
  }
  if (offsets.empty()) return 0;
  const auto middle = offsets.begin() + std::ssize(offsets) / 2;
  std::ranges::nth_element(offsets, middle);
  return std::round(*middle);
}

std::vector<Policy> candidates(const Recording& recording, std::span<const Shot* const> shots) {
  const Policy& own = recording.header().policy;
  const double tick_ms = std::round(recording.header().tick_ms() * 100) / 100;
  const std::set<double> limits{50, 100, 150, 200, 250, 300, 400, 500, 750, 1000, own.max_rewind_ms};
  std::vector<Policy> policies;
  for (const TimeSource time : sources) {
    Policy policy = own;
    policy.time = time;
    policy.extra.clear();
    std::set<double> offsets{0, own.offset_ms, measured_offset(recording, shots, policy)};
    for (const double size : {tick_ms / 2, tick_ms, 2 * tick_ms, 50.0, 100.0}) offsets.insert({-size, size});
    for (const double offset_ms : offsets) {
      for (const double limit_ms : limits) {
        policy.offset_ms = offset_ms;
        policy.max_rewind_ms = limit_ms;
        policy.history_ms = std::max(own.history_ms, limit_ms);
        policies.push_back(policy);
      }
    }
  }
  return policies;
}

std::string advice_for(const Tuning& tuning, std::size_t shots) {
  const Trial& best = tuning.trials.front();
  const Trial& current = tuning.current;
  const auto figures = [](const Trial& trial) {
    return fmt::format("{} agreement and {} behind cover", percent_text(trial.agreement),
                       percent_text(trial.behind_cover));
  };
  const auto flags = [&](const Trial& trial) { return policy_flags(trial.policy, current.policy); };
  std::string text;
  if (best.policy == current.policy && best.agreement == current.agreement) {
    text = fmt::format("Keep {}: it gives {}, and no policy tried does better.", flags(best), figures(best));
  } else {
    text = fmt::format("Use {}: it gives {}, against {} as the game decided.", flags(best), figures(best),
                       figures(current));
    if (current.agreement > best.agreement) {
      text = fmt::format(
          "The game's own decisions give {}, which no policy tried can match. The nearest is {}, with {}.",
          figures(current), flags(best), figures(best));
    } else if (best.policy == current.policy) {
      text +=
          " That is the recording's own policy (its header's, or else the default), so the server does not "
          "follow it; the "
          "causes of "
          "the disputes show where.";
    }
  }
  const auto plain =
      std::ranges::find(tuning.trials, 0, [](const Trial& trial) { return trial.policy.offset_ms; });
  if (best.policy.offset_ms != 0 && best.agreement - plain->agreement <= 0.01) {
    text += fmt::format(" The offset gains so little that it may be chance: {} gives {}.", flags(*plain),
                        figures(*plain));
  }
  const auto kinder = std::ranges::find_if(tuning.trials, [&](const Trial& trial) {
    return trial.policy.time == best.policy.time && trial.policy.offset_ms == best.policy.offset_ms &&
           trial.behind_cover <= best.behind_cover / 2;
  });
  if (best.behind_cover >= 0.01 && kinder != tuning.trials.end()) {
    text += fmt::format(" To halve the hits behind cover, {} gives {}.", flags(*kinder), figures(*kinder));
  }
  if (shots < 100) text += fmt::format(" This rests on only {} {}.", shots, shots == 1 ? "shot" : "shots");
  return text;
}

}  // namespace

Tuning tune(const Recording& recording, std::span<const Shot> shots, Progress& progress) {
  Tuning tuning;
  Policy& own = tuning.current.policy = recording.header().policy;
  own.extra.clear();
  std::vector<const Shot*> known;
  // No policy changes a shot that was refused or never arrived, but it counts in the agreement.
  Tally untested;
  for (const Shot& shot : shots) {
    if (shot.client && can_be_tested(shot)) {
      known.push_back(&shot);
    } else if (shot.client) {
      untested.add(judge(recording, shot));
    }
  }
  if (known.empty()) {
    tuning.advice =
        std::ranges::none_of(shots, [](const Shot& shot) { return shot.client.has_value(); })
            ? "No shot records what its shooter saw (a `client` part), so there is nothing to agree with."
            : "The server tested no attack that both sides have logged, so no policy would change anything.";
    return tuning;
  }

  const std::vector<Policy> policies = candidates(recording, known);
  Scores scores = scores_of(recording, known, policies, progress);
  scores.current.agreed += untested.agreed;
  for (Score& score : scores.by_policy) score.agreed += untested.agreed;

  const auto trial_of = [total = static_cast<double>(known.size() + untested.known())](const Policy& policy,
                                                                                       Score score) {
    return Trial{policy, static_cast<double>(score.agreed) / total,
                 static_cast<double>(score.behind_cover) / total};
  };
  tuning.current = trial_of(own, scores.current);
  for (std::size_t i = 0; i < policies.size(); ++i)
    tuning.trials.push_back(trial_of(policies[i], scores.by_policy[i]));
  // Among policies that do equally well: the plainest, then the least change, then the tightest limit.
  std::ranges::sort(tuning.trials, {}, [&](const Trial& trial) {
    const Policy& policy = trial.policy;
    return std::tuple(-trial.agreement, trial.behind_cover, std::abs(policy.offset_ms),
                      policy.time != own.time, policy.time, policy.max_rewind_ms != own.max_rewind_ms,
                      policy.max_rewind_ms, policy.offset_ms);
  });
  tuning.advice = advice_for(tuning, known.size());
  return tuning;
}

std::vector<Trial> curve_of(const Tuning& tuning, TimeSource time) {
  std::vector<Trial> curve;
  std::ranges::copy_if(tuning.trials, std::back_inserter(curve), [&](const Trial& trial) {
    return trial.policy.time == time && trial.policy.offset_ms == 0;
  });
  std::ranges::sort(curve, {}, [](const Trial& trial) { return trial.policy.max_rewind_ms; });
  return curve;
}

std::vector<Trial> highlights_of(const Tuning& tuning) {
  std::set<std::pair<TimeSource, bool>> seen;
  std::vector<Trial> chosen;
  for (const Trial& trial : tuning.trials) {
    // An offset is worth a row only if it beats the same source without one.
    if (!seen.contains({trial.policy.time, true}) &&
        seen.insert({trial.policy.time, trial.policy.offset_ms == 0}).second)
      chosen.push_back(trial);
  }
  return chosen;
}

std::string policy_flags(const Policy& policy, const Policy& base) {
  std::string flags = fmt::format("--time {} --max-rewind-ms {}", name_of(policy.time), policy.max_rewind_ms);
  if (policy.history_ms != base.history_ms) flags += fmt::format(" --history-ms {}", policy.history_ms);
  if (policy.tolerance_ms != base.tolerance_ms)
    flags += fmt::format(" --tolerance-ms {}", policy.tolerance_ms);
  if (policy.offset_ms != 0 || base.offset_ms != 0) flags += fmt::format(" --offset-ms {}", policy.offset_ms);
  for (std::size_t i = 0; i < policy.parts.size() && policy.parts != base.parts; ++i)
    flags += (i == 0 ? " --parts " : ",") + policy.parts[i];
  return flags;
}

}  // namespace tickscope
