#include "engine/games/duel/peer.h"

#include "engine/sim/dispatcher.h"
#include "tickscope/game/state_hash.h"
#include "tickscope/model/error.h"

namespace tickscope::duel {
namespace {

/// A peer that has guessed this many ticks waits for the other.
constexpr std::int64_t most_guesses = 12;
/// More than the longest round trip holds, at the highest tick rate.
constexpr std::int64_t most_inputs_in_a_packet = 1024;

// Packets are never serialised. These are the sizes that they would have.
constexpr std::size_t packet_header_bytes = 12;
constexpr std::size_t input_bytes = 3;

void apply_edits(const PaddleInput& input, World& world) {
  for (const Action& edit : input.edits) {
    try {
      apply_to_world(edit, world);
    } catch (const InputError&) {
      continue;  // It suited the true game. A copy that refuses it has left that game already.
    }
  }
}

}  // namespace

std::size_t RollbackPeer::Saved::bytes() const {
  return world.bytes() * (1 + state.guesses.size()) +
         (state.own.size() + state.other.size()) * sizeof(PaddleInput);
}

RollbackPeer::RollbackPeer(const Scene& scene, Fault fault, std::size_t seat)
    : seat_(seat), tick_ms_(1000 / scene.tick_hz), rules_(scene, fault, seat), world_(scene) {
  state_.tally = rules_.first_tally();
}

void RollbackPeer::keep(RollbackLog& log, const RollbackLog& others) {
  log_ = &log;
  other_name_ = others.name();
  log.write_frame(logged_frame(0), state_.tally.fields());
  // In a log with no confirm at all, the guesses would count as final.
  log.write_confirm(confirmed());
}

InputPacketRef RollbackPeer::send(const PaddleInput& input, double now_ms) {
  InputPacket packet{state_.own.end(), state_.other.end(), InputQueue(state_.acknowledged)};
  state_.own.push(rules_.has(Fault::input_not_rounded) ? input : input.rounded());
  const Tick end = std::min(state_.own.end(), state_.acknowledged + most_inputs_in_a_packet);
  while (packet.inputs.end() < end) packet.inputs.push(state_.own.at(packet.inputs.end()).rounded());
  log_message(packet, true, now_ms);
  return std::make_shared<const InputPacket>(std::move(packet));
}

/// A packet starts at an input that this peer has acknowledged, so it leaves no gap, in whatever order it
/// comes.
void RollbackPeer::receive(const InputPacket& packet, double arrival_ms) {
  log_message(packet, false, arrival_ms);
  state_.acknowledged = std::max(state_.acknowledged, packet.ack);
  while (state_.other.end() < packet.inputs.end()) {
    const PaddleInput& input = packet.inputs.at(state_.other.end());
    state_.next_guess = {input.move, input.boost};
    state_.other.push(input);
  }
}

void RollbackPeer::advance(double now_ms) {
  check_guesses(now_ms);
  // Behind the clock, it takes two steps in the time of one.
  if (state_.own.end() - state_.tick > 1 && !is_waiting()) step(now_ms + tick_ms_ / 2);
  if (!is_waiting()) step(now_ms + tick_ms_);
  if (log_ != nullptr) log_->write_confirm(confirmed());
  state_.own.drop_before(std::min(confirmed(), state_.acknowledged));
  state_.other.drop_before(confirmed());
}

bool RollbackPeer::is_waiting() const { return std::ssize(state_.guesses) >= most_guesses; }

void RollbackPeer::check_guesses(double now_ms) {
  while (!state_.guesses.empty() && confirmed() < state_.other.end()) {
    if (state_.guesses.front().input == state_.other.at(confirmed())) {
      state_.guesses.pop_front();
    } else {
      roll_back(now_ms);
    }
  }
}

/// Goes back to before the oldest guess, and simulates again as far as it had come.
void RollbackPeer::roll_back(double now_ms) {
  const Tick reached = state_.tick;
  const Checkpoint& checkpoint = *state_.guesses.front().before;
  const std::array meters = state_.tally.boost;
  world_.restore(checkpoint.world);
  state_.tally = checkpoint.tally;
  if (rules_.has(Fault::meter_not_saved)) state_.tally.boost = meters;
  state_.tick = confirmed();
  state_.guesses.clear();
  if (log_ != nullptr) log_->write_rollback(logged_frame(now_ms), state_.tally.fields());
  while (state_.tick < reached) step(now_ms);
}

void RollbackPeer::step(double time_ms) {
  const bool guessed = state_.tick >= state_.other.end();
  if (guessed) {
    state_.guesses.push_back(
        {state_.next_guess, std::make_shared<const Checkpoint>(Checkpoint{world_.snapshot(), state_.tally})});
  }
  std::array<PaddleInput, 2> inputs;
  inputs[seat_] = state_.own.at(state_.tick);
  inputs[other_seat(seat_)] = guessed ? state_.next_guess : state_.other.at(state_.tick);
  for (const std::size_t seat : {red, blue}) {
    log_input(seat, inputs[seat], guessed && seat != seat_);
    apply_edits(inputs[seat], world_);
  }
  rules_.play(state_.tick, inputs, world_, state_.tally);
  world_.step();
  ++state_.tick;
  if (log_ != nullptr) log_->write_frame(logged_frame(time_ms), state_.tally.fields());
}

Frame RollbackPeer::frame() const {
  Frame frame{.tick = state_.tick, .layout = world_.layout()};
  world_.read_states(frame.states);
  frame.hash = state_hash(frame, state_.tally.hash());
  return frame;
}

std::uint64_t RollbackPeer::hash(std::uint64_t seed) const {
  for (const Tick tick : {state_.tick, confirmed(), state_.acknowledged, state_.other.end()})
    seed = hash_value(tick, seed);
  return state_.next_guess.hash(hash_value(*frame().hash, seed));
}

void RollbackPeer::restore(const Saved& saved) {
  world_.restore(saved.world);
  state_ = saved.state;
}

Frame RollbackPeer::logged_frame(double time_ms) const {
  Frame logged = frame();
  logged.time_ms = time_ms;
  logged.contacts = world_.contacts();
  return logged;
}

void RollbackPeer::log_input(std::size_t seat, const PaddleInput& input, bool predicted) {
  if (log_ == nullptr) return;
  Input record{state_.tick, input.edits};
  record.actions.push_back(
      Action{"control"}.with("body", paddles[seat]).with("move", input.move).with("boost", input.boost));
  log_->write_input(std::move(record), seat == seat_ ? log_->name() : other_name_, predicted);
}

void RollbackPeer::log_message(const InputPacket& packet, bool sent, double time_ms) {
  if (log_ == nullptr) return;
  log_->write_message(
      {.tick = state_.tick,
       .sent = sent,
       .peer = other_name_,
       .kind = "inputs",
       .key = Key::of(raw(packet.number)),
       .time_ms = time_ms,
       .bytes = static_cast<std::uint32_t>(packet_header_bytes + input_bytes * packet.inputs.size())});
}

}  // namespace tickscope::duel
