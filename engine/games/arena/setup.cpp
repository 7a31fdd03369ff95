#include "engine/games/arena/setup.h"

#include <fmt/core.h>

#include "engine/games/arena/rules.h"
#include "tickscope/model/error.h"

namespace tickscope::arena {
namespace {

constexpr std::size_t max_players = 32;
constexpr float min_hitbox = 0.05F;
/// In metres a tick. Box2D would slow a body that went 2.
constexpr double most_rocket_travel = 1.9;
/// Of the time between two snapshots.
constexpr double short_buffer_share = 0.2;

bool is_collider(const Shape& shape) {
  return !shape.sensor && shape.kind == ShapeKind::circle && shape.center == Vec2{} &&
         shape.filter.category == collider_category;
}

bool is_hitbox(const Shape& shape) {
  const bool sized = (shape.kind == ShapeKind::circle && 2 * shape.radius >= min_hitbox) ||
                     (shape.kind == ShapeKind::box && std::min(shape.size.x, shape.size.y) >= min_hitbox);
  return sized && shape.sensor && !shape.part.empty() && (shape.filter.category & shot_mask) != 0;
}

Player make_player(const BodyDef& def) {
  if (def.kind != BodyKind::dynamic || def.fixed_rotation)
    throw InputError("a body with a team is a player, so it must be dynamic and free to turn");
  const auto collider = std::ranges::find_if(def.shapes, is_collider);
  const auto hitboxes = static_cast<std::size_t>(std::ranges::count_if(def.shapes, is_hitbox));
  if (collider == def.shapes.end() || hitboxes == 0 || hitboxes + 1 != def.shapes.size()) {
    throw InputError(
        "a player's shapes must be one centred circle of filter category 2, and one or more hitboxes: "
        "sensor boxes or circles of another category, at least 5 cm across, each with a \"part\"");
  }
  BodyDef crouching = def;
  for (Shape& shape : crouching.shapes) {
    if (!shape.sensor) continue;
    shape.size = shape.size * crouch_scale;
    shape.radius *= crouch_scale;
    shape.center = shape.center * crouch_scale;
  }
  return {std::make_shared<const BodyDef>(def), std::make_shared<const BodyDef>(std::move(crouching)),
          collider->radius};
}

/// From names with commas between them.
std::vector<Weapon> read_weapons(const std::string& list) {
  std::vector<Weapon> weapons;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    std::string name = list.substr(start, end - start);
    name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
    const auto weapon = from_name<Weapon>(name);
    if (!weapon) {
      throw InputError(
          fmt::format(R"("weapons" must be some of {}, with commas between; "{}" is none of them)",
                      all_names<Weapon>(), name));
    }
    if (std::ranges::count(weapons, *weapon) == 0) weapons.push_back(*weapon);
    start = end + 1;
  }
  return weapons;
}

void read_weapon_options(const Params& options, Setup& setup) {
  if (!setup.has_weapons()) {
    for (const char* key : {"weapons", "rocket_speed", "kill_trades"}) {
      if (options.has(key)) throw InputError(fmt::format("\"{}\" needs version 2 of the arena", key));
    }
    return;
  }
  setup.weapons = read_weapons(options.text_or("weapons", all_names<Weapon>()));
  setup.kill_trades = options.flag_or("kill_trades", false);
  setup.rocket_speed =
      options.number_in("rocket_speed", 25, 5, std::floor(most_rocket_travel * 1000 / setup.tick_ms + 1e-6));
}

void read_options(const Params& options, Setup& setup) {
  options.allow_only({"rtt_ms", "jitter_ms", "loss", "snapshot_hz", "interp_ms", "rtt_spread_ms",
                      "respawn_ms", "fault", "weapons", "rocket_speed", "kill_trades"});
  read_weapon_options(options, setup);
  setup.respawn_ms = options.number_in("respawn_ms", 2000, 0, 60'000);
  const auto fault = from_name<Fault>(options.text_or("fault", "none"));
  if (!fault) throw InputError("\"fault\" must be one of " + all_names<Fault>());
  if (version_for(*fault) > setup.version) {
    throw InputError(
        fmt::format("the fault \"{}\" needs version {} of the arena", name_of(*fault), version_for(*fault)));
  }
  setup.fault = *fault;
  Connection usual = Connection{}.changed_by(options);
  if (setup.fault == Fault::short_buffer) usual.interp_ms = short_buffer_share * 1000 / usual.snapshot_hz;
  const double spread_ms = options.number_in("rtt_spread_ms", 0, 0, Connection::max_rtt_ms);
  const auto gaps = static_cast<double>(setup.players.size() - 1);
  double place = 0;
  for (Player& player : setup.players) {
    const double rtt_ms = usual.quality.rtt_ms - spread_ms + 2 * spread_ms * place++ / gaps;
    player.connection = usual;
    player.connection.quality.rtt_ms = std::clamp(rtt_ms, 0.0, Connection::max_rtt_ms);
  }
}

}  // namespace

Connection Connection::changed_by(const Params& params) const {
  return {{params.number_in("rtt_ms", quality.rtt_ms, 0, max_rtt_ms),
           params.number_in("jitter_ms", quality.jitter_ms, 0, max_jitter_ms),
           params.number_in("loss", quality.loss, 0, 1)},
          params.number_in("snapshot_hz", snapshot_hz, 1, 1000),
          params.number_in("interp_ms", interp_ms, 0, max_interp_ms)};
}

Setup::Setup(const Scene& scene)
    : version(scene.game.version),
      seed(scene.seed),
      tick_ms(1000 / scene.tick_hz),
      parts(scene.policy.parts) {
  if (scene.tick_hz < 20 || scene.tick_hz > 240) throw InputError("tick_hz: the arena needs 20 to 240");
  if (scene.gravity != Vec2{}) throw InputError("gravity: the arena is seen from above, so it needs [0, 0]");
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (scene.bodies[i].team.name.empty()) continue;
    players.push_back(located(fmt::format("bodies[{}]", i), [&] { return make_player(scene.bodies[i]); }));
  }
  std::ranges::sort(players, {}, &Player::id);
  for (Player& player : players) {
    player.team = std::ranges::find(teams, player.standing->team.name) - teams.begin();
    if (player.team == teams.size()) teams.push_back(player.standing->team.name);
  }
  if (teams.size() < 2 || players.size() > max_players) {
    throw InputError(
        fmt::format("bodies: the arena needs 2 to {} players (bodies with a \"team\"), in at least two teams",
                    max_players));
  }
  located("game.options", [&] { read_options(scene.game.options, *this); });
}

Weapon Setup::weapon_named(const std::string& name) const {
  std::string choices;
  for (const Weapon weapon : weapons) {
    if (name == name_of(weapon)) return weapon;
    choices.append(choices.empty() ? "" : ", ").append(name_of(weapon));
  }
  throw InputError("\"weapon\" must be one of " + choices);
}

std::optional<std::size_t> Setup::seat_of(BodyId id) const {
  const auto found = std::ranges::lower_bound(players, id, {}, &Player::id);
  if (found == players.end() || found->id() != id) return std::nullopt;
  return found - players.begin();
}

}  // namespace tickscope::arena
