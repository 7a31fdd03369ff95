#include "engine/analysis/picture/path.h"

namespace tickscope::picture {

void Path::add(const Stay& now, const Stay* held) {
  // This bounds the stays in a second, and keeps speeds finite.
  constexpr double least_step_ms = 0.25;
  if (stays_.empty()) return stays_.push_back(now);
  Stay& last = stays_.back();
  if (held != nullptr && now.entry != Entry::spawned) {
    last.until_ms = std::max(last.until_ms, held->until_ms);
    last.last = held->last;
    last.unlogged = true;
  }
  if (now.at == last.at && now.entry != Entry::spawned) {
    last.until_ms = std::max(last.until_ms, now.until_ms);
    last.last = now.last;
  } else if (now.from_ms - last.until_ms >= least_step_ms) {
    stays_.push_back(now);
  } else {
    last.at = now.at;
    last.last = now.last;
    last.entry = std::max(last.entry, now.entry);
  }
}

void Path::forget_before(double time_ms) {
  constexpr std::size_t kept = 3;
  if (const std::size_t first = first_after(time_ms); first > kept)
    stays_.erase(stays_.begin(), stays_.begin() + static_cast<std::ptrdiff_t>(first - kept));
}

std::size_t Path::first_after(double time_ms) const {
  return std::ranges::upper_bound(stays_, time_ms, {}, &Stay::from_ms) - stays_.begin();
}

std::span<const Stay> Path::around(double from_ms, double to_ms) const {
  const std::size_t first = std::max<std::size_t>(first_after(from_ms), 1) - 1;
  const std::size_t end = std::min(first_after(std::max(from_ms, to_ms)) + 1, stays_.size());
  return std::span(stays_).subspan(first, end - first);
}

Vec2d Path::at(double time_ms) const {
  const std::size_t next = first_after(time_ms);
  if (next == 0) return stays_[0].at;
  const Stay& from = stays_[next - 1];
  if (next == stays_.size() || time_ms <= from.until_ms || stays_[next].entry != Entry::moved) return from.at;
  const Stay& to = stays_[next];
  return from.at + (to.at - from.at) * ((time_ms - from.until_ms) / (to.from_ms - from.until_ms));
}

Path::Nearest Path::nearest(const Query& query) const {
  const double cost_per_ms = query.tolerance / 200;
  Nearest best;
  double least_cost = std::numeric_limits<double>::infinity();
  const auto offer = [&](Vec2d place, double time_ms, double penalty) {
    const Vec2d away = place - query.point;
    if (dot(away, away) >= least_cost * least_cost) return;
    const double gap = length(away);
    const double cost = gap + std::abs(time_ms - query.likely_ms) * cost_per_ms + penalty;
    if (cost >= least_cost) return;
    least_cost = cost;
    best = {place, time_ms, gap};
  };
  const std::span<const Stay> stays = around(query.from_ms, query.to_ms);
  const auto offer_from = [&](std::size_t i) {
    const Stay& from = stays[i];
    const bool leads_on = i + 1 < stays.size() && stays[i + 1].entry == Entry::moved;
    if (!leads_on || from.held_ms() > 0)
      offer(from.at, std::clamp(query.likely_ms, from.from_ms, from.until_ms), 0);
    if (!leads_on) return;
    const Vec2d step = stays[i + 1].at - from.at;
    const double squared = dot(step, step);
    const double share = squared > 0 ? std::clamp(dot(query.point - from.at, step) / squared, 0.0, 1.0) : 0;
    offer(from.at + step * share, from.until_ms + (stays[i + 1].from_ms - from.until_ms) * share,
          dot(step, query.heading) < 0 ? 2 * query.tolerance : 0);
  };
  // Outward from the likely time, until the time alone costs more than the best so far.
  const auto in_reach = [&](double apart_ms) { return apart_ms * cost_per_ms < least_cost; };
  std::size_t later = std::ranges::upper_bound(stays, query.likely_ms, {}, &Stay::from_ms) - stays.begin();
  for (std::size_t earlier = later;;) {
    const bool back =
        earlier > 0 && (earlier == stays.size() || in_reach(query.likely_ms - stays[earlier].from_ms));
    if (back) offer_from(--earlier);
    const bool on = later < stays.size() && in_reach(stays[later].from_ms - query.likely_ms);
    if (on) offer_from(later++);
    if (!back && !on) break;
  }
  return best;
}

std::pair<double, double> Path::visit(const Nearest& place, double radius) const {
  const auto is_there = [&](std::size_t i) { return length(stays_[i].at - place.at) <= radius; };
  double came_ms = place.time_ms;
  double left_ms = place.time_ms;
  const std::size_t next = first_after(place.time_ms);
  for (std::size_t i = next; i > 0 && is_there(i - 1); --i) {
    came_ms = stays_[i - 1].from_ms;
    left_ms = std::max(left_ms, stays_[i - 1].until_ms);
  }
  for (std::size_t i = next; i < stays_.size() && is_there(i); ++i) left_ms = stays_[i].until_ms;
  return {came_ms, left_ms};
}

double Path::travel(double from_ms, double to_ms) const {
  double total = 0;
  Vec2d last = at(from_ms);
  for (std::size_t i = first_after(from_ms); i < stays_.size() && stays_[i].from_ms < to_ms; ++i) {
    total += length(stays_[i].at - last);
    last = stays_[i].at;
  }
  return total + length(at(to_ms) - last);
}

bool Path::is_straight(double from_ms, double to_ms) const {
  return length(at(to_ms) - at(from_ms)) >= 0.75 * travel(from_ms, to_ms);
}

bool Path::breaks(double from_ms, double to_ms, double leap) const {
  constexpr double speedup = 3;
  for (std::size_t i = first_after(from_ms); i < stays_.size() && stays_[i].from_ms <= to_ms; ++i) {
    if (stays_[i].entry != Entry::moved) return true;
    if (i < 1 || length(stays_[i].at - stays_[i - 1].at) < leap) continue;
    const double before = i > 1 ? speed_between(stays_[i - 2], stays_[i - 1]) : 0;
    const double after = i + 1 < stays_.size() ? speed_between(stays_[i], stays_[i + 1]) : 0;
    if (speed_between(stays_[i - 1], stays_[i]) > speedup * std::max(before, after)) return true;
  }
  return false;
}

}  // namespace tickscope::picture
