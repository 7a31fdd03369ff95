// The duel's table: its measures and its bodies. Red defends the goal at -x.
#pragma once

#include <array>

#include "tickscope/model/scene.h"

namespace tickscope::duel {

/// A seat is a place in `paddles`.
constexpr std::size_t red = 0;
constexpr std::size_t blue = 1;
constexpr std::size_t other_seat(std::size_t seat) { return 1 - seat; }
inline constexpr std::array seat_names{"Red", "Blue"};
/// The sign of x in the seat's own half.
constexpr float side_of(std::size_t seat) { return seat == red ? -1.0F : 1.0F; }

inline constexpr std::array paddles{BodyId{1}, BodyId{2}};
constexpr BodyId puck{3};

struct Pickup {
  BodyId id{};
  const char* name = "";
  double boost = 0;  ///< What it adds to the meter of the paddle that takes it.
  float radius = 0;
  Vec2 tray{};  ///< Where it waits, beside the table.
};
inline constexpr std::array pickups{Pickup{BodyId{4}, "small pickup", 30, 0.18F, {-0.5F, 5.4F}},
                                    Pickup{BodyId{5}, "big pickup", 100, 0.36F, {0.5F, 5.4F}}};

constexpr float half_length = 8;
constexpr float half_width = 4.5F;
constexpr float half_goal = 1.8F;
constexpr float paddle_radius = 0.55F;
constexpr float puck_radius = 0.3F;

Scene table_scene();
/// The paddles, the puck and the pickups, without which the rules cannot run.
bool is_needed(BodyId id);
/// Throws InputError if the scene lacks one of those.
void check_table(const Scene& scene);

}  // namespace tickscope::duel
