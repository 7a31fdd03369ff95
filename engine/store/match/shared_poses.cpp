#include "engine/store/match/shared_poses.h"

#include <map>

namespace tickscope {
namespace {

constexpr std::int64_t sampled_frames = 12;

/// The middles of `count` equal parts, without repeats.
std::vector<Tick> spread_over(TickRange range, std::int64_t count) {
  std::vector<Tick> ticks;
  const double part = static_cast<double>(range.last - range.first) / static_cast<double>(count);
  for (std::int64_t i = 0; i < count; ++i) {
    const Tick tick = range.first + std::llround(part * (static_cast<double>(i) + 0.5));
    if (ticks.empty() || ticks.back() != tick) ticks.push_back(tick);
  }
  return ticks;
}

/// Whether each is static, for the bodies of a few frames.
std::map<BodyId, bool> some_bodies_of(const Recording& log) {
  std::map<BodyId, bool> bodies;
  LayoutRef before = Frame::empty_layout();
  for (const Tick tick : spread_over(log.ticks(), sampled_frames)) {
    Frame frame = log.foreground(tick);
    const std::vector<BodyId> fresh = scenery_differences(*before, *frame.layout);
    before = frame.layout;
    list_bodies(frame, fresh);
    for (const LayoutBody& body : frame.bodies()) bodies.emplace(body.id, body.def->is_static());
  }
  return bodies;
}

/// Some of a client's frames, and where another log has their bodies.
class DrawnPoses {
 public:
  DrawnPoses(const MatchPeer& client, const MatchPeer& other, TickRange range, std::int64_t count) {
    constexpr std::size_t most_bodies = 32;
    const std::map<BodyId, bool> others = some_bodies_of(other.recording);
    std::map<BodyId, std::size_t> numbers;
    for (const Tick tick : spread_over(range, count)) {
      const Frame frame = client.recording.foreground(tick);
      std::vector<std::pair<BodyId, std::size_t>> slots;
      for (std::size_t slot = 0; slot < frame.states.size() && !frame.lost; ++slot) {
        const LayoutBody& body = frame.bodies()[slot];
        const auto id = translate(body.id, client.recording.ids(), other.recording.ids());
        if (id && !body.def->is_static() && is_finite(frame.states[slot].pose)) slots.emplace_back(*id, slot);
      }
      // A client may have many bodies of its own, such as sparks.
      std::ranges::stable_partition(slots, [&](const auto& entry) { return others.contains(entry.first); });
      slots.resize(std::min(slots.size(), most_bodies));
      if (slots.empty()) continue;
      const Frame earlier = client.recording.foreground(tick - 5);
      View& view = views_.emplace_back(View{tick, frame.time_ms});
      for (const auto& [id, slot] : slots) {
        const Vec2 position = frame.states[slot].pose.position;
        const double near =
            std::max<double>(frame.bodies()[slot].reach, 0.25 * other.recording.header().units_per_meter);
        const std::size_t number = numbers.try_emplace(id, bodies_.size()).first->second;
        if (number == bodies_.size()) bodies_.push_back({id, widen(position)});
        Body& body = bodies_[number];
        body.travel = std::max(body.travel, length(widen(position) - body.first_position));
        body.in_motion = body.in_motion || body.travel > 2 * near;
        const BodyState* before = earlier.state_of(frame.bodies()[slot].id);
        view.poses.push_back(
            {number, widen(position), near, before != nullptr && before->pose.position == position});
      }
    }
    // A log may be in pixels without saying so, and a client that smooths a path cuts its corners.
    for (View& view : views_) {
      for (DrawnPose& pose : view.poses) pose.near = std::max(pose.near, bodies_[pose.body].travel / 50);
    }
  }

  std::size_t size() const { return views_.size(); }
  Tick tick(std::size_t view) const { return views_[view].tick; }

  /// Takes the other log's next frame. With `follows`, each body has moved straight here from the last one.
  void advance(const Frame& frame, double time_ms, bool follows) {
    from_ms_ = follows ? to_ms_ : time_ms;
    to_ms_ = time_ms;
    for (Body& body : bodies_) {
      const BodyState* state = frame.state_of(body.id);
      const bool was_there = std::exchange(body.there, state != nullptr);
      if (state == nullptr) continue;
      body.from = follows && was_there ? body.to : widen(state->pose.position);
      body.to = widen(state->pose.position);
    }
  }

  void compare(std::size_t index) {
    View& view = views_[index];
    double sum = 0;
    double worst = 0;
    double count = 0;
    double along = 0;
    double moved = 0;
    for (DrawnPose& pose : view.poses) {
      const Body& body = bodies_[pose.body];
      if (!body.there) continue;
      const Vec2d step = body.to - body.from;
      const double squared = dot(step, step);
      const double share =
          squared > 0 ? std::clamp(dot(pose.position - body.from, step) / squared, 0.0, 1.0) : 1;
      const Vec2d gap = body.from + step * share - pose.position;
      const double error = std::min(4.0, std::sqrt(dot(gap, gap)) / pose.near);
      pose.known = true;
      if (error <= 1) {
        pose.add_shift(to_ms_ - view.time_ms);
        along += share * squared;
        moved += squared;
      }
      sum += error;
      worst = std::max(worst, error);
      ++count;
    }
    // The client's own body is predicted, so it is of another moment than the rest.
    const double error = count > 1 ? (sum - worst) / (count - 1) : sum;
    if (count == 0 || count < view.most_compared / 2 || !(error < view.least_error)) return;
    view.most_compared = std::max(view.most_compared, count);
    view.least_error = error;
    view.shift_ms = std::lerp(from_ms_, to_ms_, moved > 0 ? along / moved : 1) - view.time_ms;
  }

  /// The shift at which the most poses are found. Bodies that wander pass every place at some time.
  double best_shift_ms() const {
    const bool any_motion = std::ranges::any_of(bodies_, &Body::in_motion);
    std::vector<std::pair<double, int>> edges;
    for (const View& view : views_) {
      for (const DrawnPose& pose : view.poses) {
        const int weight = bodies_[pose.body].in_motion || !any_motion ? 100 : 1;
        for (const auto& [first_ms, last_ms] : pose.shifts) {
          edges.emplace_back(first_ms, weight);
          edges.emplace_back(last_ms, -weight);
        }
      }
    }
    std::ranges::sort(edges);
    std::pair<int, double> best{0, 0};
    int open = 0;
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
      open += edges[i].second;
      if (open > best.first) best = {open, edges[i].first / 2 + edges[i + 1].first / 2};
    }
    return best.second;
  }

  /// Of the views from `first_ms` to `last_ms`. Without a shift, a pose may have been found at any.
  PoseAgreement tally(std::optional<double> shift_ms, double first_ms = -HUGE_VAL,
                      double last_ms = HUGE_VAL) const {
    PoseAgreement agreement;
    std::vector<std::pair<std::size_t, std::size_t>> found_and_tried(bodies_.size());
    std::size_t stale = 0;
    for (const View& view : views_) {
      if (view.time_ms < first_ms || view.time_ms > last_ms) continue;
      ++agreement.frames;
      for (const DrawnPose& pose : view.poses) {
        const bool found = std::ranges::any_of(pose.shifts, [&](const auto& run) {
          return !shift_ms || (run.first <= *shift_ms && *shift_ms <= run.second);
        });
        found_and_tried[pose.body].first += found ? 1 : 0;
        if (pose.known) ++(pose.frozen && !found ? stale : found_and_tried[pose.body].second);
      }
    }
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const auto [found, tried] = found_and_tried[i];
      agreement.found += found;
      agreement.tried += tried;
      if (!bodies_[i].in_motion) continue;
      agreement.found_in_motion += found;
      agreement.tried_in_motion += tried;
      agreement.follows_a_body = agreement.follows_a_body || (found >= 6 && found * 5 >= tried * 4);
    }
    // A client may leave a body where it last saw it. That counts against it only if little else is found.
    if (agreement.found * 2 < agreement.frames) agreement.tried += stale;
    return agreement;
  }

  /// The shift that most views fit best at, if they agree on one.
  std::optional<double> common_shift_ms() const {
    std::vector<double> shifts;
    for (const View& view : views_) {
      if (view.least_error <= 1) shifts.push_back(view.shift_ms);
    }
    if (shifts.size() < 3) return std::nullopt;
    // Where nothing moves, every view fits the other log's first frame, and so gives another shift.
    const double alike_ms = std::min(150.0, (views_.back().time_ms - views_.front().time_ms) / 8);
    const std::optional<double> middle_ms = median_of(shifts);
    const std::size_t alike = std::ranges::count_if(
        shifts, [&](double shift_ms) { return middle_ms && std::abs(shift_ms - *middle_ms) < alike_ms; });
    return alike >= 3 && alike * 2 > shifts.size() ? middle_ms : std::nullopt;
  }

 private:
  struct Body {
    BodyId id;  ///< As the other log numbers it.
    Vec2d first_position;
    double travel = 0;
    bool in_motion = false;
    bool there = false;  ///< In the other log's present frame, like the two places.
    Vec2d from{};
    Vec2d to{};
  };
  struct DrawnPose {
    std::size_t body;
    Vec2d position;
    double near;
    bool frozen;
    bool known = false;                               ///< The other log had a body of this id.
    std::vector<std::pair<double, double>> shifts{};  ///< The runs of shifts at which it is found.

    void add_shift(double shift_ms) {
      constexpr double leeway_ms = 600;
      if (shifts.empty() || shifts.back().second < shift_ms - leeway_ms)
        shifts.emplace_back(shift_ms - leeway_ms, 0);
      shifts.back().second = shift_ms + leeway_ms;
    }
  };
  struct View {
    Tick tick;
    double time_ms;  ///< On the client's clock.
    std::vector<DrawnPose> poses{};
    double most_compared = 0;
    double least_error = HUGE_VAL;
    double shift_ms = 0;
  };

  std::vector<Body> bodies_;
  std::vector<View> views_;
  double from_ms_ = 0;
  double to_ms_ = 0;
};

double own_length_ms(const Recording& log) {
  return log.time_ms(log.ticks().last) - log.time_ms(log.ticks().first);
}

}  // namespace

PoseAgreement check_poses(const MatchPeer& client, const MatchPeer& other) {
  constexpr double most_behind_ms = 1500;
  constexpr double most_ahead_ms = 700;
  constexpr std::int64_t most_frames = 100;
  DrawnPoses drawn(client, other, {client.tick_at(other.first_ms()), client.tick_at(other.last_ms())},
                   sampled_frames);
  Frame frame;
  for (std::size_t view = 0; view < drawn.size(); ++view) {
    const double time_ms = client.match_ms(drawn.tick(view));
    const Tick first = other.tick_at(time_ms - most_behind_ms);
    const Tick last = other.tick_at(time_ms + most_ahead_ms);
    for (Tick tick = first; tick <= last; tick = tick + 1 + (last - first) / most_frames) {
      other.recording.read_foreground(tick, Detail::bodies, frame);
      drawn.advance(frame, frame.time_ms, tick > first);
      if (!frame.lost) drawn.compare(view);
    }
  }
  return drawn.tally(std::nullopt);
}

PoseAgreement search_poses(const MatchPeer& client, const MatchPeer& other, Progress& progress) {
  // The other log may cover only a part of the client's.
  const double longer = own_length_ms(client.recording) / std::max(1.0, own_length_ms(other.recording));
  DrawnPoses drawn(client, other, client.recording.ticks(),
                   sampled_frames * (longer >= 2 ? std::llround(std::min(longer, 8.0)) : 1));
  if (drawn.size() == 0) return {};
  const auto [first, last] = other.recording.ticks();
  Frame frame;
  for (std::optional<Tick> tick = first; tick; tick = other.recording.next_stored(*tick)) {
    progress.report(static_cast<double>(*tick - first), static_cast<double>(last - first));
    other.recording.read_foreground(*tick, Detail::bodies, frame);
    drawn.advance(frame, other.link.clock.to_match(frame.time_ms), *tick > first);
    for (std::size_t view = 0; view < drawn.size(); ++view) drawn.compare(view);
  }
  const double shift_ms = drawn.best_shift_ms();
  PoseAgreement agreement = drawn.tally(shift_ms, other.first_ms() - shift_ms, other.last_ms() - shift_ms);
  if (agreement.found_in_motion < 4 || agreement.found * 5 < agreement.tried * 4)
    agreement = drawn.tally(shift_ms);
  agreement.shift_ms = drawn.common_shift_ms();
  return agreement;
}

bool has_motion(const Recording& log) {
  std::map<BodyId, Vec2> first_places;
  for (const Tick tick : spread_over(log.ticks(), sampled_frames)) {
    const Frame frame = log.foreground(tick);
    for (std::size_t slot = 0; slot < frame.states.size(); ++slot) {
      const Vec2 place = frame.states[slot].pose.position;
      if (first_places.try_emplace(frame.bodies()[slot].id, place).first->second != place) return true;
    }
  }
  return false;
}

SharedBodies SharedBodies::of(const MatchPeer& a, const MatchPeer& b) {
  const std::map<BodyId, bool> of_a = some_bodies_of(a.recording);
  const std::map<BodyId, bool> of_b = some_bodies_of(b.recording);
  const auto both_have = [&](bool is_static) {
    const auto is_so = [&](const auto& entry) { return entry.second == is_static; };
    return std::ranges::any_of(of_a, is_so) && std::ranges::any_of(of_b, is_so);
  };
  const auto is_shared = [&](const auto& entry) {
    const auto id = translate(entry.first, a.recording.ids(), b.recording.ids());
    return id && of_b.contains(*id);
  };
  return {std::ranges::any_of(of_a, is_shared), both_have(false), both_have(true)};
}

}  // namespace tickscope
