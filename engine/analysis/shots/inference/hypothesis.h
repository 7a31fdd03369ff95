// One thing that a server may be doing where its log is silent, and a shot as the server would then test it.
#pragma once

#include <map>

#include "engine/analysis/shots/attack_query.h"
#include "engine/analysis/shots/cause.h"
#include "engine/analysis/shots/past.h"
#include "tickscope/lagcomp/rewind.h"

namespace tickscope {

struct Hypothesis {
  enum class Kind : std::uint8_t {
    // What a side's own poses show.
    posed_time,         ///< The server's time.
    drawn_time,         ///< The client's.
    client_ranks_part,  ///< The one called `name`.
    // The server's time.
    shifted,  ///< By `amount` ms.
    tick_before,
    nearest_tick,
    tick_after,
    view_time,
    full_rtt,
    half_rtt,
    no_interp,
    no_rewind,
    weapon_not_rewound,  ///< The one called `name`.
    victim_ping,
    limited,  ///< To `amount` ms.
    // Its world.
    kinematic_not_rewound,
    teammates_not_rewound,
    name_not_rewound,
    present_angles,
    present_shapes,
    scaled_shapes,  ///< By `amount`.
    old_life,
    gone_left_out,
    gone_after_the_shot,
    // Its query.
    by_centre,
    area_query,  ///< Of `amount` times the ray's bounding box.
    ranks_part,
    hides_category,  ///< Bit number `amount`.
    passes_teammates,
    passes_walls,
    as_point,
    steps_only,
  };

  Kind kind = Kind::shifted;
  double amount = 0;
  std::string name{};

  bool rests_on_poses() const { return kind < Kind::shifted; }
  bool is_about_time() const { return kind >= Kind::shifted && kind <= Kind::limited; }
  bool is_about_query() const { return kind >= Kind::by_centre; }
  /// Whether one shot can show it, because it rests on an event in that shot's own past.
  bool shows_in_one_shot() const;
  /// The cause of the disputes that it makes, or `none` if it makes none.
  Cause cause() const;
  /// Such as "does not rewind kinematic bodies". It follows "The server".
  std::string claim(const Header& header) const;
  /// The field that would show it, such as "server.poses", of a server that does or does not log its time.
  const char* field(bool time_logged) const;
  bool operator==(const Hypothesis&) const = default;
};

/// Clips store these names.
constexpr auto names_of(Hypothesis::Kind) {
  return std::array{"posed_time",
                    "drawn_time",
                    "client_ranks_part",
                    "shifted",
                    "tick_before",
                    "nearest_tick",
                    "tick_after",
                    "view_time",
                    "full_rtt",
                    "half_rtt",
                    "no_interp",
                    "no_rewind",
                    "weapon_not_rewound",
                    "victim_ping",
                    "limited",
                    "kinematic_not_rewound",
                    "teammates_not_rewound",
                    "name_not_rewound",
                    "present_angles",
                    "present_shapes",
                    "scaled_shapes",
                    "old_life",
                    "gone_left_out",
                    "gone_after_the_shot",
                    "by_centre",
                    "area_query",
                    "ranks_part",
                    "hides_category",
                    "passes_teammates",
                    "passes_walls",
                    "as_point",
                    "steps_only"};
}
static_assert(names_of(Hypothesis::Kind{}).size() == raw(Hypothesis::Kind::steps_only) + 1U);

/// Each shooter's round trips through the match, as its shots give them.
class Pings {
 public:
  /// In order of tick.
  void add(BodyId body, Tick tick, double rtt_ms) { rtt_ms_[body].emplace_back(tick, rtt_ms); }
  /// The one nearest to that tick.
  std::optional<double> of(BodyId body, Tick tick) const;
  /// Calls `visit` with all that `of` can give for these ticks.
  void visit_around(TickRange ticks, const std::function<void(BodyId, Tick, double)>& visit) const;

 private:
  std::map<BodyId, std::vector<std::pair<Tick, double>>> rtt_ms_;
};

struct Assumptions {
  std::vector<Hypothesis> hypotheses;
  const Pings* pings = nullptr;

  bool has(Hypothesis::Kind kind) const {
    return std::ranges::count(hypotheses, kind, &Hypothesis::kind) > 0;
  }
};

/// What the server did with one shot.
struct ServerTest {
  Policy policy;
  Rewind rewind;
  ShotSide side;  ///< As it was logged, with the poses, shapes and absences that are assumed.
  QueryRules rules;

  Moment world(const Past& past) const;
};

/// For a shot with a `server` side. A hypothesis changes nothing that the server logged, but for a time that
/// its own poses or results contradict.
ServerTest server_test_of(const Past& past, const Shot& shot, const Assumptions& assumed);
/// The shot as a correct server with this policy tests it.
ServerTest server_test_of(const Past& past, const Shot& shot, const Policy& policy);

/// The world with what that side logged of it.
/// `ids` names the bodies that only that side has.
Moment as_logged(Moment world, const ShotSide& side, const Past& past, double time_ms,
                 const IdTable* ids = nullptr);
/// What that side says that it hit.
Calls logged_calls(const ShotSide& side, const Past& past, double time_ms);

}  // namespace tickscope
