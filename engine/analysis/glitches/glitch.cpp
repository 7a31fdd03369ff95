#include "engine/analysis/glitches/glitch.h"

#include <fmt/format.h>

#include <charconv>

#include "engine/analysis/glitches/scan.h"
#include "engine/analysis/glitches/solver_view.h"
#include "engine/store/notes.h"
#include "tickscope/model/error.h"

namespace tickscope {

std::vector<GlitchThresholds::Field> GlitchThresholds::fields() {
  using T = GlitchThresholds;
  return {
      {"tunnel_speed", &T::tunnel_speed, "Tunnelling speed",
       "A body that jumps through another more slowly than this is left out.", "m/s"},
      {"ghost_speed", &T::ghost_speed, "Ghost jolt", "The least change of speed at a seam that counts.",
       "m/s"},
      {"penetration_depth", &T::penetration_depth, "Overlap depth", "How deep one body must be in another.",
       "m"},
      {"penetration_seconds", &T::penetration_seconds, "Overlap time", "How long it must stay that deep.",
       "s"},
      {"explosion_speed", &T::explosion_speed, "Explosion speed",
       "The least speed that a body must gain with nothing to push it.", "m/s"},
      {"energy_share", &T::energy_share, "Energy gain",
       "The least share of their energy that bodies must gain.", ""},
      {"jitter_distance", &T::jitter_distance, "Jitter distance",
       "The least move in a tick that counts as shaking.", "m"},
      {"jitter_seconds", &T::jitter_seconds, "Jitter time", "How long a body must shake.", "s"},
      {"stretch_distance", &T::stretch_distance, "Joint stretch",
       "How far apart a joint's anchors must come.", "m"},
      {"clamp_distance", &T::clamp_distance, "Longest step",
       "The most that the engine lets a body move in one step.", "m"},
      {"world_margin", &T::world_margin, "World margin", "How far beyond the scenery a body must go.", "m"},
      {"bounce_speed", &T::bounce_speed, "Lost bounce speed",
       "The least speed at which a body should have come back.", "m/s"},
      {"stall_seconds", &T::stall_seconds, "Stall time", "How long a drawn body must stand still.", "s",
       true},
      {"stall_distance", &T::stall_distance, "Stall distance", "How far the true body must move meanwhile.",
       "m", true},
      {"hitch_seconds", &T::hitch_seconds, "Hitch time",
       "A frame that takes this long is a hitch of the client.", "s", true},
      {"smear_distance", &T::smear_distance, "Smear distance", "The shortest jump that counts as a teleport.",
       "m", true},
      {"dither_distance", &T::dither_distance, "Dither distance", "How far a drawn body must go back.", "m",
       true}};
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

std::string unchecked_kinds(std::span<const std::string> unchecked) {
  std::vector<std::string_view> kinds;
  for (const std::string_view gap : unchecked) {
    for (std::string_view rest = gap.substr(0, gap.find(':')); !rest.empty();) {
      const std::string_view kind = rest.substr(0, rest.find(", "));
      rest.remove_prefix(std::min(rest.size(), kind.size() + 2));
      if (std::ranges::find(kinds, kind) == kinds.end()) kinds.push_back(kind);
    }
  }
  return fmt::format("{}", fmt::join(kinds, ", "));
}

GlitchReport find_glitches(const Recording& recording, const GlitchThresholds& thresholds,
                           Progress& progress) {
  if (!recording.header().has_frames)
    throw InputError(recording.name() + ": it holds only inputs, so its frames must be simulated first");
  if (recording.empty()) return {};
  InputLog inputs;
  glitches::SolverView view(recording.header());
  const auto take = [&](const Note& note) {
    progress.report(0, 1);
    if (const auto* input = std::get_if<Input>(&note)) inputs.add(*input);
    view.take(note);
  };
  recording.read_notes(take, 0, nullptr, {"input", "override", "step", "correct"});
  glitches::Scan scan(recording.header(), inputs, thresholds);
  const Detail detail = scan.needs_contacts() ? Detail::contacts : Detail::bodies;
  const TickRange range = recording.ticks();
  for (std::optional tick = range.first; tick; tick = recording.next_stored(*tick)) {
    progress.report(static_cast<double>(*tick - range.first), static_cast<double>(range.last - range.first));
    if (Frame frame = recording.foreground(*tick, detail); view.edit(frame)) scan.take(std::move(frame));
    recording.forget_older_chunks();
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
