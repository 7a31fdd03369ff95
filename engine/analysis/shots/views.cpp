// The worlds of a shot as the inspector draws them, and the rewind times at which it would hit.
#include "engine/analysis/shots/inference/doubts.h"
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/verdict.h"

namespace tickscope {
namespace {

/// Finds the edges of the spans from samples that come in order of time.
class SpanFinder {
 public:
  SpanFinder(const Past& past, const Shot& shot, BodyId target)
      : past_(past), query_(server_query(shot)), target_(target) {
    if (shot.attack.projectile) flight_.emplace(past.recording(), shot);
  }

  void sample(double time_ms) {
    const bool hit = hits(time_ms);
    if (hit != inside_) {
      const double edge_ms = last_ms_ ? edge_between(*last_ms_, time_ms) : time_ms;
      if (hit) spans_.push_back({edge_ms, edge_ms});
      spans_.back().to_ms = edge_ms;
    }
    if (hit) spans_.back().to_ms = time_ms;
    inside_ = hit;
    last_ms_ = time_ms;
  }
  const std::vector<TimeSpan>& spans() const { return spans_; }

 private:
  bool hits(double time_ms) const {
    const Calls calls = flight_ ? flight_->calls({time_ms}) : query_.calls_in(past_.rewound_to(time_ms));
    return std::ranges::count(calls, target_, &Call::body) > 0;
  }

  /// The time nearest to the change at which the ray hits.
  double edge_between(double early_ms, double late_ms) const {
    for (int i = 0; i < 64 && late_ms - early_ms > 0.001; ++i) {
      const double middle_ms = (early_ms + late_ms) / 2;
      (hits(middle_ms) == inside_ ? early_ms : late_ms) = middle_ms;
    }
    return inside_ ? early_ms : late_ms;
  }

  const Past& past_;
  AttackQuery query_;
  std::optional<Flight> flight_;
  BodyId target_;
  std::optional<double> last_ms_;
  bool inside_ = false;
  std::vector<TimeSpan> spans_;
};

/// Enough samples of one step that the target cannot cross the ray between two of them.
int samples_for(const Frame& from, const Frame& to, BodyId target) {
  const LayoutBody* body = from.layout->find(target);
  if (body == nullptr) return 1;
  const Pose& start = from.state_of(target)->pose;
  const Pose end = *pose_between(from, to, target, 1);
  const double reaches =
      length(end.position - start.position) / body->reach + std::abs(shorter_arc(start.angle, end.angle));
  return std::isfinite(reaches) ? static_cast<int>(std::clamp(16 * reaches, 4.0, 256.0)) : 4;
}

std::optional<Hit> hit_on(const std::vector<Hit>& hits, std::optional<BodyId> target) {
  const auto found = std::ranges::find(hits, target, &Hit::body);
  if (hits.empty()) return std::nullopt;
  return found != hits.end() ? *found : hits.front();
}

/// One side of a projectile. Each hit is where it first touched that body.
struct FlownSide {
  FlownSide(const Flight& flight, const FlightTest& test, std::optional<BodyId> target) {
    const Path& logged = test.client_path ? flight.log().client : flight.log().server;
    const std::optional<Encounter> met = target ? flight.encounter(test, *target) : std::nullopt;
    view = {.radius = logged.radius, .inferred = test.client_path && flight.log().client_inferred};
    for (const Path::Step& step : logged.steps) view.path.push_back(widen(step.position));
    world = flight.world(test, met ? met->ms : logged.duration_ms());
    if (met) {
      view.place = met->place;
      approach = met->approach;
      for (const Path::Step& step : flight.path(test).steps) {
        if (step.ms <= logged.duration_ms() || met->ms <= logged.duration_ms()) continue;
        view.onward.push_back(widen(step.position));
        if (step.ms >= met->ms) break;
      }
    }
    for (const Call& call : flight.calls(test)) {
      const Target* struck = world.find(*call.body);
      const std::optional<Encounter> touch = flight.encounter(test, *call.body);
      if (struck == nullptr || !touch || struck->def->shapes.empty()) continue;
      const std::vector<Shape>& shapes = struck->def->shapes;
      const auto shape = std::ranges::find(shapes, call.part, &Shape::part);
      hits.push_back({*call.body, shape != shapes.end() ? &*shape : shapes.data(),
                      length(touch->place - view.path.front()), touch->approach.on_body});
    }
  }

  FlightView view;
  Moment world;
  std::vector<Hit> hits;
  std::optional<Approach> approach;
};

void add_flights(const Sides& sides, const FlightTest& tested, std::optional<BodyId> target,
                 ShotViews& views) {
  FlownSide server(*sides.flight, tested, target);
  views.server = std::move(server.world);
  views.server_hits = std::move(server.hits);
  views.server_approach = server.approach;
  views.server_flight = std::move(server.view);
  if (sides.flight->log().client.steps.empty()) return;
  FlownSide client(*sides.flight, sides.flight->client_test(sides.client_ms), target);
  views.client = std::move(client.world);
  views.client_hits = std::move(client.hits);
  views.client_approach = client.approach;
  views.client_flight = std::move(client.view);
}

/// The paths of a projectile that cannot be flown again, as far as the logs have them.
void add_paths(const FlightLog& log, ShotViews& views) {
  for (const auto& [path, view] :
       {std::pair{&log.client, &views.client_flight}, {&log.server, &views.server_flight}}) {
    if (path->steps.empty()) continue;
    *view = FlightView{.radius = path->radius, .inferred = path == &log.client && log.client_inferred};
    for (const Path::Step& step : path->steps) (*view)->path.push_back(widen(step.position));
  }
}

void add_queries(const Sides& sides, std::optional<BodyId> target, ShotViews& views) {
  const AttackQuery right = server_query(sides.shot, sides.test.rules.mended());
  views.client_hits = sides.aimed.hits_in(views.client);
  views.server_hits = right.hits_in(views.server);
  if (const Target* drawn = target ? views.client.find(*target) : nullptr)
    views.client_approach = sides.aimed.approach_to(*drawn);
  const Target* tested = target && can_be_tested(sides.shot) ? views.server.find(*target) : nullptr;
  if (tested == nullptr) return;
  views.server_approach = right.approach_to(*tested);
  if (views.server_approach && views.server_approach->gap == 0 && sides.claim && sides.claim->body == target)
    views.server_approach = right.approach_to(*tested, sides.claim->part);
}

}  // namespace

ShotViews views_of(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy,
                   std::optional<double> at_ms, const TheoryRef& theory) {
  const Sides sides(recording, shot, policy,
                    theory && !policy ? assumptions_for(recording, shot, *theory) : Assumptions{});
  const double time_ms = at_ms.value_or(sides.rewind.used_ms);
  const Bracket bracket = sides.past.around(time_ms);
  ShotViews views{.client = sides.client,
                  .server = at_ms ? sides.past.rewound_to(*at_ms) : sides.server,
                  .present = Moment(sides.past.present()),
                  .from = *bracket.from,
                  .to = *bracket.to,
                  .share = bracket.share};
  const std::optional<BodyId> target = target_of(sides);
  if (sides.flight) {
    add_flights(sides, {time_ms}, target, views);
  } else if (!shot.attack.projectile) {
    add_queries(sides, target, views);
  } else if (shot.join && shot.join->flight) {
    add_paths(*shot.join->flight, views);
  }
  views.client_hit = hit_on(views.client_hits, target);
  views.server_hit = hit_on(views.server_hits, target);
  return views;
}

std::vector<TimeSpan> hit_spans(const Recording& recording, const Shot& shot, BodyId target,
                                TimeSpan window) {
  if (!(window.from_ms <= window.to_ms) || !can_be_tested(shot)) return {};
  const Past past(recording, shot);
  SpanFinder finder(past, shot, target);
  finder.sample(window.from_ms);
  // Nothing moves except in the step that leads to a stored tick.
  const Tick last = std::min(past.tick_at(window.to_ms) + 1, past.present().tick);
  for (auto tick = recording.next_stored(past.tick_at(window.from_ms)); tick && *tick <= last;
       tick = recording.next_stored(*tick)) {
    const auto from = past.frame(*tick - 1);
    const auto to = past.frame(*tick);
    const int samples = samples_for(*from, *to, target);
    for (int i = 0; i <= samples; ++i) {
      const double time_ms = from->time_ms + (to->time_ms - from->time_ms) * i / samples;
      if (window.from_ms < time_ms && time_ms < window.to_ms) finder.sample(time_ms);
    }
  }
  finder.sample(window.to_ms);
  return finder.spans();
}

}  // namespace tickscope
