#include "ui/panels/timeline/peer_lanes.h"

#include "ui/model/changed.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

double middle_of(const Lane& lane) { return std::floor((lane.top + lane.bottom) / 2); }

}  // namespace

std::size_t index_among(const Match& match, std::string_view name) {
  return std::ranges::find(match.peers, name, &MatchPeer::name) - match.peers.begin();
}

double x_of_time(const MatchPeer& main, const TimeScale& scale, double match_ms) {
  const Tick tick = main.tick_at(match_ms);
  const double span_ms = main.match_ms(tick + 1) - main.match_ms(tick);
  const double share = span_ms > 0 ? (match_ms - main.match_ms(tick)) / span_ms : 0;
  return std::clamp(scale.left + (scale.axis.place_of(tick) + share / scale.axis.span()) * scale.width, -1e6,
                    1e6);
}

double time_at(const MatchPeer& main, const TimeScale& scale, double x) {
  const Tick tick = scale.tick_at(x);
  const double ticks_past = ((x - scale.left) / scale.width - scale.axis.place_of(tick)) * scale.axis.span();
  return main.match_ms(tick) + ticks_past * main.recording.header().tick_ms();
}

float PeerLanes::wanted_height(const Workspace& workspace) {
  const OpenMatch& match = workspace.current().match;
  if (!match) return 0;
  const auto count = static_cast<float>(match->peers.size());
  return em(std::min(std::max(1.45F * std::min(count, 5.0F), count), 11.0F));
}

Lane PeerLanes::lane_of(std::size_t peer) const {
  const double height = (place.bottom - place.top) / static_cast<double>(peers_);
  return {place.top + height * static_cast<double>(peer), place.top + height * static_cast<double>(peer + 1)};
}

std::optional<PeerLanes::Line> PeerLanes::line_of(const Match& match, const TimeScale& scale,
                                                  const Flow& flow, const Journey& journey) const {
  const std::vector<std::string>& names = std::get<0>(placed_for_)->names;
  const std::size_t from = index_among(match, names[flow.from]);
  const std::size_t to = index_among(match, names[flow.to]);
  const bool sent = !std::isnan(journey.message.sent_ms);
  if ((sent ? from : to) >= peers_) return std::nullopt;
  const auto point = [&](double time_ms, std::size_t peer) {
    return Vec2d{x_of_time(match.main(), scale, time_ms),
                 peer < peers_ ? middle_of(lane_of(peer)) : place.top};
  };
  if (journey.delivery == Delivery::arrived)
    return Line{point(journey.message.sent_ms, from), point(journey.message.received_ms, to), &flow,
                &journey};
  // With one end only, it goes part of the way that it would usually take.
  const Vec2d known = point(journey.time_ms(), sent ? from : to);
  const Vec2d way =
      point(journey.time_ms() + flow.median_ms.value_or(0) * (sent ? 1 : -1), sent ? to : from) - known;
  // A lost one ends just above the lower lane, whose link it is, and not on some lane in between.
  const double half_lane =
      std::min(0.5, (lane_of(0).bottom - lane_of(0).top) / 2 / std::max(1.0, std::abs(way.y)));
  const double share = journey.delivery == Delivery::lost && way.y > 0 ? 1 - half_lane : half_lane;
  return Line{known, known + way * share, &flow, &journey};
}

void PeerLanes::place_lines(const Match& match, const TimeScale& scale, const MatchPeer* only) {
  lines_.clear();
  stride_ = 1;
  const OpenMatch::Messages* messages = std::get<0>(placed_for_).get();
  if (messages == nullptr) return;
  const double from_ms = time_at(match.main(), scale, scale.left);
  const double to_ms = time_at(match.main(), scale, scale.right());
  const auto in_view = [&](const Flow& flow) {
    return flow.during(from_ms - std::min(flow.longest_ms, 2000.0), to_ms);
  };
  const auto is_wanted = [&](const Flow& flow) {
    return only == nullptr || messages->names[flow.from] == only->name ||
           messages->names[flow.to] == only->name;
  };
  double count = 0;
  for (const Flow& flow : messages->traffic.flows)
    count += is_wanted(flow) ? static_cast<double>(in_view(flow).size()) : 0;
  while (count / static_cast<double>(stride_) > scale.width / em(0.3F)) stride_ *= 2;

  for (std::size_t k = 0; k < messages->traffic.flows.size(); ++k) {
    const Flow& flow = messages->traffic.flows[k];
    const auto shown = in_view(flow);
    if (shown.empty()) continue;
    const std::size_t first = shown.data() - flow.journeys.data();
    const std::size_t end = first + shown.size();
    const auto add = [&](std::size_t i) {
      std::optional<Line> line = line_of(match, scale, flow, flow.journeys[i]);
      const std::size_t lower =
          std::min(peers_ - 1, index_among(match, messages->names[std::max(flow.from, flow.to)]));
      if (line && !is_wanted(flow)) line->from = line->to = {line->from.x, middle_of(lane_of(lower))};
      if (line) lines_.push_back(*line);
    };
    // The same ones are chosen however the view is panned, and each flow starts at another.
    for (std::size_t i = first / stride_ * stride_ + k * stride_ / messages->traffic.flows.size();
         i < end && is_wanted(flow); i += stride_) {
      if (i >= first && flow.journeys[i].delivery != Delivery::lost) add(i);
    }
    const std::vector<std::size_t>& lost = messages->lost[k];
    const double apart_ms = stride_ > 1 || !is_wanted(flow) ? (to_ms - from_ms) / scale.width * em(0.5F) : 0;
    double next_ms = -std::numeric_limits<double>::infinity();
    for (auto i = std::ranges::lower_bound(lost, first); i != lost.end() && *i < end; ++i) {
      if (flow.journeys[*i].time_ms() < next_ms) continue;
      next_ms = flow.journeys[*i].time_ms() + apart_ms;
      add(*i);
    }
  }
}

void PeerLanes::place_flags(const Workspace& workspace, const TimeScale& scale) {
  const OpenRecording& recording = workspace.current();
  flags_.clear();
  std::vector<double> last_x(peers_, -1e9);
  for (const FindingSource* source : recording.finding_sources) {
    const FindingsRef findings = workspace.filters.listed(*source);
    for (std::size_t i = findings ? findings->first_from(scale.ticks().first) : 0;
         findings && i < findings->size() && start_of((*findings)[i]) <= scale.ticks().last; ++i) {
      const Finding& finding = (*findings)[i];
      if (finding.severity != Severity::fault || finding.peer.empty()) continue;
      const std::size_t peer = index_among(*recording.match, finding.peer);
      const double x = scale.x_of(start_of(finding));
      if (peer >= peers_ || std::abs(x - last_x[peer]) < 2 || !scale.shows(x)) continue;
      last_x[peer] = x;
      flags_.push_back({{x, middle_of(lane_of(peer))}, &finding});
    }
  }
}

void PeerLanes::paint(const Context& context, Canvas& canvas, const TimeScale& scale) {
  const Workspace& workspace = context.workspace();
  const OpenRecording& recording = workspace.current();
  if (!recording.match) return;
  const Match& match = *recording.match;
  peers_ = match.peers.size();
  std::vector<FindingsRef> findings;
  findings.reserve(recording.finding_sources.size());
  for (const FindingSource* source : recording.finding_sources)
    findings.push_back(workspace.filters.listed(*source));
  // The lines of many peers would all cross each other's lanes.
  constexpr std::size_t most_with_lines = 5;
  const MatchPeer* only = peers_ > most_with_lines ? workspace.screens.chosen() : nullptr;
  const std::array view{only != nullptr ? static_cast<double>(only - match.peers.data()) : 0,
                        scale.axis.place_of(Tick{}),
                        scale.axis.span(),
                        scale.left,
                        scale.width,
                        place.top,
                        place.bottom,
                        static_cast<double>(peers_)};
  if (changed(placed_for_, std::tuple(recording.match.messages(), findings, view))) {
    place_lines(match, scale, only);
    place_flags(workspace, scale);
  }

  canvas.screen_box({scale.left, place.top + 1}, {scale.right() + 1, place.bottom},
                    {.fill = faded(colors().backdrop, 0.75F)});
  for (std::size_t i = 0; i < peers_; ++i) {
    const MatchPeer& peer = match.peers[i];
    const Lane lane = lane_of(i);
    const bool chosen = &peer == workspace.screens.chosen();
    if (lane.bottom - lane.top >= em(0.85F) || chosen ||
        (i == 0 && workspace.screens.chosen() != &match.peers[1])) {
      canvas.screen_text({0, middle_of(lane) - em(0.5F)},
                         shortened_text(peer.name, static_cast<float>(scale.left) - em(0.3F)),
                         chosen ? colors().shooter_saw : colors().muted);
    }
    const auto x_of = [&](double time_ms) {
      return std::clamp(x_of_time(match.main(), scale, time_ms), scale.left, scale.right());
    };
    canvas.screen_line({x_of(peer.first_ms()), middle_of(lane)}, {x_of(peer.last_ms()), middle_of(lane)},
                       {faded(colors().present, 0.8F), 0, 1.5F});
  }

  const auto& selected = workspace.selection.message();
  const auto paint_line = [&](Line line, const Pen& pen) {
    if (std::max(line.from.x, line.to.x) < scale.left || std::min(line.from.x, line.to.x) > scale.right())
      return;
    for (Vec2d* end : {&line.from, &line.to}) {
      const double x = std::clamp(end->x, scale.left, scale.right());
      if (x != end->x)
        *end = {x, std::lerp(line.from.y, line.to.y, (x - line.from.x) / (line.to.x - line.from.x))};
    }
    canvas.screen_line(line.from, line.to, pen);
    if (line.journey->delivery != Delivery::lost) return;
    for (const double lean : {-1.0, 1.0}) {
      const double size = em(line.from == line.to ? 0.14F : 0.22F);
      const Vec2d arm{size * lean, size};
      canvas.screen_line(line.to - arm, line.to + arm, {pen.line, 0, std::max(pen.width, 1.5F)});
    }
  };
  for (const Line& line : lines_) {
    const bool lost = line.journey->delivery == Delivery::lost;
    const ImU32 color = line.flow->from < line.flow->to ? colors().server_tested : colors().shooter_saw;
    paint_line(line, {lost ? colors().bad : faded(color, stride_ > 1 ? 0.3F : 0.55F)});
  }
  if (selected && std::get<0>(placed_for_)) {
    const OpenMatch::Messages& messages = *std::get<0>(placed_for_);
    for (const Flow& flow : messages.traffic.flows) {
      if (messages.names[flow.from] != selected->from || messages.names[flow.to] != selected->to) continue;
      if (const auto line = line_of(match, scale, flow, selected->journey))
        paint_line(*line, {colors().text, 0, 2.5F});
    }
  }
  for (const Flag& flag : flags_) {
    const Vec2d half{em(0.2F), std::min<double>(em(0.35F), (lane_of(0).bottom - lane_of(0).top) / 2)};
    canvas.screen_box(flag.at - half, flag.at + half, {colors().backdrop, colors().bad}, 0.1F);
  }
  context.landmarks["peer lanes"] = {scale.on_screen({scale.left, place.top}),
                                     scale.on_screen({scale.right(), place.bottom})};
  const auto in_view = std::ranges::find_if(lines_, [&](const Line& line) {
    return line.journey->delivery == Delivery::arrived && scale.shows(line.from.x) && scale.shows(line.to.x);
  });
  if (in_view == lines_.end()) return;
  const ImVec2 on_it = scale.on_screen(in_view->from + (in_view->to - in_view->from) * 0.25);
  context.landmarks["a message"] = {on_it, on_it};
}

}  // namespace tickscope::ui
