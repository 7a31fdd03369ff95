#include "engine/analysis/glitches/step.h"

#include <fmt/core.h>

namespace tickscope::glitches {
namespace {

/// How long a glitch may pause and still be the same one.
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

std::string Step::distance(double metres) const {
  const double value = metres * units_per_meter;
  const char* unit = units_per_meter == 1 ? "m" : "units";
  return value >= 100 && value < 1e7 ? fmt::format("{:.0f} {}", value, unit)
                                     : fmt::format("{:.3g} {}", value, unit);
}

void GlitchList::add(const Step& step, Sighting sighting) {
  const auto [latest, fresh] = latest_.try_emplace({sighting.kind, sighting.key});
  const bool begins = fresh || static_cast<double>(std::min(sighting.since, step.before) -
                                                   glitches_[latest->second].end_tick) >
                                   longest_pause(sighting.kind) * step.tick_hz;
  if (begins) {
    latest->second = glitches_.size();
    glitches_.push_back({.kind = sighting.kind, .tick = sighting.since});
  }
  Glitch& glitch = glitches_[latest->second];
  glitch.end_tick = step.frame.tick;
  for (const BodyId id : sighting.bodies) {
    if (std::ranges::find(glitch.bodies, id) == glitch.bodies.end()) glitch.bodies.push_back(id);
  }
  const double size = sighting.size * (sighting.kind == GlitchKind::energy_gain ? 1 : step.units_per_meter);
  if (!begins && size <= glitch.size) return;
  glitch.size = size;
  glitch.message = std::move(sighting.message);
  if (sighting.point) glitch.point = narrow(*sighting.point * step.units_per_meter);
}

void GlitchList::extend(const Step& step, GlitchKind kind, std::uint64_t key) {
  const auto latest = latest_.find({kind, key});
  if (latest != latest_.end()) glitches_[latest->second].end_tick = step.frame.tick;
}

void GlitchList::withdraw(GlitchKind kind, std::uint64_t key) {
  if (const auto latest = latest_.extract({kind, key})) glitches_[latest.mapped()].bodies.clear();
}

}  // namespace tickscope::glitches
