// Every message of a match on its one clock: when it left, when it came, and whether it was lost.
#pragma once

#include "engine/store/match/routes.h"

namespace tickscope {

enum class Delivery : std::uint8_t {
  arrived,
  lost,
  /// Only one end is logged, for a reason other than loss: the other log is missing, had not begun or had
  /// ended, has a gap there, or leaves out this kind of message.
  unknown,
};

struct Journey {
  PairedMessage message;  ///< With its times on the match's clock.
  Delivery delivery = Delivery::unknown;
  bool counts_for_loss = false;  ///< False at the logs' ends and gaps, where a loss would not show.

  /// When it left, or else when it came.
  double time_ms() const { return std::isnan(message.sent_ms) ? message.received_ms : message.sent_ms; }
  double delay_ms() const { return message.received_ms - message.sent_ms; }
};

/// The journeys of one route, in order of time.
struct Flow {
  std::size_t from = 0;  ///< An index into the match's peers, or past them into `Traffic::missing`.
  std::size_t to = 0;
  std::vector<Journey> journeys{};
  double longest_ms = 0;
  std::optional<double> median_ms{};

  static Flow of(const Route& route, std::span<const MatchPeer> peers, std::size_t from, std::size_t to);
  /// Those whose `time_ms` is from `from_ms` up to `to_ms`.
  std::span<const Journey> during(double from_ms, double to_ms) const;
};

/// Of both ways of a link together. Each is empty if the messages do not tell.
struct LinkFigures {
  std::optional<double> rtt_ms;  ///< The median delay one way, plus that of the other.
  std::optional<double> loss;
  std::optional<double> bytes;

  static LinkFigures of(std::span<const Journey> out, std::span<const Journey> in);
};

struct Traffic {
  std::vector<Flow> flows;
  std::vector<std::string> kinds;
  std::vector<std::string> missing;

  static Traffic of(const Match& match, Progress& progress);
  /// Null if there is none.
  const Flow* between(std::size_t from, std::size_t to) const;
  LinkFigures figures(std::size_t a, std::size_t b, double from_ms, double to_ms) const;
  const std::string& name_of(const Match& match, std::size_t end) const {
    return end < match.peers.size() ? match.peers[end].name : missing[end - match.peers.size()];
  }
};

/// The record of the journey's send, or else of its arrival. It has the key.
std::optional<Message> record_of(const Match& match, const Flow& flow, const Journey& journey);

}  // namespace tickscope
