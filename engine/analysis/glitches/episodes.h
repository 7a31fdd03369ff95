// Gathers what the detectors see, step by step, into episodes: one fault of one body, pair or assembly.
#pragma once

#include <functional>
#include <map>

#include "engine/analysis/glitches/step.h"

namespace tickscope::glitches {

struct Story {
  std::string what;
  std::string advice;
  Vec2 normal{};  ///< See Glitch.
};

/// Blames `what` on a much heavier body of its group, if there is one. `usual` is the other remedy.
std::optional<Story> story_of_load(const Step& step, const Body& light, const std::string& what,
                                   const char* usual);

struct Sighting {
  GlitchKind kind = GlitchKind::tunnelling;
  std::uint64_t key = 0;
  Tick since{};
  std::vector<BodyId> bodies;
  double size = 0;  ///< In metres, if it is a length or a speed.
  std::optional<Vec2d> point;
  std::function<Story()> tell;  ///< Called only for an episode's worst.
};

struct Episode {
  GlitchKind kind = GlitchKind::tunnelling;
  TickRange ticks;
  std::vector<BodyId> bodies;  ///< Those of its worst sighting first. A withdrawn one has none.
  std::vector<BodyId> movers;  ///< Those of them that are not static.
  double size = 0;
  std::optional<Vec2> point;
  Story story;
  std::string subject;           ///< Its first body, for people.
  std::vector<std::size_t> kin;  ///< Episodes of its kind that were under way in its group when it began.
  Tick origin{};                 ///< When its cause lay, which may be long before it showed.
  /// Those of a kind that have the same one, and follow closely, are one stream.
  std::optional<std::uint64_t> stream;
  bool needs_proof = false;  ///< It counts only if its bodies are known to collide.
  bool put_there = false;    ///< The game placed its bodies so.

  bool has_scenery() const { return movers.size() < bodies.size(); }
};

class Episodes {
 public:
  /// Sightings of one kind and key that follow closely make one episode. The result is good until the next
  /// call.
  Episode& add(const Step& step, const Sighting& sighting);
  /// Lengthens the latest episode of this kind and key to the present.
  void extend(const Step& step, GlitchKind kind, std::uint64_t key);
  /// Takes it back.
  void withdraw(GlitchKind kind, std::uint64_t key);
  const std::vector<Episode>& all() const { return episodes_; }

 private:
  void find_kin(const Step& step, std::size_t index);

  std::vector<Episode> episodes_;
  std::map<std::pair<GlitchKind, std::uint64_t>, std::size_t> latest_;
  std::vector<std::size_t> open_;
  std::map<std::pair<GlitchKind, std::size_t>, std::size_t> by_island_;  ///< As of `listed_`.
  std::optional<Tick> listed_;
};

/// For how long after one fault another may still be part of it, or come of it.
constexpr double aftermath_seconds = 0.25;

/// Adds those that are not there yet.
void add_bodies(std::vector<BodyId>& to, std::span<const BodyId> more);

}  // namespace tickscope::glitches
