#include "engine/analysis/glitches/findings.h"

namespace tickscope {
namespace {

using Column = FindingKind::Column;

constexpr std::array glitch_causes{
    FindingKind::Cause{name_of(GlitchKind::tunnelling), "Tunnelling",
                       "A body passed through another that should have stopped it."},
    FindingKind::Cause{name_of(GlitchKind::ghost_collision), "Ghost collision",
                       "A body caught on a hidden edge where two shapes meet."},
    FindingKind::Cause{name_of(GlitchKind::penetration), "Penetration",
                       "Two bodies stayed deep inside each other."},
    FindingKind::Cause{name_of(GlitchKind::explosion), "Explosion",
                       "Bodies flew apart with nothing to push them."},
    FindingKind::Cause{name_of(GlitchKind::energy_gain), "Energy gain", "Bodies gained energy from nowhere."},
    FindingKind::Cause{name_of(GlitchKind::jitter), "Jitter", "A body shook where it should have rested."},
    FindingKind::Cause{name_of(GlitchKind::joint_stretch), "Joint stretch", "A joint's anchors came apart."},
    FindingKind::Cause{name_of(GlitchKind::speed_clamp), "Speed limit",
                       "The engine cut a body's speed to its limit."},
    FindingKind::Cause{name_of(GlitchKind::out_of_world), "Left the world", "A body left the world."},
    FindingKind::Cause{name_of(GlitchKind::non_finite), "Not a number",
                       "A body's pose or velocity is not a number."},
    FindingKind::Cause{name_of(GlitchKind::lost_bounce), "Lost bounce",
                       "A body came in too slowly for the engine to bounce it."},
};

constexpr std::array glitch_columns{
    Column{"id", [](const Finding& f) -> Cell { return std::int64_t{f.id}; }},
    Column{"kind", [](const Finding& f) -> Cell { return Keyword{f.cause}; }},
    Column{"tick", [](const Finding& f) -> Cell { return raw(f.ticks.first); }},
    Column{"end_tick", [](const Finding& f) -> Cell { return raw(f.ticks.last); }},
    Column{"bodies", [](const Finding& f) -> Cell { return std::span(f.bodies); }},
    Column{"size", [](const Finding& f) -> Cell { return f.size.first; }},
    Column{"point",
           [](const Finding& f) -> Cell { return glitch_of(f).point ? Cell(*glitch_of(f).point) : Cell(); }},
    Column{"message", [](const Finding& f) -> Cell { return f.sentence; }},
    Column{"peer", [](const Finding& f) { return f.peer.empty() ? Cell() : Cell(f.peer); }},
    Column{"followed_by", [](const Finding& f) -> Cell { return std::span(glitch_of(f).followed_by); }},
};

}  // namespace

constexpr FindingKind glitch_kind{"Glitch", "Glitches", "Body", glitch_causes, glitch_columns};

std::vector<Finding> findings_of(std::vector<Glitch> glitches, const IdTableRef& ids) {
  std::vector<Finding> findings;
  findings.reserve(glitches.size());
  for (Glitch& found : glitches) {
    const auto glitch = std::make_shared<const Glitch>(std::move(found));
    findings.push_back({.kind = &glitch_kind,
                        .id = static_cast<std::uint32_t>(glitch->id),
                        .ticks = {glitch->tick, glitch->end_tick},
                        .peer = glitch->peer,
                        .bodies = glitch->bodies,
                        .cause = name_of(glitch->kind),
                        .size = {glitch->size, 0},
                        .sentence = glitch->message,
                        .evidence = glitch,
                        .ids = ids});
  }
  return findings;
}

const Glitch& glitch_of(const Finding& finding) {
  return *static_cast<const Glitch*>(finding.evidence.get());
}

}  // namespace tickscope
