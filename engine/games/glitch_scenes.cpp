#include "engine/games/glitch_scenes.h"

#include <algorithm>

namespace tickscope {

namespace embedded {
std::string_view glitch_tunnelling(), calm_tunnelling();
std::string_view glitch_ghost_collision(), calm_ghost_collision();
std::string_view glitch_penetration(), calm_penetration();
std::string_view glitch_explosion(), calm_explosion();
std::string_view glitch_energy_gain(), calm_energy_gain();
std::string_view glitch_jitter(), calm_jitter();
std::string_view glitch_joint_stretch(), calm_joint_stretch();
std::string_view glitch_speed_clamp(), calm_speed_clamp();
std::string_view glitch_out_of_world(), calm_out_of_world();
std::string_view glitch_non_finite(), calm_non_finite();
std::string_view glitch_lost_bounce(), calm_lost_bounce();
}  // namespace embedded

namespace {

struct Twins {
  GlitchKind kind;
  const char* title;
  std::string_view (*glitch)();
  const char* glitch_description;
  std::string_view (*calm)();
  const char* calm_description;
};

constexpr std::array all_twins{
    Twins{GlitchKind::tunnelling, "Tunnelling", embedded::glitch_tunnelling,
          "A pellet at 100 m/s passes through a plank.", embedded::calm_tunnelling,
          "The pellet is a bullet, and the plank stops it."},
    Twins{GlitchKind::ghost_collision, "Ghost collision", embedded::glitch_ghost_collision,
          "A runner stops dead at a seam in a flat floor of tiles.", embedded::calm_ghost_collision,
          "The floor is one chain, and the runner slides on."},
    Twins{GlitchKind::penetration, "Penetration", embedded::glitch_penetration,
          "A crate is stuck in a gap that is too low for it.", embedded::calm_penetration,
          "The shelf is higher, and the crate fits."},
    Twins{GlitchKind::explosion, "Explosion", embedded::glitch_explosion,
          "A restitution of 5 flings a ball from its first bounce.", embedded::calm_explosion,
          "The restitution is 0.5, and the ball settles."},
    Twins{GlitchKind::energy_gain, "Energy gain", embedded::glitch_energy_gain,
          "A ball bounces ever higher, with a restitution of 1.1.", embedded::calm_energy_gain,
          "The restitution is 0.9, and the bounces die away."},
    Twins{GlitchKind::jitter, "Jitter", embedded::glitch_jitter,
          "A ball with no restitution threshold never comes to rest.", embedded::calm_jitter,
          "The threshold is Box2D's own, and the ball rests."},
    Twins{GlitchKind::joint_stretch, "Joint stretch", embedded::glitch_joint_stretch,
          "A heavy weight pulls a light chain apart.", embedded::calm_joint_stretch,
          "The weight is light, and the chain holds."},
    Twins{GlitchKind::speed_clamp, "Speed clamp", embedded::glitch_speed_clamp,
          "A shell fired at 300 m/s flies at 120.", embedded::calm_speed_clamp,
          "The shell is fired at 100 m/s, and keeps its speed."},
    Twins{GlitchKind::out_of_world, "Out of the world", embedded::glitch_out_of_world,
          "A ball slides off the ground and falls for ever.", embedded::calm_out_of_world,
          "A kerb stops the ball."},
    Twins{GlitchKind::non_finite, "Not a number", embedded::glitch_non_finite,
          "A huge gravity scale overflows a crate's velocity.", embedded::calm_non_finite,
          "The gravity scale is 1, and the crate lands."},
    Twins{GlitchKind::lost_bounce, "Lost bounce", embedded::glitch_lost_bounce,
          "A slow ball clings to a cushion that it should bounce off.", embedded::calm_lost_bounce,
          "The restitution threshold is lower, and the ball bounces."}};

/// Such as "calm-ghost-collision".
std::string twin_name(const char* prefix, GlitchKind kind) {
  std::string name = std::string(prefix) + name_of(kind);
  std::ranges::replace(name, '_', '-');
  return name;
}

}  // namespace

std::vector<BundledScene> glitch_scenes() {
  constexpr double seconds = 10;
  std::vector<BundledScene> scenes;
  for (const Twins& twins : all_twins) {
    const std::string calm = twin_name("calm-", twins.kind);
    scenes.push_back({.name = twin_name("glitch-", twins.kind),
                      .title = twins.title,
                      .description = twins.glitch_description,
                      .complaint = Complaint::physics,
                      .seconds = seconds,
                      .glitch = twins.kind,
                      .cured_twin = calm});
    scenes.push_back({.name = calm,
                      .title = std::string(twins.title) + ", cured",
                      .description = twins.calm_description,
                      .seconds = seconds});
  }
  return scenes;
}

std::string_view glitch_scene_text(std::string_view name) {
  for (const Twins& twins : all_twins) {
    if (name == twin_name("glitch-", twins.kind)) return twins.glitch();
    if (name == twin_name("calm-", twins.kind)) return twins.calm();
  }
  return {};
}

}  // namespace tickscope
