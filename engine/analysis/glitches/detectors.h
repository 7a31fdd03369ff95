// The detectors. Each is shown every step in order.
#pragma once

#include "engine/analysis/glitches/episodes.h"

namespace tickscope::glitches {

/// Follows the centre of each shape into another body and out again, however many steps that takes.
class Tunnelling {
 public:
  void look(Step& step, Episodes& episodes);

 private:
  struct Key {
    BodyId mover{};
    std::size_t piece = 0;
    std::optional<BodyId> wall;  ///< All static bodies are one wall, and have none.
    bool operator<(const Key& other) const {
      return std::tie(mover, piece, wall) < std::tie(other.mover, other.piece, other.wall);
    }
  };
  enum class Push : std::uint8_t { speed, joint, action, squeeze };
  /// How a centre came to be inside.
  struct Entry {
    Tick tick{};
    BodyId wall{};
    Vec2d normal;
    std::optional<double> wall_angle;  ///< If the normal turns with the wall.
    double speed = 0;
    bool jumped = false;
    bool wall_was_faster = false;
    Push push = Push::speed;
    BodyRef pusher;
    bool emerged = false;  ///< It is out on the far side, but its body is not, and may yet be pushed back.
  };
  struct Pair;
  struct Stretch;

  static std::optional<Stretch> stretch_of(const Pair& pair);
  static std::optional<Entry> entry_of(const Step& step, const Stretch& first);
  static Story story_of(const Step& step, const Entry& entry, const Body& fast, const Body& slow);
  /// False if it has not gone through.
  static bool leave(Step& step, const Entry& entry, std::span<const Stretch> run, Episodes& episodes);
  /// Returns the entry of a centre that is still inside, or has only just emerged.
  static std::optional<Entry> follow(Step& step, std::span<const Pair> pairs, std::optional<Entry> entry,
                                     Episodes& episodes);

  std::map<Key, Entry> entries_;
};

class Penetration {
 public:
  void look(const Step& step, Episodes& episodes);

 private:
  /// One of them was put there.
  struct Placing {
    Arrival arrival = Arrival::unknown;
    Tick tick{};
    BodyId put{};
    bool both = false;
    bool elsewhere = false;  ///< It was put in another part of the scenery, and pushed on into this.
  };
  struct Overlap {
    Tick since{};
    Tick left_alone{};  ///< Since when no action has touched them.
    std::optional<Placing> placing;
    double depth = 0;
    const Near* near = nullptr;  ///< Good only during its own step.
  };
  std::optional<Placing> placing_of(const Step& step, const Body& a, const Body& b) const;
  static Story story_of(const Step& step, const Overlap& overlap);

  std::map<std::uint64_t, Overlap> overlaps_;
  std::map<BodyId, Placing>
      embedded_;  ///< Those that have been in the scenery ever since they were put there.
};

class JointStretch {
 public:
  /// Marks as powered the islands whose joints are apart, since such a joint is a spring.
  void look(Step& step, Episodes& episodes);

 private:
  struct Strain {
    Tick first_seen{};
    bool was_whole = false;
    std::optional<Tick> since;
    std::optional<BodyId> load;  ///< The heaviest body that has borne on it since it was at ease.
  };
  std::map<JointId, Strain> strains_;
};

class LostBounces {
 public:
  void look(const Step& step, Episodes& episodes);

 private:
  using Key = std::pair<std::uint64_t, std::size_t>;  ///< Two bodies, and a piece of the second.
  /// How two bodies met that are still in touch.
  struct Approach {
    Tick tick{};
    double speed = 0;
    double restitution = 0;
    double threshold = 0;
    bool second_came = false;
    bool settled = false;  ///< There is no more to say of it.
  };
  static std::optional<Approach> approach_of(const Step& step, const Near& near);
  static void judge(const Step& step, const Near& near, Approach& approach, Episodes& episodes);

  std::map<Key, Approach> approaches_;
};

/// Whether JointStretch knows how far apart such a joint is meant to be.
bool is_checked(const Step& step, const JointDef& joint);

void find_ghost_collisions(const Step& step, Episodes& episodes);

void find_explosions(Step& step, Episodes& episodes);
void find_energy_gains(Step& step, Episodes& episodes);
void find_jitter(Step& step, Episodes& episodes);
void find_speed_clamps(Step& step, Episodes& episodes);
void find_escapes(Step& step, Episodes& episodes);
void find_non_finite(const Step& step, Episodes& episodes);

}  // namespace tickscope::glitches
