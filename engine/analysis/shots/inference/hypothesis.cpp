// What each hypothesis says, in words.
#include "engine/analysis/shots/inference/hypothesis.h"

#include <fmt/core.h>

#include "engine/analysis/shots/verdict.h"

namespace tickscope {

bool Hypothesis::shows_in_one_shot() const {
  return kind == Kind::present_shapes || kind == Kind::gone_left_out || kind == Kind::gone_after_the_shot ||
         kind == Kind::steps_only;
}

Cause Hypothesis::cause() const {
  switch (kind) {
    case Kind::limited: return Cause::clamped;
    case Kind::kinematic_not_rewound:
    case Kind::teammates_not_rewound:
    case Kind::present_angles:
    case Kind::name_not_rewound: return Cause::not_rewound;
    case Kind::scaled_shapes:
    case Kind::present_shapes: return Cause::shape;
    case Kind::old_life:
    case Kind::gone_left_out: return Cause::lifecycle;
    case Kind::by_centre:
    case Kind::passes_walls:
    case Kind::as_point:
    case Kind::area_query: return Cause::server_query;
    case Kind::steps_only: return Cause::stepped_over;
    default: return is_about_time() || kind == Kind::posed_time ? Cause::rewind_time : Cause::none;
  }
}

std::string Hypothesis::claim(const Header& header) const {
  switch (kind) {
    case Kind::posed_time: return "tests the moment that its logged poses show";
    case Kind::drawn_time: return "has clients that draw the moment that their logged poses show";
    case Kind::client_ranks_part: return fmt::format("has clients that rank the {} first", name);
    case Kind::shifted:
      return fmt::format("tests the world {} {} than its log or its policy says", ticks_text(amount, header),
                         amount > 0 ? "later" : "earlier");
    case Kind::tick_before: return "tests the frame before the right time, without blending";
    case Kind::nearest_tick: return "tests the frame nearest to the right time, without blending";
    case Kind::tick_after: return "tests the frame after the right time, without blending";
    case Kind::view_time: return "rewinds to the shooter's view time";
    case Kind::full_rtt: return "rewinds by the round trip and the interpolation delay";
    case Kind::half_rtt: return "rewinds by half the round trip and the interpolation delay";
    case Kind::no_interp: return "rewinds by the round trip alone";
    case Kind::no_rewind: return "does not rewind at all";
    case Kind::weapon_not_rewound: return fmt::format("does not rewind for {}", name);
    case Kind::victim_ping: return "rewinds by the victim's round trip, not the shooter's";
    case Kind::limited: return fmt::format("rewinds by no more than {}", duration_text(amount));
    case Kind::kinematic_not_rewound: return "does not rewind kinematic bodies";
    case Kind::teammates_not_rewound: return "does not rewind the shooter's teammates";
    case Kind::name_not_rewound: return fmt::format("does not rewind {}", name);
    case Kind::present_shapes: return "rewinds poses but keeps the present hitboxes";
    case Kind::present_angles: return "rewinds positions but keeps the present angles";
    case Kind::scaled_shapes:
      return fmt::format("tests hitboxes of about {:.0f}% of the size that it logs", 100 * amount);
    case Kind::passes_walls: return "lets shots pass through static bodies";
    case Kind::as_point: return "tests a projectile as a point, and not at the size that it logs";
    case Kind::old_life: return "finds a respawned body where its last life ended";
    case Kind::gone_left_out: return "leaves out bodies that have gone by the time that a shot arrives";
    case Kind::gone_after_the_shot: return "logs a kill's despawn in the shot's own tick";
    case Kind::by_centre: return "sorts hits by the bodies' origins, not by where the ray meets them";
    case Kind::area_query:
      return "drops real hits before the ray test: it tests only bodies whose origin is in a box around the "
             "ray";
    case Kind::ranks_part: return fmt::format("ranks the {} above the hitboxes around it", name);
    case Kind::hides_category:
      return fmt::format("leaves out shapes of filter category {}", 1U << static_cast<unsigned>(amount));
    case Kind::passes_teammates: return "lets shots pass through the shooter's teammates";
    case Kind::steps_only: return "tests a projectile only where it stands after each step";
  }
  return "";
}

const char* Hypothesis::field(bool time_logged) const {
  switch (kind) {
    case Kind::drawn_time: return "view_ms";
    case Kind::posed_time: return "server.used_ms";
    case Kind::as_point: return "width";
    case Kind::scaled_shapes:
    case Kind::present_shapes: return "server.shapes";
    case Kind::gone_left_out:
    case Kind::area_query: return "server.absent";
    case Kind::ranks_part: return "policy.parts";
    case Kind::hides_category: return "mask";
    case Kind::passes_walls:
    case Kind::passes_teammates: return "ignore";
    default: return is_about_time() && !time_logged ? "server.used_ms" : "server.poses";
  }
}

std::optional<double> Pings::of(BodyId body, Tick tick) const {
  const auto found = rtt_ms_.find(body);
  if (found == rtt_ms_.end()) return std::nullopt;
  const auto& known = found->second;
  auto next = std::ranges::lower_bound(known, tick, {}, [](const auto& entry) { return entry.first; });
  if (next == known.end() || (next != known.begin() && tick - (next - 1)->first < next->first - tick)) --next;
  return next->second;
}

void Pings::visit_around(TickRange ticks, const std::function<void(BodyId, Tick, double)>& visit) const {
  for (const auto& [body, known] : rtt_ms_) {
    for (std::size_t i = 0; i < known.size(); ++i) {
      if ((i + 1 == known.size() || known[i + 1].first >= ticks.first) &&
          (i == 0 || known[i - 1].first <= ticks.last))
        visit(body, known[i].first, known[i].second);
    }
  }
}

}  // namespace tickscope
