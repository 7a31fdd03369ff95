// A rocket's body, and what one step of its flight hits. The server and the clients share this.
#pragma once

#include "engine/games/arena/setup.h"
#include "engine/lagcomp/query.h"
#include "tickscope/model/frame.h"

namespace tickscope::arena {

/// Whose rocket a body is. An id names the same body in every log, so the two have different ids.
enum class RocketOwner : std::uint8_t { server, client };

/// For a player's rocket that follows `earlier` others. Empty if the layout has every id that it may take.
std::optional<BodyId> rocket_id(RocketOwner owner, std::size_t seat, std::uint32_t earlier,
                                const Layout& layout);
bool is_rocket(const BodyDef& body);
bool is_servers_rocket(const BodyDef& body, std::size_t seat);

/// It starts a step behind the shot's origin, so that the next frame, which is its first, has it there.
BodyDef rocket_body(const Setup& setup, BodyId id, const Shot& shot);
/// How far a rocket moves in a tick, with Box2D's arithmetic.
Vec2 rocket_travel(const Setup& setup, Vec2 velocity);
/// After this many steps from its origin, a rocket has flown its range.
std::int64_t most_rocket_steps(const Setup& setup);

/// A body over one step.
struct MovingTarget {
  Target start;
  Pose end;
};

/// The bodies of `from`. One that jumps or is gone in `to` stands still.
std::vector<MovingTarget> moving_targets(const Frame& from, const Frame& to);
Ray rocket_step(BodyId shooter, Vec2 from, Vec2 to);
/// The body that the step meets first, or null. Ties go to the lower id.
BodyRef first_met(const Ray& step, std::span<const MovingTarget> targets);

}  // namespace tickscope::arena
