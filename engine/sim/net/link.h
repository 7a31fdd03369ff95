// One direction of a simulated network link. The caller passes the time in.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "tickscope/model/random.h"

namespace tickscope {

struct LinkQuality {
  double rtt_ms = 0;
  double jitter_ms = 0;  ///< Each packet is up to this much early or late, so packets can overtake.
  double loss = 0;       ///< The chance that a packet never arrives.
};

/// A plain value: a copy goes on exactly as the original does.
template <class Packet>
class Link {
 public:
  struct Delivery {
    double arrival_ms = 0;
    Packet packet;
  };

  explicit Link(Random random) : random_(random) {}

  void send(Packet packet, double now_ms, const LinkQuality& quality) {
    // Both are always drawn, so that changing the loss does not reshuffle the delays.
    const bool lost = random_.chance(quality.loss);
    const double stray_ms = random_.between(-quality.jitter_ms, quality.jitter_ms);
    if (lost) return;
    const double arrival_ms = now_ms + std::max(0.0, quality.rtt_ms / 2 + stray_ms);
    flying_.insert(std::ranges::upper_bound(flying_, arrival_ms, {}, &Delivery::arrival_ms),
                   {arrival_ms, std::move(packet)});
  }

  /// The packets that `receive` would give by now, which stay where they are.
  std::span<const Delivery> arrived(double now_ms) const {
    return {flying_.begin(),
            std::ranges::upper_bound(flying_, now_ms + rounding_ms, {}, &Delivery::arrival_ms)};
  }

  /// The earliest packet that has arrived by now.
  std::optional<Delivery> receive(double now_ms) {
    if (flying_.empty() || flying_.front().arrival_ms > now_ms + rounding_ms) return std::nullopt;
    Delivery first = std::move(flying_.front());
    flying_.erase(flying_.begin());
    return first;
  }

  std::size_t in_flight() const { return flying_.size(); }
  std::uint64_t random_state() const { return random_.state(); }

 private:
  /// A delay of exactly three ticks must take three ticks, however the sum rounds.
  static constexpr double rounding_ms = 1e-6;

  Random random_;
  std::vector<Delivery> flying_;
};

}  // namespace tickscope
