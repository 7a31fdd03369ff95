// Takes out of a log's frames the moves that no solver made, so that the physics detectors do not blame one.
#pragma once

#include <map>

#include "engine/model/header.h"
#include "tickscope/model/frame.h"
#include "tickscope/model/note.h"

namespace tickscope::glitches {

/// An `override` counts as a teleport. A client's frames are a picture, so of its moving bodies only those
/// are left that it steps itself, and only while no correction is moving them.
class SolverView {
 public:
  explicit SolverView(const Header& header);

  bool is_picture() const { return picture_; }
  /// All of them in order, before the frames.
  void take(const Note& note);
  /// In order of tick. False if nothing is left to look at.
  bool edit(Frame& frame);

 private:
  struct Predicted {
    Tick first_step{INT64_MAX};
    std::vector<TickRange> corrected;
  };

  bool is_simulated(BodyId id, Tick tick) const;
  bool keep_simulated(Frame& frame);
  void mark_overrides(Frame& frame);

  bool picture_;
  std::int64_t settling_ticks_;
  std::map<BodyId, Predicted> predicted_;
  std::vector<std::pair<Tick, BodyId>> overrides_;
  std::size_t next_override_ = 0;
  std::vector<BodyId> just_overridden_;
  std::map<BodyId, Tick> overridden_;
  LayoutRef source_;
  LayoutRef edited_;
  std::vector<std::size_t> kept_;
  bool had_movers_ = false;
};

}  // namespace tickscope::glitches
