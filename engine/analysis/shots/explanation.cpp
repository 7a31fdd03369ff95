#include "engine/analysis/shots/explanation.h"

#include <fmt/core.h>

#include "engine/analysis/shots/cover.h"
#include "engine/analysis/shots/suspicion.h"

namespace tickscope {
namespace {

/// How a shot that counted for nothing passed its target in one side's world, as a clause.
std::string miss_text(const Sides& sides, const Ray& ray, const Moment& world, std::optional<BodyId> target) {
  const Header& header = sides.past.header();
  const std::optional<Hit> hit = cast(ray, world.targets());
  const std::optional<double> gap = target ? gap_to(ray, world, *target) : std::nullopt;
  if (!gap) return hit ? "the shot hit " + sides.label(hit->body) : "the shot hit nothing";
  const std::string name = sides.label(*target);
  if (*gap == 0 && hit && hit->body != target)
    return fmt::format("{} stopped the shot before it reached {}", sides.label(hit->body), name);
  if (*gap == 0) return "the shot did touch " + name;
  Ray endless = ray;
  endless.range = std::numeric_limits<float>::max();
  if (gap_to(endless, world, *target) == 0.0)
    return fmt::format("the shot's range ended {} short of {}", length_text(*gap, header), name);
  return fmt::format("the shot missed {} by {}{}", name, length_text(*gap, header),
                     hit && hit->body != target ? " and hit " + sides.label(hit->body) : "");
}

std::string rewound_text(const Sides& sides) {
  const double back_ms = sides.past.now_ms() - sides.rewind.used_ms;
  return back_ms < 0.05 ? "did not rewind" : "rewound " + duration_text(back_ms);
}

std::string range_text(const Sides& sides) {
  if (!sides.impact) return "";
  if (sides.impact->distance == 0) return " at point-blank range";
  return " at " + length_text(sides.impact->distance, sides.past.header());
}

std::string undisputed_text(const Sides& sides, const Verdict& verdict) {
  const Ray ray = server_ray(sides.shot);
  const std::string hit = call_text(sides, sides.decision) + range_text(sides);
  if (!sides.claim) {
    const std::string result = sides.decision.counts()
                                   ? " and hit " + hit
                                   : ", and " + miss_text(sides, ray, sides.server, verdict.target);
    return fmt::format("The server {}{}. What the shooter saw was not recorded.", rewound_text(sides),
                       result);
  }
  if (sides.decision.counts())
    return fmt::format("The shooter and the server both hit {}. The server {}.", hit, rewound_text(sides));
  const Ray aimed = client_ray(sides.shot);
  const std::optional<Hit> seen = cast(aimed, sides.client.targets());
  if (const auto claimed = sides.claim->body;
      claimed && (!verdict.target || !seen || seen->body != claimed) && claimed != sides.decision.body) {
    return fmt::format("The shooter hit {}, and the server hit {}. A hit on a static body is never disputed.",
                       call_text(sides, *sides.claim), call_text(sides, sides.decision));
  }
  if (call_of(seen, sides.client).counts()) {
    return fmt::format("Neither side counted a hit, though on what was recorded of the shooter's view {}.",
                       miss_text(sides, aimed, sides.client, verdict.target));
  }
  return fmt::format("The server was right: {} on the shooter's own screen.",
                     miss_text(sides, aimed, sides.client, verdict.target));
}

std::string disagreement_text(const Sides& sides) {
  const std::string client = call_text(sides, *sides.claim);
  const std::string server = call_text(sides, sides.decision);
  if (!sides.claim->body) return fmt::format("The shooter saw a miss, but the server hit {}.", server);
  if (!sides.decision.body) return fmt::format("The shooter hit {}, but the server counted a miss.", client);
  if (sides.claim->body == sides.decision.body)
    return fmt::format("The shooter hit {}, but the server hit its {}.", client, sides.decision.part);
  return fmt::format("The shooter hit {}, but the server hit {}.", client, server);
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

std::optional<double> gap_to(const Ray& ray, const Moment& world, BodyId id, std::string_view part) {
  const Target* target = world.find(id);
  if (target == nullptr || !ray.tests(*target->def)) return std::nullopt;
  const std::optional<Approach> approach = closest_approach(ray, *target, part);
  return approach ? std::optional(std::max(0.0, approach->gap)) : std::nullopt;
}

std::string call_text(const Sides& sides, const Call& call) {
  if (!call.body) return "nothing";
  const std::string name = sides.label(*call.body);
  return call.part.empty() ? name : fmt::format("the {} of {}", call.part, name);
}

std::string explain(const Sides& sides, const Verdict& verdict, const std::optional<Diagnosis>& diagnosis) {
  if (verdict.lost) {
    return (diagnosis ? disagreement_text(sides) + " " : "") +
           "The file is damaged here and frames that this shot needs are lost, so the verdict cannot be "
           "trusted.";
  }
  if (const auto stray = time_on_other_clock(sides)) {
    return (diagnosis ? disagreement_text(sides) + " " : "") +
           fmt::format(
               "This shot's {} is {:.0f}, and its frame is at {:.0f} ms, so they are on different clocks "
               "and the verdict cannot be trusted. Stamp frames with the same clock: give a recorder the "
               "clock, or each frame a time_ms.",
               stray->field, stray->time_ms, sides.past.present().time_ms);
  }
  std::string text = diagnosis ? disagreement_text(sides) + " " +
                                     cause_text(sides, *diagnosis, verdict.outcome, *verdict.target)
                               : undisputed_text(sides, verdict);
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

}  // namespace tickscope
