#include "engine/analysis/watches/watch.h"

#include <fmt/core.h>

#include "engine/analysis/watches/series.h"
#include "engine/analysis/watches/touch.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

/// Box2D rests bodies up to this far apart.
constexpr double touching_meters = 0.021;

bool inside(const Bounds& region, const BodyState* state) {
  if (state == nullptr) return false;
  const Vec2 at = state->pose.position;
  return at.x >= region.low.x && at.x <= region.high.x && at.y >= region.low.y && at.y <= region.high.y;
}

bool fires_for(const Watch& watch, const LayoutBody& body, const Frame& before, const Frame& now,
               double slack) {
  const LayoutBody* earlier = before.layout->find(body.id);
  const BodyState* was =
      earlier != nullptr && earlier->born == body.born ? before.state_of(body.id) : nullptr;
  const BodyState* is = now.state_of(body.id);
  const auto fast = [&](const BodyState* state) {
    return state != nullptr && length(widen(state->velocity)) > watch.speed;
  };
  const auto meets = [&](BodyId other) {
    return touch(now, body.id, other, slack) && !(was != nullptr && touch(before, body.id, other, slack));
  };
  switch (watch.kind) {
    case Watch::Kind::speed: return fast(is) && !fast(was);
    case Watch::Kind::enter: return inside(watch.region, is) && !inside(watch.region, was);
    case Watch::Kind::wake: return was != nullptr && was->is_asleep() && !is->is_asleep();
    case Watch::Kind::spawn: return was == nullptr;
    case Watch::Kind::field: return false;
    case Watch::Kind::touch: break;
  }
  return watch.other ? meets(*watch.other) : std::ranges::any_of(neighbours_of(now, body.id, slack), meets);
}

/// The bodies of `now` for which the watch could fire, sorted: scenery does nothing but change or be touched.
std::vector<BodyId> candidates(const Watch& watch, const Frame& before, const Frame& now, double slack) {
  std::vector<BodyId> ids = scenery_differences(*before.layout, *now.layout);
  std::erase_if(ids, [&](BodyId id) { return now.def_of(id) == nullptr; });
  for (const LayoutBody& body : now.bodies()) ids.push_back(body.id);
  sort_and_merge(ids);
  if (watch.kind != Watch::Kind::touch || ids.size() == body_count(*now.layout)) return ids;
  for (const BodyId id : std::vector(ids)) add_scenery_near(now, id, slack, ids);
  for (const Contact& contact : now.contacts) {
    for (const BodyId id : {contact.a, contact.b}) {
      if (scenery_slot(*now.layout, id)) ids.push_back(id);
    }
  }
  sort_and_merge(ids);
  return ids;
}

/// `fields` has the watch's field.
std::vector<Firing> firings_between(const Watch& watch, const FieldLog& fields, const Frame& before,
                                    const Frame& now, double units_per_meter) {
  std::vector<Firing> found;
  if (watch.kind != Watch::Kind::field) {
    if (const auto body = firing_body(watch, before, now, units_per_meter)) found.push_back({now.tick, body});
    return found;
  }
  const auto try_owner = [&](FieldLog::Owner owner, bool existed) {
    const FieldValue* is = fields.find(now, owner, watch.field.name);
    if (is == nullptr) return;
    const FieldValue* was = existed ? fields.find(before, owner, watch.field.name) : nullptr;
    const FieldValue previous = was != nullptr ? *was : FieldValue();
    if (watch.field.fires(previous, *is)) found.push_back({now.tick, owner, previous, *is});
  };
  if (!watch.body) try_owner(std::nullopt, true);
  // Only a body that the log gives the field to can have it, which spares a pass over the scenery.
  for (const auto& [owner, histories] : fields.all()) {
    const LayoutBody* body = owner ? now.layout->find(*owner) : nullptr;
    if (body == nullptr || (watch.body ? body->id != watch.body : watch.only_world)) continue;
    const LayoutBody* earlier = before.layout->find(body->id);
    try_owner(body->id, earlier != nullptr && earlier->born == body->born);
  }
  return found;
}

/// Nothing turns true over ticks that are left out, so only stored ones are tried.
void for_each_firing(const Recording& recording, const Watch& watch, const FieldLog& fields, TickRange range,
                     const std::function<bool(Firing)>& take, const std::function<void(Tick)>& at) {
  const auto read = [&](Tick tick) {
    if (tick < recording.ticks().first) return Frame{.tick = tick};
    return watch.kind == Watch::Kind::field ? recording.foreground(tick)
                                            : frame_with_velocities(recording, tick, watch.detail());
  };
  Frame before = read(range.first - 1);
  for (std::optional<Tick> tick = range.first; tick && *tick <= range.last;
       tick = recording.next_stored(*tick)) {
    at(*tick);
    if (before.tick != *tick - 1) before = read(*tick - 1);
    Frame now = read(*tick);
    if (!before.lost && !now.lost) {
      for (Firing& firing : firings_between(watch, fields, before, now, recording.header().units_per_meter)) {
        if (!take(std::move(firing))) return;
      }
    }
    before = std::move(now);
  }
}

}  // namespace

std::string Watch::text(const IdTable& ids) const {
  const std::string who = body ? "body " + ids.text(*body) : "any body";
  switch (kind) {
    case Kind::speed: return fmt::format("{} goes faster than {:g}", who, speed);
    case Kind::touch:
      return fmt::format("{} touches {}", who, other ? "body " + ids.text(*other) : "another");
    case Kind::enter:
      return fmt::format("{} enters ({:g}, {:g}) to ({:g}, {:g})", who, region.low.x, region.low.y,
                         region.high.x, region.high.y);
    case Kind::wake: return who + " wakes";
    case Kind::field:
      return fmt::format("{}{} {}", field.name,
                         body         ? " of " + who
                         : only_world ? " of the world"
                                      : "",
                         field.text());
    case Kind::spawn: break;
  }
  return who + " spawns";
}

std::optional<BodyId> firing_body(const Watch& watch, const Frame& before, const Frame& now,
                                  double units_per_meter) {
  const double slack = touching_meters * units_per_meter;
  if (watch.body) {
    const LayoutBody* body = now.layout->find(*watch.body);
    return body != nullptr && fires_for(watch, *body, before, now, slack) ? watch.body : std::nullopt;
  }
  for (const BodyId id : candidates(watch, before, now, slack)) {
    if (fires_for(watch, *now.layout->find(id), before, now, slack)) return id;
  }
  return std::nullopt;
}

void check_ever_exists(const Recording& recording, BodyId id) {
  for (std::optional<Tick> tick = recording.ticks().first; tick; tick = recording.next_stored(*tick)) {
    if (recording.foreground(*tick).def_of(id) != nullptr) return;
  }
  throw InputError(
      fmt::format("{}: there is no body {} at any tick", recording.name(), recording.ids().text(id)));
}

std::vector<Firing> search(const Recording& recording, const Watch& watch, Tick from, int direction,
                           std::size_t most, Progress& progress) {
  const TickRange all = recording.ticks();
  const auto span = static_cast<double>(direction > 0 ? all.last - from : from - all.first);
  const auto report = [&](Tick tick) {
    progress.report(static_cast<double>((tick - from) * direction), span);
  };
  const FieldLog fields = watch.kind == Watch::Kind::field
                              ? read_field(recording, watch.field, watch.body, watch.only_world, progress)
                              : FieldLog();
  std::vector<Firing> found;
  if (direction > 0) {
    const auto take = [&](Firing firing) {
      found.push_back(std::move(firing));
      return found.size() < most;
    };
    for_each_firing(recording, watch, fields, {std::max(from + 1, all.first), all.last}, take, report);
    return found;
  }
  // Frames are read forward, so a backward search takes ever longer stretches, latest first.
  Tick last = std::min(from - 1, all.last);
  for (std::int64_t stretch = 64; last >= all.first && found.size() < most; stretch *= 2) {
    const Tick first = std::max(last - stretch, all.first);
    std::vector<Firing> part;
    const auto take = [&](Firing firing) {
      part.push_back(std::move(firing));
      return true;
    };
    for_each_firing(recording, watch, fields, {first, last}, take, [&](Tick) { report(last); });
    found.insert(found.end(), part.rbegin(), part.rend());
    last = first - 1;
  }
  found.resize(std::min(found.size(), most));
  return found;
}

}  // namespace tickscope
