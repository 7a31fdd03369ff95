#include "engine/analysis/shots/view_time.h"

namespace tickscope {
namespace {

/// The best time between two frames. Errors and speeds are root mean squares over the bodies.
struct ViewFit {
  double time_ms = 0;
  double error = 0;
  double speed = 0;  ///< Per ms.
};

std::optional<ViewFit> fit_between(const Frame& from, const Frame& to, std::span<const BodyRow> drawn) {
  double along = 0;
  double moved = 0;
  double apart = 0;
  double count = 0;
  for (const BodyRow& row : drawn) {
    const BodyState* state = from.state_of(row.id);
    if (state == nullptr) continue;
    const Vec2d start = widen(state->pose.position);
    const Vec2d step = widen(pose_between(from, to, row.id, 1)->position) - start;
    const Vec2d offset = widen(row.state.pose.position) - start;
    if (!std::isfinite(dot(offset, step))) continue;
    along += dot(offset, step);
    moved += dot(step, step);
    apart += dot(offset, offset);
    ++count;
  }
  const double span_ms = to.time_ms - from.time_ms;
  if (count * 2 <= static_cast<double>(drawn.size()) || span_ms <= 0) return std::nullopt;
  const double share = moved > 0 ? std::clamp(along / moved, 0.0, 1.0) : 0;
  const double squares = std::max(0.0, apart - 2 * share * along + share * share * moved);
  return ViewFit{from.time_ms + share * span_ms, std::sqrt(squares / count),
                 std::sqrt(moved / count) / span_ms};
}

/// Logs round their poses.
double rounding_in(const Recording& server) { return 0.002 * server.header().units_per_meter; }

/// The times that fit as well as the best does, if that fits at all.
std::vector<ViewFit> best_fits(const Recording& server, std::span<const BodyRow> drawn, TimeSpan window) {
  constexpr std::int64_t most_ticks = 1000;
  const Tick last = server.tick_at(window.to_ms);
  std::vector<ViewFit> fits;
  Frame from = server.foreground(std::max(server.tick_at(window.from_ms), last - most_ticks));
  while (from.tick < last && !drawn.empty()) {
    Frame to = server.foreground(from.tick + 1);
    if (const auto fit = fit_between(from, to, drawn)) fits.push_back(*fit);
    from = std::move(to);
  }
  if (fits.empty()) return fits;
  const ViewFit best = std::ranges::min(fits, {}, &ViewFit::error);
  // A client blends snapshots that may be further apart than the server's frames.
  const double rounding = rounding_in(server);
  if (best.error > rounding + 3 * best.speed) return {};
  std::erase_if(fits, [&](const ViewFit& fit) { return !(fit.error <= best.error + rounding); });
  return fits;
}

std::optional<double> only_time_of(const std::vector<ViewFit>& fits) {
  const double best_ms = std::ranges::min(fits, {}, &ViewFit::error).time_ms;
  const auto is_rival = [&](const ViewFit& fit) { return std::abs(fit.time_ms - best_ms) > 20; };
  return std::ranges::any_of(fits, is_rival) ? std::nullopt : std::optional(best_ms);
}

}  // namespace

std::optional<double> view_time_of(const Recording& server, std::span<const BodyRow> drawn, TimeSpan window,
                                   const EarlierViews& earlier) {
  std::vector<ViewFit> fits = best_fits(server, drawn, window);
  const auto is_still = [&] {
    return fits.empty() || std::ranges::min(fits, {}, &ViewFit::error).speed * 10 < rounding_in(server);
  };
  for (const double least_ms : {30.0, 100.0, 300.0}) {
    if (is_still() || only_time_of(fits) || !earlier) break;
    const EarlierView view = earlier(least_ms);
    const std::vector<ViewFit> before = best_fits(server, view.drawn, window);
    // A client's playback may run fast or slow, but it goes forward.
    const auto follows = [&](const ViewFit& fit) {
      return std::ranges::any_of(before, [&](const ViewFit& then) {
        return std::abs(fit.time_ms - view.ago_ms - then.time_ms) <= view.ago_ms / 2;
      });
    };
    if (std::ranges::any_of(fits, follows)) std::erase_if(fits, std::not_fn(follows));
  }
  return is_still() ? std::nullopt : only_time_of(fits);
}

std::optional<double> drawn_time_of(const Past& past, const Shot& shot) {
  if (!shot.client) return std::nullopt;
  std::vector<BodyRow> drawn = shot.client->poses;
  std::erase_if(drawn, [&](const BodyRow& row) { return row.id == shot.shooter; });
  return view_time_of(past.recording(), drawn, {past.now_ms() - view_search_ms, past.present().time_ms});
}

bool poses_match(const Past& past, std::span<const BodyRow> poses, double time_ms) {
  const Bracket bracket = past.around(time_ms);
  return std::ranges::all_of(poses, [&](const BodyRow& row) {
    const LayoutBody* body = bracket.from->layout->find(row.id);
    return body != nullptr &&
           (!body->def->rewind ||
            past.same_place({body->def, *bracket.pose_of(row.id), body->reach}, row.state.pose));
  });
}

std::optional<double> time_of_poses(const Past& past, std::span<const BodyRow> poses, double near_ms) {
  if (poses.empty() || poses_match(past, poses, near_ms)) return std::nullopt;
  const auto then = past.around(near_ms).from;
  std::vector<BodyRow> rewound(poses.begin(), poses.end());
  std::erase_if(rewound, [&](const BodyRow& row) {
    return then->def_of(row.id) != nullptr && !then->def_of(row.id)->rewind;
  });
  // Where others bear the time out, one body may have spawned in between.
  const auto lives_on = [&](const Frame& frame) {
    return std::ranges::count_if(rewound,
                                 [&](const BodyRow& row) {
                                   const LayoutBody* before = then->layout->find(row.id);
                                   const LayoutBody* after = frame.layout->find(row.id);
                                   return before == nullptr || after == nullptr ||
                                          before->jumped != after->jumped;
                                 }) *
               2 <
           std::ssize(rewound);
  };
  constexpr std::int64_t most_ticks = 256;
  const Tick earliest = past.tick_at(past.now_ms() - view_search_ms);
  for (std::int64_t distance = 0; distance <= most_ticks; ++distance) {
    for (const Tick tick : {then->tick + distance, then->tick - distance - 1}) {
      if (tick < earliest || tick >= past.present().tick) continue;
      const auto from = past.frame(tick);
      const std::optional<ViewFit> fit = fit_between(*from, *past.frame(tick + 1), rewound);
      if (!fit || !lives_on(*from)) continue;
      // The rounding of the poses must not move it off a frame.
      for (const double time_ms : {from->time_ms, past.frame(tick + 1)->time_ms, fit->time_ms}) {
        if (poses_match(past, poses, time_ms)) return time_ms;
      }
    }
  }
  return std::nullopt;
}

}  // namespace tickscope
