#include "ui/model/match/open_match.h"

namespace tickscope::ui {

OpenMatch::OpenMatch(DerivedResults& results)
    : messages_(results, {.label = "Pairing messages",
                          .inputs = [this] { return snapshot_ ? std::optional(snapshot_) : std::nullopt; },
                          .compute = pair_messages,
                          .if_inputs_change = IfInputsChange::finish_first}) {}

void OpenMatch::set(Match match) {
  snapshot_ = std::make_shared<const Match>(match);
  match_ = std::move(match);
}

Snapshot<OpenMatch::Messages> OpenMatch::pair_messages(const Snapshot<Match>& match, Progress& progress) {
  Messages messages{Traffic::of(Match(*match), progress)};
  for (std::size_t end = 0; end < match->peers.size() + messages.traffic.missing.size(); ++end)
    messages.names.push_back(messages.traffic.name_of(*match, end));
  for (const Flow& flow : messages.traffic.flows) {
    std::vector<std::size_t>& lost = messages.lost.emplace_back();
    for (std::size_t i = 0; i < flow.journeys.size(); ++i) {
      if (flow.journeys[i].delivery == Delivery::lost) lost.push_back(i);
    }
  }
  return std::make_shared<const Messages>(std::move(messages));
}

}  // namespace tickscope::ui
