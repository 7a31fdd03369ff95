// How one side tests a ray, a piercing ray or a swing against a world, and what it then says that it hit.
#pragma once

#include <set>

#include "engine/lagcomp/moment.h"

namespace tickscope {

/// What a side says that it hit.
struct Call {
  std::optional<BodyId> body;
  std::string part;
  bool is_static = false;

  /// Whether it is a hit on something that can move.
  bool counts() const { return body && !is_static; }
};
using Calls = std::vector<Call>;

/// Where a game's query differs from the one that the manual describes.
struct QueryRules {
  std::vector<std::string> parts;  ///< As in `Policy::parts`.
  std::uint32_t hidden_categories = 0;
  std::string passed_team;  ///< The attack goes through this team's bodies.
  bool by_centre = false;   ///< Of the bodies on the ray, it takes the one whose origin is nearest.
  /// If not 0, it tests only bodies whose origin is in the ray's bounding box, scaled by this.
  double area_scale = 0;
  bool passes_walls = false;
  bool as_point = false;    ///< It tests a projectile's centre, and not its body.
  bool steps_only = false;  ///< It tests a projectile only where that stands after each step.

  /// Without the rules that are plain mistakes.
  QueryRules mended() const { return {parts, hidden_categories, passed_team}; }
};

/// It refers to the shot.
struct AttackQuery {
  Ray ray;
  const Shape* area = nullptr;  ///< A swing or a blast, at the ray's origin.
  bool pierce = false;
  QueryRules rules;
  const std::set<BodyId>* passed = nullptr;  ///< Projectiles, which it goes through.

  /// Nearest first. A static body can only be the last. The hits point into the world.
  std::vector<Hit> hits_in(const Moment& world) const;
  /// A swing names no part.
  Call call_of(const Hit& hit, const Moment& world) const;
  Calls calls_in(const Moment& world) const;
  /// Empty if the attack tests none of the body's shapes. With a `part`, a ray tests only that hitbox.
  std::optional<Approach> approach_to(const Target& target, std::string_view part = {}) const;
  /// By how much it misses the body, or that part of it: 0 for a hit, empty if there is nothing to hit.
  std::optional<double> gap_to(const Moment& world, BodyId id, std::string_view part = {}) const;
  /// The non-static body that it passes closest to.
  std::optional<BodyId> most_nearly_hit(const Moment& world) const;
  /// "ray", "swing" or "blast".
  const char* noun() const;
};

/// Whether it can hit more than one body.
bool hits_several(const Shot& shot);
AttackQuery server_query(const Shot& shot, QueryRules rules = {});
AttackQuery client_query(const Shot& shot, QueryRules rules = {});

/// The first body that only the client hit, or else only the server, or else both. Static bodies never count.
std::optional<BodyId> body_at_issue(const Calls& client, const Calls& server);
/// The call on that body, or else on the static body that stopped the attack, or else a miss.
Call call_on(const Calls& calls, std::optional<BodyId> body);
/// Whether they name the same non-static bodies, and the same part wherever both name one.
bool same_calls(const Calls& a, const Calls& b);

}  // namespace tickscope
