#include "engine/analysis/shots/reported.h"

#include <fmt/core.h>

#include "engine/analysis/shots/join.h"

namespace tickscope {
namespace {

std::string hits_text(const Sides& sides, const std::vector<BodyId>& hits) {
  std::string text;
  for (std::size_t i = 0; i < hits.size(); ++i)
    text += (i == 0 ? "" : i + 1 == hits.size() ? " and " : ", ") + sides.label(hits[i]);
  return text.empty() ? "nothing" : text;
}

}  // namespace

void judge_as_reported(const Sides& sides, Verdict& verdict) {
  const Shot& shot = sides.shot;
  const ShotJoin join = shot.join ? *shot.join : ShotJoin{};
  const char* noun = shot.attack.projectile ? "projectile" : shot.attack.shape ? "attack" : "shot";
  const std::string seen = join.client_hits ? fmt::format("On the shooter's screen the {} hit {}.", noun,
                                                          hits_text(sides, *join.client_hits))
                                            : "What the shooter hit was not recorded.";
  const auto conclude = [&](Cause cause, const std::string& text) {
    verdict.cause = verdict.disputed() ? cause : Cause::none;
    verdict.explanation = text;
  };
  if (join.arrival == ShotJoin::Arrival::unseen) {
    verdict.outcome = Outcome::unknown;
    return conclude(Cause::none, seen + " No server's log covers the time at which it was due.");
  }
  if (join.arrival == ShotJoin::Arrival::never) {
    const bool has_left = sides.past.present().def_of(shot.shooter) == nullptr;
    return conclude(Cause::never_arrived,
                    fmt::format("{} The server has no such shot{}.", seen,
                                has_left ? ", and the shooter had left by the time that it was due" : ""));
  }
  if (shot.server && shot.server->refused)
    return conclude(Cause::refused,
                    fmt::format("{} The server refused it: {}.", seen, *shot.server->refused));
  if (join.still_flying || !join.server_hits) {
    verdict.outcome = Outcome::unknown;
    return conclude(Cause::none, join.still_flying ? "The projectile still flies where a log ends."
                                                   : seen + " What the server hit was not recorded.");
  }
  conclude(Cause::unexplained,
           fmt::format("{} On the server it hit {}.{}", seen, hits_text(sides, *join.server_hits),
                       verdict.disputed()
                           ? " Tickscope finds causes only for rays, so compare the two screens here."
                           : ""));
}

}  // namespace tickscope
