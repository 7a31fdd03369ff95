#include "engine/store/match/pairing.h"

namespace tickscope {
namespace {

using MessageEnds = std::span<const MessageEnd>;

double time_span_ms(MessageEnds ends) {
  if (ends.empty()) return 0;
  const auto [first, last] = std::ranges::minmax(ends, {}, &MessageEnd::time_ms);
  return last.time_ms - first.time_ms;
}

/// Takes the arrivals in order of time, and follows their usual delay, so that drift does not lead it astray.
class MessagePairer {
 public:
  /// Both lists are sorted by name, and then by time.
  MessagePairer(MessageEnds sends, MessageEnds receives) : sends_(sends) {
    route_.messages.reserve(std::max(sends.size(), receives.size()));
    for (const MessageEnd& send : sends)
      route_.messages.push_back({send.time_ms, NAN, send.name, send.bytes, send.kind});
    const double sent_for_ms = time_span_ms(sends);
    longest_resend_ms_ = std::min(2000.0, std::max(400.0, sent_for_ms / 4));
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t reused = 0;
    std::size_t returned = 0;
    arrivals_.reserve(receives.size());
    for (const MessageEnd& end : receives) {
      if (arrivals_.empty() || arrivals_.back().end->name != end.name) {
        for (first = last; first < sends.size() && sends[first].name < end.name;) ++first;
        for (last = first; last < sends.size() && sends[last].name == end.name;) ++last;
      }
      returned += last == first + 1 && !arrivals_.empty() && arrivals_.back().end->name == end.name &&
                  end.time_ms - arrivals_.back().end->time_ms > most_misfit_ms;
      const Arrival& arrival = arrivals_.emplace_back(Arrival{&end, sends.subspan(first, last - first)});
      repeats_ = repeats_ || arrival.sends.size() > 1;
      reused += is_reused(arrival.sends) && !is_blurred(arrival.sends) ? 1 : 0;
    }
    wraps_ = reused * 5 > receives.size() * 4;
    route_.restarts = returned >= 5 && returned * 10 > sends.size();
    route_.ambiguous =
        route_.restarts || (wraps_ && std::abs(sent_for_ms - time_span_ms(receives)) > least_wrap_ms);
  }

  Route pair(std::optional<double> hint_ms) && {
    wraps_ = wraps_ || (route_.restarts && hint_ms);
    if (repeats_ || wraps_) {
      std::ranges::stable_sort(arrivals_, {}, [](const Arrival& arrival) { return arrival.end->time_ms; });
      usual_ms_ = !wraps_ ? early_difference_ms() : hint_ms ? *hint_ms : voted_difference_ms();
    }
    for (const Arrival& arrival : arrivals_) take(arrival);
    return std::move(route_);
  }

 private:
  struct Arrival {
    const MessageEnd* end;
    MessageEnds sends;  ///< Those of its name.
  };
  static constexpr double least_wrap_ms = 400;
  static constexpr double most_misfit_ms = 2000;
  static constexpr std::size_t voters = 20;

  /// Whether the name is of several messages, and not of one that was sent again.
  bool is_reused(MessageEnds sent) const {
    return !sent.empty() && sent.back().time_ms - sent.front().time_ms > longest_resend_ms_;
  }
  static double interval_ms(MessageEnds sent) {
    return (sent.back().time_ms - sent.front().time_ms) / static_cast<double>(sent.size() - 1);
  }
  /// The name comes round so often that any of several sends would fit an arrival.
  bool is_blurred(MessageEnds sent) const { return is_reused(sent) && interval_ms(sent) < least_wrap_ms; }

  double early_difference_ms() const {
    std::vector<double> differences;
    for (const Arrival& arrival : arrivals_) {
      if (differences.size() < voters && !arrival.sends.empty() && !is_reused(arrival.sends))
        differences.push_back(arrival.end->time_ms - arrival.sends[0].time_ms);
    }
    return differences.empty() ? voted_difference_ms() : *median_of(std::move(differences));
  }

  /// The first arrivals vote for each send that they might be of. The earliest sends that fit most win.
  double voted_difference_ms() const {
    constexpr double alike_ms = 250;
    std::vector<double> votes;
    std::size_t voted = 0;
    for (const auto& [end, sent] : arrivals_) {
      if (sent.empty() || is_blurred(sent)) continue;
      for (const MessageEnd& send : sent.first(std::min(sent.size(), voters)))
        votes.push_back(end->time_ms - send.time_ms);
      if (++voted == voters) break;
    }
    std::ranges::sort(votes, std::greater());
    std::vector<std::size_t> support;
    for (std::size_t i = 0, past = 0; i < votes.size(); ++i) {
      while (past < votes.size() && !(votes[i] - votes[past] > alike_ms)) ++past;
      support.push_back(past - i);
    }
    if (votes.empty()) return 0;
    const std::size_t most = std::ranges::max(support);
    const std::size_t best =
        std::ranges::find_if(support, [&](std::size_t count) { return count * 10 >= most * 7; }) -
        support.begin();
    return votes[best + support[best] / 2];
  }

  PairedMessage& message_of(const MessageEnd& send) { return route_.messages[&send - sends_.data()]; }

  /// The first that has not arrived, unless a later one clearly fits. A wrong guess would make a journey look
  /// quicker than it was.
  const MessageEnd& resend_for(const Arrival& arrival) {
    const MessageEnds sent = arrival.sends;
    const auto fits_next = [&](std::size_t i) {
      return arrival.end->time_ms - sent[i + 1].time_ms >=
             usual_ms_ - (sent[i + 1].time_ms - sent[i].time_ms) / 4;
    };
    const double expected_ms = arrival.end->time_ms - usual_ms_;
    std::size_t i =
        std::ranges::lower_bound(sent, expected_ms - most_misfit_ms, {}, &MessageEnd::time_ms) - sent.begin();
    if (i == sent.size()) i = 0;
    constexpr std::size_t most_tried = 256;
    const std::size_t last = std::min(sent.size() - 1, i + most_tried);
    while (i < last && (message_of(sent[i]).is_whole() || fits_next(i))) ++i;
    return sent[i];
  }

  /// Null if its send is not in the log.
  const MessageEnd* nearest_for(const Arrival& arrival) {
    const MessageEnds sent = arrival.sends;
    const double expected_ms = arrival.end->time_ms - usual_ms_;
    const auto misfit_ms = [&](std::size_t i) { return std::abs(sent[i].time_ms - expected_ms); };
    std::size_t best = std::ranges::lower_bound(sent, expected_ms, {}, &MessageEnd::time_ms) - sent.begin();
    if (best == sent.size() || (best > 0 && misfit_ms(best - 1) <= misfit_ms(best))) --best;
    if (message_of(sent[best]).is_whole() && best + 1 < sent.size() &&
        misfit_ms(best + 1) < misfit_ms(best) + 200)
      ++best;
    const double most_ms = is_reused(sent) ? std::min(most_misfit_ms, interval_ms(sent) / 2) : most_misfit_ms;
    return misfit_ms(best) <= most_ms ? &sent[best] : nullptr;
  }

  void take(const Arrival& arrival) {
    const MessageEnd& end = *arrival.end;
    const bool blurred = is_blurred(arrival.sends);
    const bool by_time = wraps_ || is_reused(arrival.sends);
    if (!blurred) route_.kinds_received.insert(end.kind);
    const MessageEnd* send = arrival.sends.empty() || blurred ? nullptr
                             : by_time                        ? nearest_for(arrival)
                                                              : &resend_for(arrival);
    if (send == nullptr) {
      route_.messages.push_back({NAN, end.time_ms, end.name, end.bytes, end.kind});
      return;
    }
    PairedMessage& message = message_of(*send);
    if (message.is_whole()) {
      // Unless it is another message of that name, the network has doubled it.
      if (route_.restarts && end.time_ms - message.received_ms > most_misfit_ms)
        route_.messages.push_back({NAN, end.time_ms, end.name, end.bytes, end.kind});
      return;
    }
    message.received_ms = end.time_ms;
    message.sure = !by_time && send == arrival.sends.data();
    if (message.bytes == 0) message.bytes = end.bytes;
    const double misfit_ms = end.time_ms - send->time_ms - usual_ms_;
    usual_ms_ += std::abs(misfit_ms) > most_misfit_ms ? misfit_ms : misfit_ms / 16;
  }

  MessageEnds sends_;
  std::vector<Arrival> arrivals_;
  Route route_;
  double longest_resend_ms_ = 0;
  bool repeats_ = false;
  bool wraps_ = false;   ///< Too few names are of one message alone to go by.
  double usual_ms_ = 0;  ///< An arrival's time less its send's, lately.
};

}  // namespace

Route pair_up(std::vector<MessageEnd> sends, std::vector<MessageEnd> receives,
              std::optional<double> hint_ms) {
  for (std::vector<MessageEnd>* ends : {&sends, &receives}) {
    std::sort(ends->begin(), ends->end(), [](const MessageEnd& a, const MessageEnd& b) {
      return a.name != b.name ? a.name < b.name : a.time_ms < b.time_ms;
    });
  }
  return MessagePairer(sends, receives).pair(hint_ms);
}

Route paired_again(const Route& route, double hint_ms) {
  std::vector<MessageEnd> sends, receives;
  for (const PairedMessage& message : route.messages) {
    if (!std::isnan(message.sent_ms))
      sends.push_back({message.name, message.sent_ms, message.bytes, message.kind});
    if (!std::isnan(message.received_ms))
      receives.push_back({message.name, message.received_ms, message.bytes, message.kind});
  }
  Route again = pair_up(std::move(sends), std::move(receives), hint_ms);
  again.polled_ms = route.polled_ms;
  again.untimed_ms = route.untimed_ms;
  again.ambiguous = false;
  return again;
}

}  // namespace tickscope
