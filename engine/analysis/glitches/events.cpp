#include "engine/analysis/glitches/events.h"

#include <fmt/core.h>

#include <numeric>
#include <set>

namespace tickscope::glitches {
namespace {

/// Faults of one stream that come this soon after each other are one event.
constexpr double stream_seconds = 3;

struct Event {
  const Episode* lead = nullptr;  ///< The first, and of those the worst.
  TickRange ticks;
  std::vector<const Episode*> others;
  std::optional<std::size_t> cause;  ///< The event under which it is told.
  std::vector<std::size_t> sequels;

  void take(const Episode* episode) {
    if (lead == nullptr) ticks = episode->ticks;
    ticks.last = std::max(ticks.last, episode->ticks.last);
    lead == nullptr ? void(lead = episode) : others.push_back(episode);
  }
  void take(const Event& other) {
    take(other.lead);
    for (const Episode* episode : other.others) take(episode);
  }
  std::vector<BodyId> all_of(std::vector<BodyId> Episode::* list) const {
    std::vector<BodyId> more;
    for (const Episode* episode : others)
      more.insert(more.end(), (episode->*list).begin(), (episode->*list).end());
    std::vector<BodyId> all = lead->*list;
    add_bodies(all, more);
    return all;
  }
};

/// Of two faults that begin in one tick, the one that is earlier here is taken for the cause.
int depth_of(GlitchKind kind) {
  using enum GlitchKind;
  constexpr std::array order{penetration, joint_stretch, energy_gain, explosion, tunnelling};
  return static_cast<int>(std::ranges::find(order, kind) - order.begin());
}

bool leads_to(const Episode& cause, const Episode& effect) {
  using enum GlitchKind;
  const auto is = [&](std::initializer_list<GlitchKind> kinds) {
    return std::ranges::find(kinds, effect.kind) != kinds.end();
  };
  // Going through the scenery is a fault of its own, unless a wild speed did it.
  const bool within_group = effect.kind == tunnelling && !effect.has_scenery();
  switch (cause.kind) {
    case tunnelling: return is({penetration, explosion, energy_gain, jitter, joint_stretch, out_of_world});
    case penetration:
      return within_group || is({explosion, energy_gain, jitter, joint_stretch, speed_clamp}) ||
             (effect.kind == out_of_world && cause.has_scenery());
    case joint_stretch:
      return within_group || is({penetration, explosion, energy_gain, jitter, speed_clamp, non_finite});
    case energy_gain: return is({tunnelling, explosion, speed_clamp, out_of_world, non_finite});
    case explosion: return !is({explosion, ghost_collision, lost_bounce});
    default: return false;
  }
}

const char* as_sequel(GlitchKind kind) {
  constexpr std::array words{"tunnelling",
                             "a snag",
                             "a lasting overlap",
                             "an explosion",
                             "a gain of energy",
                             "jitter",
                             "a stretched joint",
                             "a cut in speed",
                             "a body leaving the world",
                             "a NaN",
                             "a lost bounce"};
  static_assert(words.size() == names_of(GlitchKind{}).size());
  return words[static_cast<std::size_t>(kind)];
}

/// A body that is on its way through another is inside it meanwhile, and perhaps inside what pushes it.
/// Those are no further faults.
void drop_passing_overlaps(std::vector<const Episode*>& episodes, std::int64_t aftermath) {
  std::multimap<BodyId, const Episode*> passages;
  for (const Episode* episode : episodes) {
    if (episode->kind == GlitchKind::tunnelling) passages.emplace(episode->movers[0], episode);
  }
  std::erase_if(episodes, [&](const Episode* overlap) {
    if (overlap->kind != GlitchKind::penetration || overlap->put_there) return false;
    return std::ranges::any_of(overlap->movers, [&](BodyId id) {
      const auto [first, last] = passages.equal_range(id);
      return std::any_of(first, last, [&](const auto& passage) {
        return std::abs(passage.second->ticks.last - overlap->ticks.last) <= 2 * aftermath;
      });
    });
  });
}

std::vector<Event> join_kin(std::span<const Episode> all, std::span<const Episode* const> sorted) {
  std::vector<std::size_t> parents(all.size());
  std::iota(parents.begin(), parents.end(), std::size_t{0});
  const auto root_of = [&](std::size_t index) {
    while (parents[index] != index) index = parents[index] = parents[parents[index]];
    return index;
  };
  const auto index_of = [&](const Episode* episode) {
    return static_cast<std::size_t>(episode - all.data());
  };
  for (const Episode* episode : sorted) {
    for (const std::size_t other : episode->kin) parents[root_of(other)] = root_of(index_of(episode));
  }
  std::vector<Event> events;
  std::map<std::size_t, std::size_t> by_root;
  for (const Episode* episode : sorted) {
    const auto [place, fresh] = by_root.try_emplace(root_of(index_of(episode)), events.size());
    if (fresh) events.emplace_back();
    events[place->second].take(episode);
  }
  return events;
}

/// A fault comes of the latest one that its subject had just before, if that kind can lead to it.
void find_causes(std::vector<Event>& events, std::int64_t aftermath) {
  std::map<std::pair<BodyId, GlitchKind>, std::size_t> latest;
  for (std::size_t index = 0; index < events.size(); ++index) {
    Event& event = events[index];
    const Episode& lead = *event.lead;
    std::optional<std::size_t> cause;
    for (auto at = latest.lower_bound({lead.bodies[0], GlitchKind{}});
         at != latest.end() && at->first.first == lead.bodies[0]; ++at) {
      const Event& earlier = events[at->second];
      if (leads_to(*earlier.lead, lead) && lead.origin <= earlier.ticks.last + aftermath)
        cause = std::max(cause.value_or(0), at->second);
    }
    if (cause) {
      event.cause = events[*cause].cause.value_or(*cause);
      events[*event.cause].sequels.push_back(index);
    }
    for (const BodyId id : event.all_of(&Episode::movers)) latest[{id, lead.kind}] = index;
  }
}

void join_streams(std::vector<Event>& events, double tick_hz) {
  struct Stream {
    std::size_t first;
    Tick latest;
  };
  std::map<std::pair<GlitchKind, std::uint64_t>, Stream> streams;
  for (std::size_t index = 0; index < events.size(); ++index) {
    Event& event = events[index];
    if (event.cause || !event.lead->stream) continue;
    const Tick tick = event.ticks.first;
    Stream& stream =
        streams.try_emplace({event.lead->kind, *event.lead->stream}, Stream{index, tick}).first->second;
    if (static_cast<double>(tick - stream.latest) > stream_seconds * tick_hz) stream.first = index;
    stream.latest = tick;
    if (stream.first == index) continue;
    events[stream.first].take(event);
    std::ranges::copy(event.sequels, std::back_inserter(events[stream.first].sequels));
    event.cause = stream.first;
  }
}

std::string what_happened(const Event& event) {
  const std::size_t more = event.all_of(&Episode::movers).size() - event.lead->movers.size();
  // One body may be inside several.
  const bool same_subject = std::ranges::all_of(
      event.others, [&](const Episode* other) { return other->bodies[0] == event.lead->bodies[0]; });
  if (more == 0 || same_subject) return event.lead->story.what;
  return fmt::format("{}; {} more {} had the same fault", event.lead->story.what, more,
                     more == 1 ? "body" : "bodies");
}

Glitch glitch_of(const Event& event, std::span<const Event> events) {
  const Episode& lead = *event.lead;
  Glitch glitch{.kind = lead.kind,
                .tick = event.ticks.first,
                .end_tick = event.ticks.last,
                .bodies = event.all_of(&Episode::bodies),
                .size = lead.size,
                .point = lead.point,
                .message = what_happened(event),
                .lead_end_tick = lead.ticks.last,
                .lead_count = lead.bodies.size(),
                .advice = lead.story.advice,
                .normal = lead.story.normal};
  std::vector<Event> by_kind;
  for (const std::size_t index : std::set(event.sequels.begin(), event.sequels.end())) {
    const auto same = std::ranges::find(by_kind, events[index].lead->kind,
                                        [](const Event& sequel) { return sequel.lead->kind; });
    (same != by_kind.end() ? *same : by_kind.emplace_back()).take(events[index]);
  }
  for (const Event& sequel : by_kind) {
    const bool is_first = glitch.followed_by.empty();
    glitch.message += fmt::format("{} {} at tick {}",
                                  is_first                     ? "; that led to"
                                  : &sequel == &by_kind.back() ? " and"
                                                               : ",",
                                  as_sequel(sequel.lead->kind), sequel.ticks.first);
    glitch.followed_by.push_back(
        {name_of(sequel.lead->kind), sequel.ticks, sequel.all_of(&Episode::bodies), what_happened(sequel)});
  }
  glitch.message += "; " + lead.story.advice;
  return glitch;
}

}  // namespace

std::vector<Glitch> events_of(std::span<const Episode> episodes,
                              const std::function<bool(const Episode&)>& counts, double tick_hz) {
  const auto aftermath = static_cast<std::int64_t>(std::ceil(aftermath_seconds * tick_hz));
  std::vector<const Episode*> sorted;
  for (const Episode& episode : episodes) {
    if (!episode.bodies.empty() && counts(episode)) sorted.push_back(&episode);
  }
  drop_passing_overlaps(sorted, aftermath);
  std::ranges::stable_sort(sorted, {}, [](const Episode* episode) {
    return std::tuple(episode->ticks.first, depth_of(episode->kind), -episode->size);
  });
  std::vector<Event> events = join_kin(episodes, sorted);
  find_causes(events, aftermath);
  join_streams(events, tick_hz);
  std::vector<Glitch> glitches;
  for (const Event& event : events) {
    if (event.cause) continue;
    glitches.push_back(glitch_of(event, events));
    glitches.back().id = static_cast<int>(glitches.size());
  }
  return glitches;
}

}  // namespace tickscope::glitches
