// A player that the game plays. It knows the floor plan and what its own client shows, and nothing else.
#pragma once

#include "engine/games/arena/client.h"
#include "engine/games/arena/floor_plan.h"

namespace tickscope::arena {

/// A plain value. It refers to the setup and the plan, which must outlive it.
class Bot {
 public:
  Bot(const Setup& setup, const FloorPlan& plan, std::size_t seat, Random random)
      : setup_(&setup), plan_(&plan), seat_(seat), random_(random) {}

  Control play(const Client& client, double now_ms);
  void add_to(Digest& digest) const;

 private:
  enum class Tactic : std::uint8_t { hunt, strafe, hide, dodge };

  /// What the bot has to go on in one tick.
  struct Senses {
    Frame screen;
    Vec2 position;
    int health = 0;
    double now_ms = 0;
  };

  /// All that it forgets when it dies.
  struct Mind {
    std::optional<BodyId> enemy;  ///< The one in sight, or else the nearest.
    Vec2 enemy_position;
    Vec2 enemy_velocity;
    bool in_sight = false;
    double open_fire_ms = 0;
    double cease_fire_ms = 0;
    float aim_error = 0;  ///< Sideways, at the enemy.
    double next_look_ms = 0;
    std::optional<Weapon> favourite;  ///< It keeps to the distance that suits this one.

    Tactic tactic = Tactic::hunt;
    double tactic_ends_ms = 0;
    std::vector<Vec2> route;
    Vec2 heading;  ///< While dodging.
    float side = 1;
    bool crouch = false;
    int health_when_hidden = full_health;
    Vec2 position_at_last_look;
    int looks_stuck = 0;
  };

  bool can_see(const Frame& screen, Vec2 from, Vec2 to) const;
  void look(const Senses& senses);
  void choose_tactic(const Senses& senses);
  bool find_cover(const Senses& senses);
  void start(Tactic tactic, double ends_ms);
  Vec2 walk(Vec2 position);
  void attack(const Senses& senses, Control& control) const;

  const Setup* setup_;
  const FloorPlan* plan_;
  std::size_t seat_;
  Random random_;
  Mind mind_;
};

}  // namespace tickscope::arena
