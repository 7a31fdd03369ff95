// Whether a victim had already reached cover when a rewound shot hit it.
#pragma once

#include "engine/analysis/shots/past.h"

namespace tickscope {

/// The static body that hides the point hit, once that is carried with its body to the present. `hit` is the
/// shot's, on `world`, which is the server's at `used_ms`.
std::optional<BodyId> cover_of(const Past& past, const Shot& shot, const Moment& world, const Hit& hit,
                               double used_ms);
/// For a hit that has cover: how long before the shot's "now" the point last went out of sight.
double hidden_for_ms(const Past& past, const Shot& shot, const Moment& world, const Hit& hit, double used_ms);

}  // namespace tickscope
