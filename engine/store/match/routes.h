// Pairs each message that one log sent with its arrival in another, whatever their clocks say.
#pragma once

#include <map>

#include "engine/store/match/match.h"

namespace tickscope {

/// One message, with each time on its own log's clock. A time is NaN if that end is not logged.
struct PairedMessage {
  double sent_ms = NAN;
  double received_ms = NAN;
  std::uint64_t name = 0;   ///< See `message_name`.
  std::uint32_t bytes = 0;  ///< 0 if neither end gives it.
  std::uint16_t kind = 0;   ///< An index into `Routes::kinds`.
  bool sure = true;         ///< False if the arrival may be of an earlier send with the same key.

  bool is_whole() const { return !std::isnan(sent_ms) && !std::isnan(received_ms); }
};

/// All that one peer sent to another.
struct Route {
  std::vector<PairedMessage> messages;
  std::set<std::uint16_t> kinds_received;
  double polled_ms = 0;  ///< See MessageTiming, like `untimed_ms`.
  double untimed_ms = 0;
  /// Its keys wrap around or start again, and its two ends cover different times. So it may be paired a whole
  /// wrap off.
  bool ambiguous = false;
  /// The receiver's log also has another connection of this sender's, which used the same keys.
  bool restarts = false;
};

struct Routes {
  /// By the indexes of the sender and the receiver. Those from the number of peers up are of `missing`.
  std::map<std::pair<std::size_t, std::size_t>, Route> by_ends;
  std::vector<std::string> kinds;
  std::vector<std::string> missing;

  /// Once the peers are joined, their clocks settle which send a key that wraps around belongs to.
  static Routes of(std::span<const MatchPeer> peers, Progress& progress);
  /// An empty one if there is none.
  const Route& between(std::size_t from, std::size_t to) const;
};

/// A record's time on its log's clock. One that is ten minutes from its frame's is on some other clock, and
/// the frame's stands in for it.
double record_time_ms(const Recording& log, Tick tick, std::optional<double> time_ms);

/// A digest of its kind and its key.
std::uint64_t message_name(const Message& message);

}  // namespace tickscope
