// What the detectors see: how every body moved from one frame to the next, in metres, and what it was near.
#pragma once

#include <utility>

#include "engine/analysis/glitches/advice.h"
#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/glitches/solid.h"
#include "engine/model/namesakes.h"
#include "engine/model/traits.h"
#include "tickscope/model/frame.h"

namespace tickscope::glitches {

/// Shapes this close are in touch. Box2D keeps polygons 1.5 cm apart.
constexpr double touching_gap = 0.03;

/// A spring this stiff sags by a millimetre under its own load, so it is meant as a rod.
constexpr double rigid_hz = 15;

struct Motion {
  Placement place;
  double angle = 0;
  Vec2d center;    ///< Of mass.
  Vec2d velocity;  ///< The recording's, or else the mean over the step that led here.
  double spin = 0;
  bool measured = false;  ///< The velocity is the recording's.
  bool finite = true;
};

/// A body's latest meeting with the scenery, which tells how it got out if it is the last.
struct Parting {
  enum class Way : std::uint8_t { untouched, touched, edge, through, inside, filtered, behind };
  Way way = Way::untouched;
  BodyRef wall;
  Tick tick{};
};

/// What the detectors remember of a body. It starts afresh when the body spawns or teleports.
struct Memory {
  struct {
    double surplus = 0;  ///< Its share of the energy that its group has gained from nowhere.
    double peak = 0;     ///< Its highest kinetic energy just before that gain began.
    double earlier_speed = 0;
    bool flung = false;  ///< By the last step.
    double misfit = 0;   ///< How far apart a joint of its was, if that was made in the last step.
  } energy;
  struct {
    Vec2d arrival;  ///< Its velocity before the latest touch.
    double first = 0;
    double last = 0;
    int gains = 0;
    int touching_steps = 0;
    Tick since{};
  } bounce;
  struct {
    Vec2d move;
    double turn = 0;
    int reversals = 0;
    double total = 0;
    Tick since{};
    Tick latest{};
  } shake;
  std::optional<Vec2d> home;  ///< Where it was first seen.
  Parting parting;
  std::optional<std::uint64_t>
      launch;                    ///< Names the blow that its speed comes from, at first or second hand.
  std::optional<Vec2d> left_at;  ///< Where it last went from within the world's bounds to beyond them.
  double falling = 0;            ///< For how many seconds it has gained speed downward since it last stood.
  bool stood = false;            ///< It has been in touch with the scenery.
  bool driven = false;           ///< Something has done work on its group.
  double pushed_seconds = 0;
  bool clamped = false;
  bool gone = false;  ///< It has left the world.
  std::optional<bool> walled_in;
};

/// How a body came to be where it is, when it did not travel there.
enum class Arrival : std::uint8_t { unknown, made, moved, reshaped };

struct Body {
  BodyId id{};

  Tick jumped{};
  std::shared_ptr<const Solid> solid;
  Motion from;
  Motion to;
  Vec2d earlier_velocity;              ///< A step before `from`.
  Vec2d earlier_move;                  ///< In the step before this one.
  Arrival arrival = Arrival::unknown;  ///< The latest.
  Tick arrived{};
  int age = 0;        ///< How many steps on end it has been followed, up to a few. At 0, `from` is `to`.
  double travel = 0;  ///< The most that any point of it may have moved.
  double detour = 0;  ///< How far it may have strayed from the straight way, if something turned it.
  std::optional<Tick> handled;  ///< When an action last touched it.
  bool pushed = false;          ///< An action touched it in this step.
  bool jointed = false;
  std::size_t island = 0;    ///< The first of the dynamic bodies that touches and joints link it with.
  std::size_t assembly = 0;  ///< Likewise, by joints alone.
  Memory memory;

  const BodyDef& def() const { return *solid->def; }
  bool dynamic() const { return def().kind == BodyKind::dynamic; }
  /// Whether the velocities at both ends of the step are known.
  bool has_history() const { return age >= (from.measured ? 1 : 2); }
};

/// Two pieces that can collide, and came near enough in this step that they may have. Body `a` is dynamic.
struct Near {
  std::size_t a = 0;
  std::size_t b = 0;
  const Piece* piece_a = nullptr;
  const Piece* piece_b = nullptr;
  double gap = 0;  ///< At the end of the step.
};

struct Island {
  bool handled = false;    ///< An action touched one of its bodies a moment ago.
  bool powered = false;    ///< A motor, a spring or a moving kinematic body may be doing work on it.
  bool supported = false;  ///< It is near, or joined to, a body that is not dynamic.
  int members = 0;
  std::size_t heaviest = 0;  ///< Its slot.

  /// A pile takes this many times longer to settle than a body or two.
  double patience() const { return members > 3 ? std::min(std::sqrt(members), 10.0) : 1; }
};

struct Step {
  GlitchThresholds limits;
  double units_per_meter = 1;
  double tick_hz = 60;
  Traits traits;
  std::optional<Vec2d> gravity;  ///< A capture has none.
  Vec2d down;

  Frame frame;
  Tick before{};
  double seconds = 0;
  bool unaimed_action = false;  ///< The game took an action that names no body, and so may have pushed any.
  std::vector<Body> bodies;     ///< In the frame's order.
  std::vector<Near> nears;
  std::vector<Near> passes;     ///< With static bodies that the first is not to collide with.
  std::vector<Island> islands;  ///< By `Body::island`.
  Box world;                    ///< All that bodies which are not dynamic have ever covered.

  const Advice& advice() const { return advice_for(traits.solver); }
  double seconds_since(Tick tick) const { return static_cast<double>(frame.tick - tick) / tick_hz; }
  Vec2d gravity_on(const Body& body) const {
    return gravity.value_or(Vec2d{}) * static_cast<double>(body.def().gravity_scale);
  }
  /// The acceleration that took it from one velocity to another in a step, leaving its damping aside.
  Vec2d pull_on(const Body& body, Vec2d from, Vec2d to) const {
    return (to - from) / seconds + from * static_cast<double>(body.def().linear_damping);
  }
  /// In the recording's units, such as "0.3 m" or "12 units".
  std::string distance(double metres) const;
  std::string speed(double metres_a_second) const { return distance(metres_a_second) + "/s"; }
  std::string place(Vec2d metres) const;
  std::string label(const BodyDef& body) const { return distinct_label(*frame.layout, body); }
  std::string label(const Body& body) const { return label(body.def()); }
  /// Such as "hero, which weighs 150 kg, 500 times as much as plank".
  std::string load(const Body& heavy, const Body& light) const;
  Touch touch_of(const Near& near) const {
    return glitches::touch_of(*near.piece_a, bodies[near.a].to.place, *near.piece_b, bodies[near.b].to.place);
  }
  /// Null if it is not in this frame.
  const Body* find(BodyId id) const;
};

/// A body may stand in a one-sided line for as long as its centre is behind it.
bool is_behind(const Body& body, const Piece& piece, const Body& owner, const Piece& line);

/// Of those that are dynamic. At least one must be.
inline const Body* lighter_of(const Body& a, const Body& b) {
  return !a.dynamic() || (b.dynamic() && b.solid->mass < a.solid->mass) ? &b : &a;
}

inline std::uint64_t key_of(const Body& body) { return raw(body.id); }
inline std::uint64_t key_of(BodyId a, BodyId b) {
  return std::uint64_t{raw(std::min(a, b))} << 32 | raw(std::max(a, b));
}

}  // namespace tickscope::glitches
