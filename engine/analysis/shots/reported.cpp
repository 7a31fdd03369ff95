#include "engine/analysis/shots/reported.h"

#include <fmt/core.h>

#include "engine/analysis/shots/explanation.h"
#include "engine/analysis/shots/join.h"

namespace tickscope {

static std::string attack_name(const Key& shooter, const std::optional<Key>& key) {
  return fmt::format("shooter {} and {}", quoted_key(shooter), key ? "key " + quoted_key(*key) : "no key");
}

void judge_as_reported(const Sides& sides, Verdict& verdict) {
  const Shot& shot = sides.shot;
  const ShotJoin join = shot.join ? *shot.join : ShotJoin{};
  const std::string seen = sides.claims ? fmt::format("On the shooter's screen the {} hit {}.",
                                                      attack_noun(sides), calls_text(sides, *sides.claims))
                                        : "What the shooter hit was not recorded.";
  const auto conclude = [&](Cause cause, const std::string& text) {
    verdict.cause = verdict.disputed() ? cause : Cause::none;
    verdict.explanation = text;
  };
  if (join.twin) {
    verdict.outcome = Outcome::unknown;
    verdict.misnamed =
        fmt::format("{} logged {}, and the server {}. Give both the same, and of the same type.", join.peer,
                    attack_name(join.ids->written(raw(shot.shooter)), shot.attack.key),
                    attack_name(join.twin->shooter, join.twin->key));
    return conclude(Cause::none,
                    seen + " The server has a shot just like it, under another name: " + verdict.misnamed);
  }
  if (join.arrival == ShotJoin::Arrival::unseen) {
    verdict.outcome = Outcome::unknown;
    return conclude(Cause::none, seen + " No server's log covers the time at which it was due.");
  }
  if (join.arrival == ShotJoin::Arrival::never) {
    if (join.other_pellets_arrived) {
      verdict.symptom.form = Symptom::Form::pellet_missing;
      return conclude(Cause::never_arrived,
                      seen + " The server has other pellets of this attack, but not this one.");
    }
    const bool has_left = sides.past.present().def_of(shot.shooter) == nullptr;
    if (has_left && !join.client_has_shooter && !sides.past.last_with(shot.shooter, shot.tick)) {
      verdict.outcome = Outcome::unknown;
      return conclude(Cause::none,
                      fmt::format("{} The server has no such shot, and neither log has its shooter, {}. "
                                  "Check the id that the fire gives.",
                                  seen, sides.label(shot.shooter)));
    }
    if (has_left) verdict.symptom.form = Symptom::Form::shooter_left;
    return conclude(Cause::never_arrived,
                    fmt::format("{} The server has no such shot{}.", seen,
                                has_left ? ", and the shooter had left by the time that it was due" : ""));
  }
  if (shot.server && shot.server->refused) {
    verdict.symptom.subject = *shot.server->refused;
    return conclude(Cause::refused,
                    fmt::format("{} The server refused it: {}.", seen, *shot.server->refused));
  }
  if (join.in_gap && (join.still_flying || !join.server_hits)) {
    verdict.outcome = Outcome::unknown;
    return conclude(Cause::none, "The projectile flew into a gap in a log, so its end is not known.");
  }
  if (join.in_gap) return conclude(Cause::unexplained, explain(sides, verdict, ""));
  if (join.still_flying || !join.server_hits) {
    verdict.outcome = Outcome::unknown;
    return conclude(Cause::none, join.still_flying ? "The projectile still flies where a log ends."
                                                   : seen + " What the server hit was not recorded.");
  }
  verdict.symptom.subject = "the server's projectile";
  conclude(
      Cause::unexplained,
      fmt::format("{} On the server it hit {}.{}", seen, calls_text(sides, sides.decisions),
                  verdict.disputed() ? " The server's frames do not show its path. Log the projectile as "
                                       "a body in them, under the id that the shot gives."
                                     : ""));
}

}  // namespace tickscope
