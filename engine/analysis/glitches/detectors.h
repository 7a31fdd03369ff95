// The detectors. Each is shown every step in order.
#pragma once

#include "engine/analysis/glitches/step.h"

namespace tickscope::glitches {

class Tunnelling {
 public:
  void look(const Step& step, GlitchList& findings);

 private:
  /// A piece's centre that jumped into another body and is still there.
  struct Entry {
    Tick tick{};
    Vec2d normal;
    double speed = 0;
  };
  void follow(const Step& step, const Body& mover, const Piece& piece, const Body& wall, const Piece& barrier,
              GlitchList& findings);

  std::map<std::pair<BodyId, BodyId>, Entry> entries_;
};

class Penetration {
 public:
  void look(const Step& step, GlitchList& findings);

 private:
  struct Overlap {
    Tick since{};
    double depth = 0;
    const Near* near = nullptr;  ///< Good only during its own step.
  };
  std::map<std::uint64_t, Overlap> overlaps_;
};

class JointStretch {
 public:
  /// Marks as powered the islands whose joints are apart, since such a joint is a spring.
  void look(Step& step, GlitchList& findings);

 private:
  struct Strain {
    Tick first_seen{};
    bool was_whole = false;
    std::optional<Tick> since;
  };
  std::map<JointId, Strain> strains_;
};

void find_ghost_collisions(const Step& step, GlitchList& findings);
void find_explosions(Step& step, GlitchList& findings);
void find_energy_gains(Step& step, GlitchList& findings);
void find_jitter(Step& step, GlitchList& findings);
void find_speed_clamps(Step& step, GlitchList& findings);
void find_escapes(Step& step, GlitchList& findings);
void find_non_finite(const Step& step, GlitchList& findings);

}  // namespace tickscope::glitches
