// Turns frames into steps and shows them to the detectors. The frames may come from a file or a simulation.
#pragma once

#include <set>

#include "engine/analysis/glitches/blind_spots.h"
#include "engine/analysis/glitches/detectors.h"
#include "engine/analysis/glitches/encounters.h"
#include "engine/analysis/glitches/near_scenery.h"
#include "engine/model/header.h"
#include "engine/model/input_log.h"
#include "tickscope/model/scene.h"

namespace tickscope::glitches {

/// It refers to the inputs.
class Scan {
 public:
  Scan(const Header& header, const InputLog& inputs, const GlitchThresholds& thresholds);

  bool needs_contacts() const { return !step_.traits.only_physics; }
  /// In order of tick. A foreground frame costs only what moves.
  void take(Frame frame);
  /// Cheaper than a report, and it has all that a report is made from.
  const std::vector<Episode>& episodes() const { return episodes_.all(); }
  GlitchReport report() const;

 private:
  void survey_scenery(const Frame& frame);
  Body body_from_scenery(const LayoutBody& entry) const;
  void match_bodies(const Frame& frame);
  void move_bodies(bool follows);
  void read_passes();
  void read_actions();
  void read_action(const Action& action);
  /// False if there are too many.
  bool find_nears();
  void add_nears(std::size_t a, std::size_t b);
  void find_islands();

  const InputLog* inputs_;
  bool capture_;
  bool forces_persist_ = false;
  Step step_;
  bool started_ = false;
  bool after_damage_ = false;
  Tick first_tick_{};
  Tick followed_since_{};  ///< The first tick, or the first after damage.
  LayoutRef surveyed_ = Frame::empty_layout();
  NearScenery near_scenery_;
  std::optional<BodyId> held_;
  std::set<BodyId> forced_;
  std::vector<std::uint64_t> unpaired_;  ///< The sorted keys of the pairs that a joint keeps from colliding.
  std::map<std::uint64_t, Tick> passing_;  ///< The pairs that the game let pass, and when it last did.
  std::vector<BoxTree::Item> walls_;
  BoxTree wall_tree_;

  Episodes episodes_;
  BlindSpots blind_spots_;
  Encounters encounters_;
  Tunnelling tunnelling_;
  Penetration penetration_;
  JointStretch joint_stretch_;
  LostBounces lost_bounces_;
};

}  // namespace tickscope::glitches
