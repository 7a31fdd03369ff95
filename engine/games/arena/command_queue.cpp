#include "engine/games/arena/command_queue.h"

namespace tickscope::arena {
namespace {

/// A reserve that went unused for this many ticks is only delay.
constexpr std::uint32_t watch_ticks = 30;
constexpr std::uint32_t most_spare = 6;
constexpr double newest_rtt_weight = 0.1;

}  // namespace

void CommandQueue::receive(const CommandPacket& packet) {
  for (const Command& command : packet.commands) {
    if (command.tick <= newest_) continue;
    newest_ = command.tick;
    waiting_.push_back({command, &command == &packet.commands.back() ? packet.echo_ms : std::nullopt});
  }
}

std::vector<Command> CommandQueue::take(double now_ms) {
  const auto count = static_cast<std::uint32_t>(waiting_.size());
  std::uint32_t spare = std::min(count > 0 ? count - 1 : 0, most_spare);
  least_spare_ = ticks_watched_ == 0 ? spare : std::min(least_spare_, spare);
  if (++ticks_watched_ == watch_ticks) {
    spare -= least_spare_;
    ticks_watched_ = 0;
  }
  std::vector<Command> due;
  for (Waiting& entry : std::span(waiting_).first(count - spare)) {
    due.push_back(std::move(entry.command));
    if (!entry.echo_ms) continue;
    const double sample_ms = std::max(0.0, now_ms - *entry.echo_ms);
    rtt_ms_ = measured_ ? rtt_ms_ + (sample_ms - rtt_ms_) * newest_rtt_weight : sample_ms;
    measured_ = true;
  }
  waiting_.erase(waiting_.begin(), waiting_.end() - spare);
  return due;
}

void CommandQueue::add_to(Digest& digest) const {
  digest.add(newest_, ticks_watched_, least_spare_, rtt_ms_, static_cast<std::uint32_t>(waiting_.size()));
}

}  // namespace tickscope::arena
