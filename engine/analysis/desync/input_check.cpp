#include "engine/analysis/desync/input_check.h"

namespace tickscope {

bool same_actions(const PlayerInput* a, const PlayerInput* b) {
  const auto actions = [](const PlayerInput* input) {
    return input != nullptr && !input->actions.empty() ? std::string_view(input->actions) : "[]";
  };
  return actions(a) == actions(b);
}

void InputCheck::see_player(Tick tick, const std::string& player,
                            std::span<const PlayerInputs* const> inputs) {
  std::vector<Tally>& tallies = players_.try_emplace(player, peers_).first->second;
  const auto own = [&](std::size_t peer) {
    return inputs[peer] != nullptr ? input_of(*inputs[peer], player) : nullptr;
  };
  const auto mismatch = [&](std::optional<std::size_t> lacking) {
    InputMismatch found{tick, player, std::vector<std::optional<PlayerInput>>(peers_)};
    for (std::size_t peer = 0; peer < peers_; ++peer) {
      if (const PlayerInput* input = own(peer)) found.inputs[peer] = *input;
    }
    if (lacking) found.inputs[*lacking] = PlayerInput{player};
    return found;
  };
  const PlayerInput* given = nullptr;
  const PlayerInput* known = nullptr;
  bool differ = false;
  for (std::size_t peer = 0; peer < peers_; ++peer) {
    const PlayerInput* input = own(peer);
    if (input == nullptr) continue;
    differ = differ || (given != nullptr && !same_actions(given, input));
    given = input;
    tallies[peer].held = input->actions;
    tallies[peer].held_is_stale = false;
    if (input->predicted) continue;
    without_guess_ = without_guess_ || (known != nullptr && !same_actions(known, input));
    known = input;
  }
  if (given == nullptr) return;
  if (differ) {
    if (!latest_) first_ = tick;
    ticks_ += differ_at(tick) ? 0 : 1;
    latest_ = mismatch(std::nullopt);
  }
  for (std::size_t peer = 0; peer < peers_; ++peer) {
    if (inputs[peer] == nullptr || own(peer) != nullptr || same_actions(given, nullptr)) continue;
    Tally& tally = tallies[peer];
    if (++tally.missing == 1) tally.first_missing = mismatch(peer);
    if (tally.held && !tally.held_is_stale && tally.held != given->actions)
      tally.last_unexplained = mismatch(peer);
  }
}

void InputCheck::see(Tick tick, std::span<const PlayerInputs* const> inputs) {
  for (auto peer = inputs.begin(); peer != inputs.end(); ++peer) {
    if (*peer == nullptr) {
      for (auto& [player, tallies] : players_) tallies[peer - inputs.begin()].held_is_stale = true;
      continue;
    }
    for (const PlayerInput& input : **peer) {
      const auto has_player = [&](const PlayerInputs* other) {
        return other != nullptr && input_of(*other, input.player) != nullptr;
      };
      if (std::none_of(inputs.begin(), peer, has_player)) see_player(tick, input.player, inputs);
    }
  }
}

bool InputCheck::shares_a_player(std::size_t peer) const {
  return std::ranges::any_of(players_, [&](const auto& player) {
    const std::vector<Tally>& tallies = player.second;
    return tallies[peer].held &&
           std::ranges::count_if(tallies, [](const Tally& tally) { return tally.held.has_value(); }) > 1;
  });
}

InputEvidence InputCheck::evidence(std::optional<Tick> last_step) const {
  InputEvidence found{latest_, first_, ticks_, without_guess_};
  found.unlogged.resize(peers_);
  found.patchy.resize(peers_);
  found.logs_any.resize(peers_);
  for (const auto& [player, tallies] : players_) {
    for (std::size_t peer = 0; peer < peers_; ++peer) {
      const Tally& tally = tallies[peer];
      if (tally.held) found.logs_any[peer] = true;
      // The only record that a peer lacks, straight before the frames differ, is no habit of its logging.
      const bool lone = tally.missing == 1 && tally.first_missing->tick == last_step &&
                        (tally.held || shares_a_player(peer));
      const std::optional<InputMismatch>& lost = lone ? tally.first_missing : tally.last_unexplained;
      if (!lost && tally.missing > 0) (tally.held ? found.patchy : found.unlogged)[peer].push_back(player);
      if (!lost || (found.latest && found.latest->tick >= lost->tick)) continue;
      if (!found.latest) found.first = lost->tick;
      found.latest = lost;
      ++found.ticks;
    }
  }
  return found;
}

}  // namespace tickscope
