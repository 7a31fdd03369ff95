#include "engine/analysis/shots/explanation.h"

#include <fmt/core.h>

#include "engine/analysis/shots/cover.h"
#include "engine/analysis/shots/suspicion.h"

namespace tickscope {
namespace {

/// How a shot that counted for nothing passed its target in one side's world, as a clause.
std::string miss_text(const Sides& sides, const AttackQuery& query, const Moment& world,
                      std::optional<BodyId> target) {
  const Header& header = sides.past.header();
  const Calls calls = query.calls_in(world);
  const std::optional<BodyId> hit = calls.empty() ? std::nullopt : calls.back().body;
  const std::optional<double> gap = target ? query.gap_to(world, *target) : std::nullopt;
  const std::string it = fmt::format("the {}", attack_noun(sides));
  if (!gap) return fmt::format("{} hit {}", it, hit ? sides.label(*hit) : "nothing");
  const std::string name = sides.label(*target);
  if (*gap == 0 && hit && !call_on(calls, target).counts())
    return fmt::format("{} stopped {} before it reached {}", sides.label(*hit), it, name);
  if (*gap == 0) return fmt::format("{} did touch {}", it, name);
  AttackQuery endless = query;
  endless.ray.range = std::numeric_limits<float>::max();
  if (query.area == nullptr && endless.gap_to(world, *target) == 0.0)
    return fmt::format("the shot's range ended {} short of {}", length_text(*gap, header), name);
  return fmt::format("{} missed {} by {}{}", it, name, length_text(*gap, header),
                     hit && hit != target ? " and hit " + sides.label(*hit) : "");
}

std::string rewound_text(const Sides& sides) {
  const double back_ms = sides.past.now_ms() - sides.rewind.used_ms;
  return back_ms < 0.05 ? "did not rewind" : "rewound " + duration_text(back_ms);
}

std::string range_text(const Sides& sides) {
  if (!sides.impact || hits_several(sides.shot)) return "";
  if (sides.impact->distance == 0) return " at point-blank range";
  return " at " + length_text(sides.impact->distance, sides.past.header());
}

std::string undisputed_flight_text(const Sides& sides, const Verdict& verdict) {
  const char* unseen = sides.claim ? "" : " What the shooter saw was not recorded.";
  if (sides.decision.counts()) {
    return fmt::format("The projectile hit {} {}. The server {}.{}", calls_text(sides, sides.decisions),
                       sides.claim ? "on both sides" : "on the server", rewound_text(sides), unseen);
  }
  const FlightTest test =
      sides.claim ? sides.flight->client_test(sides.client_ms) : FlightTest{sides.rewind.used_ms};
  const std::optional<Encounter> met =
      verdict.target ? sides.flight->encounter(test, *verdict.target) : std::nullopt;
  const char* where = sides.claim ? "on the shooter's own screen" : "on the server";
  if (!met || met->approach.gap <= 0)
    return fmt::format("The projectile counted no hit {}.{}", sides.claim ? "on either side" : where, unseen);
  return fmt::format("{} projectile missed {} by {} {}.{}", sides.claim ? "The server was right: the" : "The",
                     sides.label(*verdict.target), length_text(met->approach.gap, sides.past.header()), where,
                     unseen);
}

std::string undisputed_text(const Sides& sides, const Verdict& verdict) {
  if (sides.flight) return undisputed_flight_text(sides, verdict);
  const std::string hit = hits_several(sides.shot) ? calls_text(sides, sides.decisions)
                                                   : call_text(sides, sides.decision) + range_text(sides);
  if (!sides.claim) {
    const std::string result = sides.decision.counts()
                                   ? " and hit " + hit
                                   : ", and " + miss_text(sides, sides.tested, sides.server, verdict.target);
    return fmt::format("The server {}{}. What the shooter saw was not recorded.", rewound_text(sides),
                       result);
  }
  if (sides.decision.counts())
    return fmt::format("The shooter and the server both hit {}. The server {}.", hit, rewound_text(sides));
  const AttackQuery& aimed = sides.aimed;
  const Calls seen_calls = aimed.calls_in(sides.client);
  const Call seen = seen_calls.empty() ? Call{} : seen_calls.front();
  if (const auto claimed = sides.claim->body;
      claimed && (!verdict.target || seen.body != claimed) && claimed != sides.decision.body) {
    return fmt::format("The shooter hit {}, and the server hit {}. A hit on a static body is never disputed.",
                       call_text(sides, *sides.claim), call_text(sides, sides.decision));
  }
  if (seen.counts()) {
    return fmt::format("Neither side counted a hit, though on what was recorded of the shooter's view {}.",
                       miss_text(sides, aimed, sides.client, verdict.target));
  }
  return fmt::format("The server was right: {} on the shooter's own screen.",
                     miss_text(sides, aimed, sides.client, verdict.target));
}

/// Whether the server's part is worth more to the shooter than its own.
bool is_better_part(const Sides& sides) {
  const std::vector<std::string>& parts = sides.test.policy.parts;
  if (parts.empty()) return sides.decision.part == "head";
  return std::ranges::find(parts, sides.decision.part) < std::ranges::find(parts, sides.claim->part);
}

std::string clamp_text(const Sides& sides) {
  const std::string cut = duration_text(sides.rewind.used_ms - sides.rewind.requested_ms);
  switch (sides.rewind.clamp) {
    case Clamp::none: break;
    case Clamp::future: return fmt::format(" The requested time lay {} in the future.", cut);
    case Clamp::max_rewind: return fmt::format(" The maximum rewind cut the request short by {}.", cut);
    case Clamp::history: return fmt::format(" The history's length cut the request short by {}.", cut);
    case Clamp::first_frame: return fmt::format(" The requested time lay {} before the first frame.", cut);
  }
  return "";
}

std::string cover_text(const Sides& sides) {
  const double used_ms = sides.rewind.used_ms;
  const BodyId cover = *cover_of(sides.past, sides.shot, sides.server, *sides.impact, used_ms);
  return fmt::format(
      " When the shot reached the server, the point hit on {} had been hidden behind {} for {}.",
      sides.label(sides.impact->body), sides.label(cover),
      duration_text(hidden_for_ms(sides.past, sides.shot, sides.server, *sides.impact, used_ms)));
}

}  // namespace

std::string disagreement_text(const Sides& sides) {
  const std::string client = call_text(sides, *sides.claim);
  const std::string server = call_text(sides, sides.decision);
  if (sides.claim->body == sides.decision.body && is_better_part(sides)) {
    return fmt::format(
        "The hit on {} counted, and for more: the shooter saw its {}, and the server counted its {}.",
        sides.label(*sides.claim->body), sides.claim->part, sides.decision.part);
  }
  if (sides.claim->body == sides.decision.body)
    return fmt::format("The shooter hit {}, but the server hit its {}.", client, sides.decision.part);
  if (hits_several(sides.shot) && !sides.claims->empty() && !sides.decisions.empty()) {
    return fmt::format("The shooter hit {}, but the server hit {}.", calls_text(sides, *sides.claims),
                       calls_text(sides, sides.decisions));
  }
  if (!sides.claim->body) return fmt::format("The shooter saw a miss, but the server hit {}.", server);
  if (!sides.decision.body) return fmt::format("The shooter hit {}, but the server counted a miss.", client);
  return fmt::format("The shooter hit {}, but the server hit {}.", client, server);
}

std::string calls_text(const Sides& sides, const Calls& calls) {
  constexpr std::size_t most_named = 6;
  Calls named = calls;
  if (named.size() > 1) std::erase_if(named, [](const Call& call) { return call.is_static; });
  const std::size_t more = named.size() > most_named ? named.size() - most_named + 1 : 0;
  std::string text;
  for (std::size_t i = 0; i < named.size() - more; ++i)
    text += (i == 0 ? "" : i + 1 == named.size() ? " and " : ", ") + sides.label(*named[i].body);
  if (more > 0) text += fmt::format(" and {} more", more);
  return text.empty() ? "nothing" : text;
}

const char* attack_noun(const Sides& sides) {
  if (sides.shot.attack.projectile) return "projectile";
  return sides.tested.area != nullptr ? sides.tested.noun() : "shot";
}

std::string call_text(const Sides& sides, const Call& call) {
  if (!call.body) return "nothing";
  const std::string name = sides.label(*call.body);
  return call.part.empty() ? name : fmt::format("the {} of {}", call.part, name);
}

std::string explain(const Sides& sides, const Verdict& verdict, const std::string& cause) {
  if (verdict.lost) {
    return (verdict.disputed() ? disagreement_text(sides) + " " : "") +
           "A log has a gap here and frames that this shot needs are lost, so it cannot be checked.";
  }
  if (const auto stray = time_on_other_clock(sides)) {
    return (verdict.disputed() ? disagreement_text(sides) + " " : "") +
           fmt::format(
               "This shot's {} is {:.0f}, and its frame is at {:.0f} ms, so they are on different clocks "
               "and the verdict cannot be trusted. Stamp frames with the same clock: give a recorder the "
               "clock, or each frame a time_ms.",
               stray->field, stray->time_ms, sides.past.present().time_ms);
  }
  std::string text =
      verdict.disputed() ? disagreement_text(sides) + " " + cause : undisputed_text(sides, verdict);
  if (verdict.cause != Cause::clamped && verdict.cause != Cause::history_gap) text += clamp_text(sides);
  if (verdict.behind_cover) text += cover_text(sides);
  return text;
}

std::string length_text(double length, const Header& header) {
  const auto rounded = [](double size) {
    return size < 0.95 ? fmt::format("{:.1g}", size)
                       : fmt::format("{:g}", size < 20 ? std::round(size * 10) / 10 : std::round(size));
  };
  if (header.units_per_meter != 1) return rounded(length) + (rounded(length) == "1" ? " unit" : " units");
  if (length > 0 && length < 0.0001) return "under 0.1 mm";
  if (length < 0.00095) return rounded(length * 1000) + " mm";
  if (length < 0.0095) return fmt::format("{:.0f} mm", length * 1000);
  return length < 0.995 ? fmt::format("{:.0f} cm", length * 100) : rounded(length) + " m";
}

std::string duration_text(double ms) {
  const double size = std::abs(ms);
  if (size > 0.002 && size < 0.05) return "under 0.1 ms";
  return size < 20 ? fmt::format("{:g} ms", std::round(size * 10) / 10) : fmt::format("{:.0f} ms", size);
}

std::string ticks_text(double ms, const Header& header) {
  const double tick_ms = header.tick_ms();
  const double ticks = std::round(std::abs(ms) / tick_ms);
  if (ticks < 1 || ticks > 10 || std::abs(std::abs(ms) - ticks * tick_ms) >= tick_ms / 20)
    return duration_text(ms);
  return ticks == 1 ? "one tick" : fmt::format("{} ticks", ticks);
}

std::string degrees_text(double angle) {
  return fmt::format("{:.{}g}°", angle * 180 / std::numbers::pi, angle > 1 ? 3 : 2);
}

}  // namespace tickscope
