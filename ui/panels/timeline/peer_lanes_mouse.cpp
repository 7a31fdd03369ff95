// What the mouse picks on the peers' lanes: a finding, a message or a peer.
#include <fmt/core.h>

#include "engine/model/outline.h"
#include "ui/panels/timeline/peer_lanes.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

const PeerLanes::Line* PeerLanes::line_at(Vec2d mouse) const {
  const Line* best = nullptr;
  double least = em(0.25F);
  for (const Line& line : lines_) {
    // In a crowd, a lost one is the one that was meant.
    const double gap = length(nearest_on_segment(mouse, line.from, line.to) - mouse) -
                       (line.journey->delivery == Delivery::lost ? 2 : 0);
    if (gap >= least) continue;
    least = gap;
    best = &line;
  }
  return best;
}

const PeerLanes::Flag* PeerLanes::flag_at(Vec2d mouse) const {
  const auto gap_to = [&](const Flag& flag) { return length(flag.at - mouse); };
  const auto nearest = std::ranges::min_element(flags_, {}, gap_to);
  return nearest != flags_.end() && gap_to(*nearest) < em(0.4F) ? &*nearest : nullptr;
}

bool PeerLanes::select_finding(const Context& context, Vec2d mouse) const {
  const Flag* flag = place.holds(mouse.y) && context.workspace().current().match ? flag_at(mouse) : nullptr;
  if (flag != nullptr)
    context.workspace().selection.select(context.workspace().current().source_of(*flag->finding->kind),
                                         *flag->finding);
  return flag != nullptr;
}

SelectedMessage PeerLanes::message_of(const Line& line) const {
  const OpenMatch::Messages& messages = *std::get<0>(placed_for_);
  return {.from = messages.names[line.flow->from],
          .to = messages.names[line.flow->to],
          .kind = messages.traffic.kinds[line.journey->message.kind],
          .journey = *line.journey,
          .usual_delay_ms = line.flow->median_ms};
}

bool PeerLanes::click(const Context& context, const TimeScale& scale, Vec2d mouse) const {
  Workspace& workspace = context.workspace();
  if (!place.holds(mouse.y) || peers_ == 0) return false;
  const Match& match = *workspace.current().match;
  if (mouse.x < scale.left) {
    for (std::size_t i = 1; i < std::min(peers_, match.peers.size()); ++i) {
      if (lane_of(i).holds(mouse.y)) workspace.screens.choose(match.peers[i].name);
    }
    context.issue(command::ShowTab{Tab::peers});
  } else if (select_finding(context, mouse)) {
    return true;
  } else if (const Line* line = line_at(mouse)) {
    SelectedMessage message = message_of(*line);
    const Flow ends{index_among(match, message.from), index_among(match, message.to)};
    const std::size_t logged_by = std::isnan(message.journey.message.sent_ms) ? ends.to : ends.from;
    if (const auto record =
            logged_by < match.peers.size() ? record_of(match, ends, message.journey) : std::nullopt)
      message.key = record->key;
    workspace.selection.select_message(std::move(message));
    context.issue(command::ShowTab{Tab::inspector});
  } else {
    return false;
  }
  return true;
}

std::string PeerLanes::describe(const Context& context, const TimeScale& scale, Vec2d mouse) const {
  if (!place.holds(mouse.y) || peers_ == 0) return "";
  const Match& match = *context.workspace().current().match;
  if (const Flag* flag = flag_at(mouse)) return std::string(flag->finding->sentence);
  const std::string thinned =
      stride_ > 1
          ? fmt::format("\nOne message in {} is drawn, and those that were lost. Zoom in for all.", stride_)
          : "";
  if (const Line* line = mouse.x >= scale.left ? line_at(mouse) : nullptr) {
    const SelectedMessage message = message_of(*line);
    const Delivery delivery = message.journey.delivery;
    return fmt::format("{}, from {} to {}: {}{}", message.kind, message.from, message.to,
                       delivery == Delivery::arrived ? duration_text(message.journey.delay_ms())
                       : delivery == Delivery::lost  ? "lost"
                                                     : "only one end is logged",
                       thinned);
  }
  for (std::size_t i = 0; i < std::min(peers_, match.peers.size()); ++i) {
    if (lane_of(i).holds(mouse.y)) return match.peers[i].name + thinned;
  }
  return "";
}

}  // namespace tickscope::ui
