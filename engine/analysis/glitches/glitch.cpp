#include "engine/analysis/glitches/glitch.h"

#include <fmt/core.h>

#include <charconv>

#include "engine/analysis/glitches/scan.h"
#include "engine/analysis/glitches/solver_view.h"
#include "engine/store/notes.h"
#include "tickscope/model/error.h"

namespace tickscope {

std::vector<GlitchThresholds::Field> GlitchThresholds::fields() {
  using T = GlitchThresholds;
  return {{"tunnel_speed", &T::tunnel_speed, "m/s"},
          {"ghost_speed", &T::ghost_speed, "m/s"},
          {"penetration_depth", &T::penetration_depth, "m"},
          {"penetration_seconds", &T::penetration_seconds, "s"},
          {"explosion_speed", &T::explosion_speed, "m/s"},
          {"energy_share", &T::energy_share, ""},
          {"jitter_distance", &T::jitter_distance, "m"},
          {"jitter_seconds", &T::jitter_seconds, "s"},
          {"stretch_distance", &T::stretch_distance, "m"},
          {"clamp_distance", &T::clamp_distance, "m"},
          {"world_margin", &T::world_margin, "m"},
          {"stall_seconds", &T::stall_seconds, "s", true},
          {"stall_distance", &T::stall_distance, "m", true},
          {"hitch_seconds", &T::hitch_seconds, "s", true},
          {"smear_distance", &T::smear_distance, "m", true},
          {"dither_distance", &T::dither_distance, "m", true}};
}

void GlitchThresholds::set(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos)
    throw InputError(fmt::format("expected NAME=VALUE, found \"{}\"", assignment));
  const std::string_view name = assignment.substr(0, equals);
  const std::string_view text = assignment.substr(equals + 1);
  std::string names;
  for (const Field& field : fields()) {
    names.append(names.empty() ? "" : ", ").append(field.name);
    if (name != field.name) continue;
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size() || !std::isfinite(value) || value <= 0)
      throw InputError(fmt::format("{}: expected a number above 0, found \"{}\"", name, text));
    this->*field.value = value;
    return;
  }
  throw InputError(fmt::format("there is no threshold \"{}\"; the choices are {}", name, names));
}

GlitchReport find_glitches(const Recording& recording, const GlitchThresholds& thresholds,
                           Progress& progress) {
  if (!recording.header().has_frames)
    throw InputError(recording.name() + ": it holds only inputs, so its frames must be simulated first");
  if (recording.empty()) return {};
  InputLog inputs;
  glitches::SolverView view(recording.header());
  recording.read_notes([&](const Note& note) {
    progress.report(0, 1);
    if (const auto* input = std::get_if<Input>(&note)) inputs.add(*input);
    view.take(note);
  });
  glitches::Scan scan(recording.header(), inputs, thresholds);
  const Detail detail = scan.needs_contacts() ? Detail::contacts : Detail::bodies;
  const TickRange range = recording.ticks();
  for (std::optional tick = range.first; tick; tick = recording.next_stored(*tick)) {
    progress.report(static_cast<double>(*tick - range.first), static_cast<double>(range.last - range.first));
    if (Frame frame = recording.frame(*tick, detail); view.edit(frame)) scan.take(std::move(frame));
  }
  GlitchReport report = scan.report();
  if (view.is_picture())
    report.unchecked = {
        "the physics kinds: a client's log is a picture, so only the bodies that it steps itself are "
        "checked, and not just after a correction"};
  if (const std::optional<Peer>& peer = recording.header().peer) {
    for (Glitch& glitch : report.glitches) glitch.peer = peer->name;
  }
  return report;
}

}  // namespace tickscope
