// What a pull of the trigger fires, and what a swing hits. The server and the clients share this.
#pragma once

#include "engine/games/arena/messages.h"
#include "engine/games/arena/setup.h"
#include "engine/lagcomp/moment.h"

namespace tickscope::arena {

/// One shot, or one for each pellet, with no times and no sides yet. `command` is the tick of the command
/// that has the trigger. The pellets spread by `seed_tick`, which both sides must take from that command.
std::vector<Shot> make_shots(const Setup& setup, BodyId shooter, const Aim& aim, Tick command,
                             Tick seed_tick);

/// Every non-static body that the shot's shape overlaps, in the order of `targets`. They have no `shape`.
std::vector<Hit> swing_hits(const Shot& shot, std::span<const Target> targets);
/// A ray's hit, on the best of the policy's `parts` that it passes through.
std::optional<Hit> with_ranked_part(const std::optional<Hit>& hit, const Shot& shot, const Moment& world,
                                    std::span<const std::string> parts);
/// Makes a side give `hits` in place of `hit`.
ShotSide with_hits(ShotSide side, std::span<const Hit> hits);

}  // namespace tickscope::arena
