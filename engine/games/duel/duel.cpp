#include "engine/games/duel/duel.h"

#include <fmt/core.h>

#include "engine/games/duel/bot.h"
#include "engine/games/duel/peer.h"
#include "engine/sim/dispatcher.h"
#include "engine/sim/match/rollback_game.h"
#include "engine/sim/net/link.h"
#include "engine/sim/simulation.h"
#include "tickscope/game/state_hash.h"
#include "tickscope/model/error.h"

namespace tickscope::duel {
namespace {

/// Sets the links' and the bots' random numbers apart from the table's, which come from the same seed.
constexpr std::uint64_t seats_seed_salt = 0x7365617473;
constexpr LinkQuality usual_quality{.rtt_ms = 100, .jitter_ms = 10, .loss = 0.01};

LinkQuality changed_quality(const LinkQuality& quality, const Params& params) {
  return {params.number_in("rtt_ms", quality.rtt_ms, 0, 2000),
          params.number_in("jitter_ms", quality.jitter_ms, 0, 500),
          params.number_in("loss", quality.loss, 0, 1)};
}

Fault checked_fault(const Params& options) {
  options.allow_only({"rtt_ms", "jitter_ms", "loss", "fault"});
  const auto fault = from_name<Fault>(options.text_or("fault", "none"));
  if (!fault) throw InputError("\"fault\" must be one of " + all_names<Fault>());
  return *fault;
}

std::optional<std::size_t> seat_of(BodyId id) {
  const auto paddle = std::ranges::find(paddles, id);
  return paddle != paddles.end() ? std::optional<std::size_t>(paddle - paddles.begin()) : std::nullopt;
}

/// A player, and the link that carries what its peer sends.
struct Seat {
  LinkQuality quality;
  Link<InputPacketRef> out;
  Bot bot;
  std::optional<PaddleInput> human{};
};

class Duel final : public RollbackGame {
 public:
  Duel(const Scene& scene, Fault fault, const LinkQuality& quality);

  bool apply(const Action& action, Stage& stage) override;
  void update(Stage& stage) override;
  std::uint64_t hash() const override;
  GameState save() const override;
  void restore(const GameState& state) override;
  std::vector<BodyId> players() const override { return {paddles.begin(), paddles.end()}; }
  PlayerView view_of(BodyId player) const override;
  void keep(std::deque<RollbackLog>& logs) override;

 private:
  struct Saved {
    Tally tally;
    std::vector<Seat> seats;
    std::array<RollbackPeer::Saved, 2> peers;
  };

  Seat& seat_in(const Action& action);
  void take_control(const Action& action);
  void change_link(const Action& action);
  void edit(const Action& action, World& world);

  const Rules rules_;
  Tally tally_;
  std::vector<Seat> seats_;
  std::array<RollbackPeer, 2> peers_;
  std::vector<Action> edits_;  ///< This tick's.
};

Duel::Duel(const Scene& scene, Fault fault, const LinkQuality& quality)
    : rules_(scene),
      tally_(rules_.first_tally()),
      peers_{RollbackPeer(scene, fault, red), RollbackPeer(scene, fault, blue)} {
  Random random(scene.seed ^ seats_seed_salt);
  for (const std::size_t seat : {red, blue}) {
    const Link<InputPacketRef> out(random.fork());
    seats_.push_back({quality, out, Bot(seat, random.fork())});
  }
}

Seat& Duel::seat_in(const Action& action) {
  const auto seat = seat_of(action.body());
  if (!seat) throw InputError(fmt::format("body {} is not a paddle", action.body()));
  return seats_[*seat];
}

void Duel::take_control(const Action& action) {
  const Params& params = action.params;
  // The window steers every game with the arena's fields. Of those, the trigger boosts.
  params.allow_only({"body", "move", "boost", "fire", "aim", "crouch", "drawn_ms_ago"});
  PaddleInput input{.boost = params.flag_or("boost", params.flag_or("fire", false))};
  if (params.has("move")) input.move = narrow(shortened(widen(params.vec2("move")), 1.0));
  seat_in(action).human = std::move(input);
}

void Duel::change_link(const Action& action) {
  action.params.allow_only({"body", "rtt_ms", "jitter_ms", "loss"});
  // A bad value is refused at the first seat, before any has changed.
  for (Seat& seat : action.params.has("body") ? std::span(&seat_in(action), 1) : std::span(seats_))
    seat.quality = changed_quality(seat.quality, action.params);
}

void Duel::edit(const Action& action, World& world) {
  if (action.verb == "delete" && is_needed(action.body()))
    throw InputError(fmt::format("the duel cannot go on without body {}", action.body()));
  apply_to_world(action, world);
  edits_.push_back(action);
}

bool Duel::apply(const Action& action, Stage& stage) {
  if (action.verb == "control") {
    take_control(action);
  } else if (action.verb == "release") {
    action.params.allow_only({"body"});
    seat_in(action).human.reset();
  } else if (action.verb == "link") {
    change_link(action);
  } else {
    edit(action, stage.world);
  }
  return true;
}

void Duel::update(Stage& stage) {
  const double now_ms = stage.frame.time_ms;
  std::array<PaddleInput, 2> inputs;
  for (const std::size_t i : {red, blue}) {
    Seat& seat = seats_[i];
    PaddleInput input =
        seat.human ? *seat.human : seat.bot.play(peers_[i].world(), peers_[i].tally(), now_ms);
    if (i == red) input.edits = std::exchange(edits_, {});
    seat.out.send(peers_[i].send(input, now_ms), now_ms, seat.quality);
    inputs[i] = input.rounded();
  }
  for (const std::size_t i : {red, blue}) {
    while (const auto delivery = seats_[other_seat(i)].out.receive(now_ms))
      peers_[i].receive(*delivery->packet, delivery->arrival_ms);
    peers_[i].advance(now_ms);
  }
  if (const auto scorer = rules_.play(stage.frame.tick, inputs, stage.world, tally_)) {
    stage.notes.emplace_back(Mark{
        stage.frame.tick,
        fmt::format("{} scores: Red {}, Blue {}", seat_names[*scorer], tally_.score[red], tally_.score[blue]),
        true});
  }
}

std::uint64_t Duel::hash() const {
  std::uint64_t sum = tally_.hash();
  for (const std::size_t i : {red, blue}) {
    const Seat& seat = seats_[i];
    for (const double value : {seat.quality.rtt_ms, seat.quality.jitter_ms, seat.quality.loss})
      sum = hash_value(value, sum);
    sum = hash_value(seat.out.random_state(), sum);
    sum = hash_value(static_cast<std::uint32_t>(seat.out.in_flight()), sum);
    if (seat.human) sum = seat.human->hash(sum);
    sum = peers_[i].hash(seat.bot.hash(sum));
  }
  return sum;
}

GameState Duel::save() const {
  Saved saved{tally_, seats_, {peers_[red].save(), peers_[blue].save()}};
  // Counted as if no other snapshot shared the checkpoints and packets.
  std::size_t bytes = saved.peers[red].bytes() + saved.peers[blue].bytes();
  for (const Seat& seat : seats_)
    bytes += 2 * seat.out.in_flight() * seat.out.in_flight() * sizeof(PaddleInput);
  return {std::move(saved), bytes};
}

void Duel::restore(const GameState& state) {
  const auto& saved = std::any_cast<const Saved&>(state.value);
  tally_ = saved.tally;
  seats_ = saved.seats;
  for (const std::size_t seat : {red, blue}) peers_[seat].restore(saved.peers[seat]);
  edits_.clear();
}

PlayerView Duel::view_of(BodyId player) const {
  const auto seat = seat_of(player);
  if (!seat) return {};
  const RollbackPeer& peer = peers_[*seat];
  const Tally& tally = peer.tally();
  PlayerView view{.frame = peer.frame(),
                  .status = fmt::format("Red {}, Blue {} | boost {:.0f}", tally.score[red], tally.score[blue],
                                        tally.boost[*seat])};
  if (peer.is_waiting()) view.status += fmt::format(" | waiting for {}", seat_names[other_seat(*seat)]);
  for (const std::size_t each : {red, blue})
    view.health.push_back({paddles[each], static_cast<float>(tally.boost[each] / full_boost)});
  return view;
}

void Duel::keep(std::deque<RollbackLog>& logs) {
  for (const std::size_t seat : {red, blue}) peers_[seat].keep(logs[seat], logs[other_seat(seat)]);
}

}  // namespace

std::unique_ptr<Game> make_game(const Scene& scene) {
  if (scene.tick_hz < 20 || scene.tick_hz > 240) throw InputError("tick_hz: the duel needs 20 to 240");
  if (!Simulation::has_snapshots())
    throw InputError("game: the duel rolls back by snapshots, which this build of Box2D does not allow");
  check_table(scene);
  const Params& options = scene.game.options;
  const auto [fault, quality] = located("game.options", [&] {
    return std::pair{checked_fault(options), changed_quality(usual_quality, options)};
  });
  return std::make_unique<Duel>(scene, fault, quality);
}

}  // namespace tickscope::duel
