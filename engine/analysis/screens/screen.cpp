#include "engine/analysis/screens/screen.h"

#include <fmt/core.h>

#include "engine/analysis/shots/verdict.h"

namespace tickscope {
namespace {

void renumber(Frame& frame, const IdTable& from, const IdTable& to) {
  const auto has_aliases = [](const std::vector<LayoutBody>& bodies) {
    return !bodies.empty() && raw(bodies.back().id) >= IdTable::first_alias;
  };
  if (frame.layout->scenery && has_aliases(frame.layout->scenery->bodies())) frame = whole(std::move(frame));
  if (!has_aliases(frame.bodies())) return;
  // Aliases are given from the bottom of their range up, so these are free.
  const auto number_of = [&](BodyId id) {
    return translate(id, from, to).value_or(BodyId{UINT32_MAX - (raw(id) - IdTable::first_alias)});
  };
  std::map<BodyId, std::size_t> slots;
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot)
    slots.emplace(number_of(frame.bodies()[slot].id), slot);
  auto layout =
      std::make_shared<Layout>(Layout{.scenery = frame.layout->scenery, .taken = frame.layout->taken});
  std::vector<BodyState> states;
  for (const auto& [id, slot] : slots) {
    LayoutBody& body = layout->bodies.emplace_back(frame.bodies()[slot]);
    states.push_back(frame.states[slot]);
    if (std::exchange(body.id, id) == id) continue;
    auto def = std::make_shared<BodyDef>(*body.def);
    def->written_id = def->id_text();
    def->id = id;
    body.def = std::move(def);
  }
  for (const JointRef& joint : frame.layout->joints) {
    auto copy = std::make_shared<JointDef>(*joint);
    for (BodyId& id : copy->bodies) id = number_of(id);
    layout->joints.push_back(std::move(copy));
  }
  for (Contact& contact : frame.contacts)
    std::tie(contact.a, contact.b) = std::pair(number_of(contact.a), number_of(contact.b));
  frame.layout = std::move(layout);
  frame.states = std::move(states);
}

}  // namespace

Frame renumbered(Frame frame, const MatchPeer& peer, const MatchPeer& other) {
  if (peer.name != other.name) renumber(frame, peer.recording.ids(), other.recording.ids());
  return frame;
}

std::string screen_title(const MatchPeer& peer, std::optional<Tick> tick) {
  const std::string whose = peer.role == Role::client ? peer.name + "'s screen" : peer.name;
  return tick ? fmt::format("{}, tick {}", whose, *tick) : whose + ": its log does not cover this moment";
}

std::optional<Frame> screen_of(const MatchPeer& peer, const MatchPeer& other, Tick tick, Detail detail) {
  const std::optional<Tick> own = peer.tick_with(other, tick);
  if (!own) return std::nullopt;
  return renumbered(peer.recording.foreground(*own, detail), peer, other);
}

std::optional<ScreenLag> lag_of(const MatchPeer& peer, const MatchPeer& truth, Tick tick, BodyId body) {
  constexpr double most_behind_ms = 1500;
  constexpr double most_ahead_ms = 700;
  constexpr std::int64_t most_ticks = 300;
  const Recording& log = truth.recording;
  const std::optional<Frame> screen = screen_of(peer, truth, tick);
  const Frame present = log.foreground(tick);
  if (!screen || screen->state_of(body) == nullptr || present.state_of(body) == nullptr) return std::nullopt;
  const Vec2d drawn = widen(screen->state_of(body)->pose.position);
  ScreenLag lag{length(drawn - widen(present.state_of(body)->pose.position))};
  if (!std::isfinite(lag.distance)) return std::nullopt;

  // The nearest point of its true path. Of two that are as near, the one nearer in time wins.
  const double rounding = 0.002 * log.header().units_per_meter;
  const Tick last = std::min(log.tick_at(present.time_ms + most_ahead_ms), tick + most_ticks);
  double least_cost = std::numeric_limits<double>::infinity();
  double best_gap = 0;
  double best_step = 0;
  for (Frame from =
           log.foreground(std::max(log.tick_at(present.time_ms - most_behind_ms), tick - most_ticks));
       from.tick < last;) {
    Frame to = log.foreground(from.tick + 1);
    if (from.def_of(body) != nullptr) {
      const Vec2d start = widen(from.state_of(body)->pose.position);
      const Vec2d step = widen(pose_between(from, to, body, 1)->position) - start;
      const double share = dot(step, step) > 0
                               ? std::clamp(dot(drawn - start, step) / dot(step, step), 0.0, 1.0)
                           : from.tick < tick ? 1
                                              : 0;
      const double gap = length(start + step * share - drawn);
      const double behind_ms = present.time_ms - std::lerp(from.time_ms, to.time_ms, share);
      if (const double cost = gap + std::abs(behind_ms) / 100 * rounding; cost < least_cost) {
        least_cost = cost;
        best_gap = gap;
        best_step = length(step);
        lag.behind_ms = behind_ms;
      }
    }
    from = std::move(to);
  }
  lag.still = lag.distance <= rounding && best_step <= rounding;
  if (lag.still || best_gap > std::max(rounding, lag.distance / 4)) lag.behind_ms.reset();
  return lag;
}

std::string lag_text(const ScreenLag& lag, const Header& header) {
  if (lag.still) return "in place, and at rest";
  const std::string distance = length_text(lag.distance, header);
  if (!lag.behind_ms) return distance + " away, off its true path";
  if (std::abs(*lag.behind_ms) < 0.5) return "in place";
  return fmt::format("{} and {} {}", distance, duration_text(*lag.behind_ms),
                     *lag.behind_ms > 0 ? "behind" : "ahead");
}

}  // namespace tickscope
