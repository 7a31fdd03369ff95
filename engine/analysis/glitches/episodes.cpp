#include "engine/analysis/glitches/episodes.h"

#include <fmt/core.h>

#include <set>

namespace tickscope::glitches {
namespace {

/// From this ratio of masses on, a solver has trouble holding the lighter body.
constexpr double hard_mass_ratio = 10;

/// How long an episode may pause and still be the same one.
double longest_pause(GlitchKind kind) {
  switch (kind) {
    case GlitchKind::tunnelling:
    case GlitchKind::non_finite:
    case GlitchKind::out_of_world: return 0;
    case GlitchKind::energy_gain: return 10;
    case GlitchKind::joint_stretch: return 3;
    default: return 0.5;
  }
}

}  // namespace

std::optional<Story> story_of_load(const Step& step, const Body& light, const std::string& what,
                                   const char* usual) {
  const Body& heavy = step.bodies[step.islands[light.island].heaviest];
  if (!(step.traits.logs_materials && light.solid->mass > 0 &&
        heavy.solid->mass >= hard_mass_ratio * light.solid->mass))
    return std::nullopt;
  return Story{fmt::format("{}, under {}", what, step.load(heavy, light)),
               fmt::format("bring their masses closer, or {}", usual)};
}

void add_bodies(std::vector<BodyId>& to, std::span<const BodyId> more) {
  if (std::ranges::search(to, more)) return;
  std::set<BodyId> known(to.begin(), to.end());
  std::ranges::copy_if(more, std::back_inserter(to), [&](BodyId id) { return known.insert(id).second; });
}

Episode& Episodes::add(const Step& step, const Sighting& sighting) {
  const auto [latest, fresh] = latest_.try_emplace({sighting.kind, sighting.key});
  const bool begins = fresh || static_cast<double>(std::min(sighting.since, step.before) -
                                                   episodes_[latest->second].ticks.last) >
                                   longest_pause(sighting.kind) * step.tick_hz;
  if (begins) {
    latest->second = episodes_.size();
    episodes_.push_back({.kind = sighting.kind, .ticks = {sighting.since}, .origin = sighting.since});
  }
  Episode& episode = episodes_[latest->second];
  episode.ticks.last = step.frame.tick;
  const std::size_t known = episode.bodies.size();
  add_bodies(episode.bodies, sighting.bodies);
  for (const BodyId id : std::span(episode.bodies).subspan(known)) {
    if (const Body* body = step.find(id); body != nullptr && !body->def().is_static())
      episode.movers.push_back(id);
  }
  const double size = sighting.size * (sighting.kind == GlitchKind::energy_gain ? 1 : step.units_per_meter);
  if (begins || size > episode.size) {
    const std::vector<BodyId> all = std::exchange(episode.bodies, {});
    add_bodies(episode.bodies, sighting.bodies);
    add_bodies(episode.bodies, all);
    episode.size = size;
    episode.story = sighting.tell();
    episode.subject = step.label(*step.find(sighting.bodies[0]));
    if (sighting.point) episode.point = narrow(*sighting.point * step.units_per_meter);
  }
  if (begins) find_kin(step, latest->second);
  return episode;
}

void Episodes::find_kin(const Step& step, std::size_t index) {
  // A body's way out of the world is its own, whatever it falls with.
  if (episodes_[index].kind == GlitchKind::out_of_world) return;
  const auto each_group = [&](GlitchKind kind, std::span<const BodyId> ids, const auto& take) {
    for (const BodyId id : ids) {
      if (const Body* body = step.find(id); body != nullptr && body->dynamic())
        take(std::pair(kind, body->island));
    }
  };
  if (std::exchange(listed_, step.frame.tick) != step.frame.tick) {
    by_island_.clear();
    std::erase_if(open_, [&](std::size_t old) {
      const Episode& episode = episodes_[old];
      if (episode.bodies.empty()) return true;
      if (episode.kind == GlitchKind::non_finite) return episode.ticks.last < step.before;
      return step.seconds_since(episode.ticks.last) > longest_pause(episode.kind) + aftermath_seconds;
    });
    for (const std::size_t old : open_) {
      const Episode& episode = episodes_[old];
      // The next shot through the same plank is another event.
      const std::size_t count = episode.kind == GlitchKind::tunnelling ? 1 : episode.bodies.size();
      each_group(episode.kind, std::span(episode.bodies).first(count),
                 [&](const auto& group) { by_island_[group] = old; });
    }
  }
  Episode& episode = episodes_[index];
  each_group(episode.kind, episode.bodies, [&](const auto& group) {
    const std::size_t other = by_island_.try_emplace(group, index).first->second;
    if (other != index) episode.kin.push_back(other);
  });
  open_.push_back(index);
}

void Episodes::extend(const Step& step, GlitchKind kind, std::uint64_t key) {
  const auto latest = latest_.find({kind, key});
  if (latest != latest_.end()) episodes_[latest->second].ticks.last = step.frame.tick;
}

void Episodes::withdraw(GlitchKind kind, std::uint64_t key) {
  if (const auto latest = latest_.extract({kind, key})) episodes_[latest.mapped()] = {.kind = kind};
}

}  // namespace tickscope::glitches
