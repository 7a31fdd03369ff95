#include "engine/games/arena/arena.h"

#include <fmt/core.h>

#include "engine/games/arena/bot.h"
#include "engine/games/arena/client_hits.h"
#include "engine/games/arena/server.h"
#include "engine/sim/match/networked_game.h"
#include "tickscope/model/error.h"

namespace tickscope::arena {
namespace {

/// Lets a tick's length be given rounded, as 16.67.
constexpr double tick_rounding_ms = 0.01;

/// With the fault `stall-loss`, each link loses every snapshot for a while, at a time of its own.
LinkQuality snapshot_quality(const Setup& setup, std::size_t seat, LinkQuality usual, double now_ms) {
  constexpr double period_ms = 3000;
  constexpr double burst_ms = 450;
  const double phase_ms = std::fmod(now_ms + 300 * static_cast<double>(seat), period_ms);
  if (setup.fault == Fault::stall_loss && phase_ms >= period_ms - burst_ms) usual.loss = 1;
  return usual;
}

/// A player's end of the match, and the links to it.
struct Station {
  Connection connection;
  Link<SnapshotRef> down;
  Link<CommandPacketRef> up;
  Client client;
  Bot bot;
  double snapshots_owed = 1;
  std::optional<Control> human;
  std::optional<Control> click;  ///< This tick's first control that fired.
  ClientHits hits;
};

class Arena final : public NetworkedGame {
 public:
  explicit Arena(const Scene& scene)
      : setup_(scene), plan_(scene, setup_), referee_(setup_, scene.policy), server_(setup_) {}

  void observe(const Frame& frame) override;
  bool apply(const Action& action, Stage& stage) override;
  void update(Stage& stage) override;
  std::uint64_t hash() const override;
  GameState save() const override;
  void restore(const GameState& state) override;
  std::vector<BodyId> players() const override;
  PlayerView view_of(BodyId player) const override;
  void keep(Journal& journal) override { logger_.emplace(setup_, journal); }
  std::vector<Fields> fields_at(std::size_t peer) const override;
  std::size_t peer_of(const Action& action) const override;

  const Setup& setup() const { return setup_; }

 private:
  struct Saved {
    Past past;
    Server server;
    std::vector<Station> stations;
  };

  void connect(const SnapshotRef& first);
  Station& station_of(const Action& action);
  void take_control(const Action& action);
  void change_links(const Action& action);
  void collide_rockets(std::size_t seat, Tick tick);
  std::string status_of(std::size_t seat) const;

  const Setup setup_;
  const FloorPlan plan_;
  Referee referee_;
  Server server_;
  std::vector<Station> stations_;  ///< By seat, from the first frame on.
  std::optional<Logger> logger_;
};

void Arena::connect(const SnapshotRef& first) {
  Random random(setup_.seed);
  for (std::size_t seat = 0; seat < setup_.players.size(); ++seat) {
    const Link<SnapshotRef> down(random.fork());
    const Link<CommandPacketRef> up(random.fork());
    const Bot bot(setup_, plan_, seat, random.fork());
    stations_.push_back({setup_.players[seat].connection, down, up, Client(setup_, seat, first), bot});
  }
}

/// The clients draw before the tick's actions, so that a control answers the picture that `view_of` gave.
void Arena::observe(const Frame& frame) {
  const auto shared = std::make_shared<const Frame>(
      Frame{.tick = frame.tick, .time_ms = frame.time_ms, .layout = frame.layout, .states = frame.states});
  referee_.observe(shared);
  if (logger_) logger_->prediction().observe(frame);
  const SnapshotRef snapshot = server_.snapshot(shared);
  if (stations_.empty()) connect(snapshot);
  for (std::size_t seat = 0; seat < stations_.size(); ++seat) {
    Station& station = stations_[seat];
    const Connection& connection = station.connection;
    if (is_due(1, station.snapshots_owed)) {
      station.down.send(snapshot, frame.time_ms,
                        snapshot_quality(setup_, seat, connection.quality, frame.time_ms));
      station.snapshots_owed -= 1;
      if (logger_) logger_->snapshot_sent(seat, *snapshot, frame);
    }
    station.snapshots_owed += std::min(1.0, connection.snapshot_hz * setup_.tick_ms / 1000);
    if (logger_) {
      for (const auto& delivery : station.down.arrived(frame.time_ms))
        logger_->snapshot_received(seat, delivery, frame);
      // Not left to `update`, which the last frame never gets.
      for (const auto& delivery : station.up.arrived(frame.time_ms))
        logger_->commands_received(seat, delivery, frame);
    }
    station.client.begin_tick(frame.tick, frame.time_ms, station.down, connection.interp_ms,
                              logger_ ? &logger_->prediction() : nullptr);
  }
}

Station& Arena::station_of(const Action& action) {
  const auto seat = setup_.seat_of(action.body());
  if (!seat) throw InputError(fmt::format("body {} is not a player", action.body()));
  return stations_[*seat];
}

void Arena::take_control(const Action& action) {
  const Params& params = action.params;
  if (setup_.has_weapons()) {
    params.allow_only({"body", "move", "aim", "crouch", "fire", "drawn_ms_ago", "weapon"});
  } else {
    params.allow_only({"body", "move", "aim", "crouch", "fire", "drawn_ms_ago"});
  }
  Station& station = station_of(action);
  Control control;
  if (params.has("move")) control.move = narrow(shortened(widen(params.vec2("move")), 1.0));
  if (params.has("aim")) control.aim = params.vec2("aim");
  control.crouch = params.flag_or("crouch", false);
  control.fire = params.flag_or("fire", false);
  control.weapon = setup_.weapon_named(params.text_or("weapon", name_of(setup_.weapons.front())));
  const double ms_ago = params.number_or("drawn_ms_ago", 0);
  if (ms_ago < 0 || ms_ago > setup_.tick_ms + tick_rounding_ms)
    throw InputError(fmt::format("\"drawn_ms_ago\" must be from 0 to one tick, {:.2f} ms", setup_.tick_ms));
  control.drawn_ms_ago = std::min(ms_ago, setup_.tick_ms);
  station.human = control;
  if (control.fire && !station.click) station.click = control;
}

void Arena::change_links(const Action& action) {
  action.params.allow_only({"body", "rtt_ms", "jitter_ms", "loss", "snapshot_hz", "interp_ms"});
  // A bad value is refused at the first station, before any has changed.
  for (Station& station :
       action.params.has("body") ? std::span(&station_of(action), 1) : std::span(stations_))
    station.connection = station.connection.changed_by(action.params);
}

bool Arena::apply(const Action& action, Stage& /*stage*/) {
  if (action.verb == "control") {
    take_control(action);
  } else if (action.verb == "release") {
    action.params.allow_only({"body"});
    station_of(action).human.reset();
  } else if (action.verb == "link") {
    change_links(action);
  } else {
    return false;
  }
  return true;
}

void Arena::collide_rockets(std::size_t seat, Tick tick) {
  Station& station = stations_[seat];
  for (const RocketEnd& end : station.client.collide_rockets()) {
    station.hits.add(end);
    if (!logger_ || !end.hit) continue;
    logger_->predicted_rocket_hit(
        seat,
        {.tick = tick, .shooter = setup_.players[seat].id(), .key = key_of(end.command), .hit = end.hit});
  }
}

void Arena::update(Stage& stage) {
  const double now_ms = stage.frame.time_ms;
  for (std::size_t seat = 0; seat < stations_.size(); ++seat) {
    Station& station = stations_[seat];
    collide_rockets(seat, stage.frame.tick);
    const Control control = station.human ? *station.human : station.bot.play(station.client, now_ms);
    const Control firing = std::exchange(station.click, std::nullopt).value_or(control);
    const CommandPacketRef packet =
        station.client.command(control, firing.fire ? &firing : nullptr, referee_.past());
    if (logger_) {
      if (const Command& newest = packet->commands.back(); newest.trigger)
        logger_->fired(seat, newest, now_ms);
      logger_->commands_sent(seat, *packet, stage.frame);
    }
    station.up.send(packet, now_ms, station.connection.quality);
    while (const auto delivery = station.up.receive(now_ms)) {
      // Only a packet that took no time at all was not there for `observe` to log.
      if (logger_ && delivery->packet == packet) logger_->commands_received(seat, *delivery, stage.frame);
      server_.receive(seat, *delivery->packet, station.connection.interp_ms);
    }
  }
  server_.update(stage, referee_, logger_ ? &*logger_ : nullptr);
  for (std::size_t seat = 0; seat < stations_.size(); ++seat)
    stations_[seat].hits.write(setup_.players[seat].id(), server_.acknowledged(seat), stage);
}

std::uint64_t Arena::hash() const {
  Digest digest;
  server_.add_to(digest);
  for (const Station& station : stations_) {
    const Connection& link = station.connection;
    digest.add(link.quality.rtt_ms, link.quality.jitter_ms, link.quality.loss, link.snapshot_hz,
               link.interp_ms, station.snapshots_owed, station.down.random_state(), station.up.random_state(),
               static_cast<std::uint32_t>(station.down.in_flight()),
               static_cast<std::uint32_t>(station.up.in_flight()), station.human.has_value());
    if (const auto& held = station.human) digest.add(held->move, held->aim, held->fire, held->drawn_ms_ago);
    station.client.add_to(digest);
    station.bot.add_to(digest);
    if (!setup_.has_weapons()) continue;
    if (station.human) digest.add(station.human->weapon);
    station.hits.add_to(digest);
  }
  return digest.result();
}

GameState Arena::save() const {
  // Counted as if no other snapshot shared the frames and packets.
  std::size_t bytes = 0;
  for (const FrameRef& frame : referee_.past().frames())
    bytes += sizeof(Frame) + frame->states.size() * sizeof(BodyState);
  for (const Station& station : stations_) {
    const std::size_t packets = station.up.in_flight() + 1;
    bytes += sizeof station + 2 * packets * packets * sizeof(Command);
  }
  return {Saved{referee_.past(), server_, stations_}, bytes};
}

void Arena::restore(const GameState& state) {
  const auto& saved = std::any_cast<const Saved&>(state.value);
  referee_.restore(saved.past);
  server_ = saved.server;
  stations_ = saved.stations;
}

std::vector<BodyId> Arena::players() const {
  std::vector<BodyId> ids(setup_.players.size());
  std::ranges::transform(setup_.players, ids.begin(), &Player::id);
  return ids;
}

std::string Arena::status_of(std::size_t seat) const {
  const Client& client = stations_[seat].client;
  const std::vector<Standing>& standings = client.newest().standings;
  std::vector<int> scores(setup_.teams.size());
  for (std::size_t i = 0; i < standings.size(); ++i) scores[setup_.players[i].team] += standings[i].kills;
  std::string status;
  for (std::size_t team = 0; team < scores.size(); ++team)
    status += fmt::format("{}{} {}", team > 0 ? ", " : "", setup_.teams[team], scores[team]);
  const Standing& own = standings[seat];
  if (!own.respawn_at_ms) {
    status += fmt::format(" | health {}", own.health);
    // A bot changes weapons too often for its own to be read.
    if (const auto& human = stations_[seat].human; human && setup_.has_weapons())
      status += fmt::format(" | {}", name_of(human->weapon));
    return status;
  }
  const double wait_ms = std::max(0.0, *own.respawn_at_ms - client.server_ms());
  return fmt::format("{} | respawn in {:.1f} s", status, wait_ms / 1000);
}

PlayerView Arena::view_of(BodyId player) const {
  const auto seat = setup_.seat_of(player);
  if (!seat || stations_.empty()) return {};
  const Client& client = stations_[*seat].client;
  PlayerView view{client.picture(), {}, status_of(*seat)};
  for (std::size_t i = 0; i < setup_.players.size(); ++i) {
    const BodyId id = setup_.players[i].id();
    if (view.frame.def_of(id) != nullptr)
      view.health.push_back({id, static_cast<float>(client.newest().standings[i].health) / full_health});
  }
  return view;
}

std::vector<Fields> Arena::fields_at(std::size_t peer) const {
  if (peer == Journal::server) return fields_of(setup_, server_.standings(), run_speed);
  return fields_of(setup_, stations_[peer - Journal::client(0)].client.newest().standings,
                   client_gait(setup_).speed);
}

std::size_t Arena::peer_of(const Action& action) const {
  if (action.verb != "control" && action.verb != "release") return Journal::server;
  const auto player =
      std::ranges::find_if(setup_.players, [&](const Player& each) { return action.is_about(each.id()); });
  return player != setup_.players.end() ? Journal::client(player - setup_.players.begin()) : Journal::server;
}

}  // namespace

std::unique_ptr<Game> make_game(const Scene& scene) { return std::make_unique<Arena>(scene); }

std::vector<Weapon> weapons_of(const Game& game) {
  const auto* arena = dynamic_cast<const Arena*>(&game);
  return arena != nullptr && arena->setup().has_weapons() ? arena->setup().weapons : std::vector<Weapon>();
}

}  // namespace tickscope::arena
