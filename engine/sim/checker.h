// Holds a simulation against what a replay recorded, tick by tick, and words the result.
#pragma once

#include "engine/analysis/diff/difference.h"
#include "engine/sim/replay.h"

namespace tickscope {

/// Compares successive pairs of frames in all that they hold but contacts.
class FrameComparer {
 public:
  std::optional<Difference> compare(const Frame& a, const Frame& b);

 private:
  /// The last pair of layouts found equal. Most ticks share them with the tick before.
  std::pair<LayoutRef, LayoutRef> equal_;
};

/// The first difference between the shots among two lists of notes, which are of this tick.
std::optional<Difference> shot_difference(std::span<const Note> a, std::span<const Note> b, Tick tick);

/// It refers to the replay. Checks after the first divergence do nothing.
class Checker {
 public:
  /// Throws InputError for a capture.
  Checker(const Recording& replay, Progress& progress);

  const InputLog& inputs() const { return inputs_; }
  /// Ask for each tick once, in order.
  std::vector<Note> take_notes(Tick tick);

  /// Returns the stored frame, or a bare one if the replay starts later.
  Frame check_frame(const Frame& simulated);
  void check_shots(const StepResult& step, Tick tick);
  bool diverged() const { return result_.divergence.has_value(); }
  /// Whether it diverged after damage, which may have taken inputs with it.
  bool derailed() const;
  Verification result() const;

 private:
  void diverge(const Difference& difference, const Frame& names);

  const Recording* replay_;
  InputLog inputs_;
  tickrec::NoteReader notes_;
  FrameComparer comparer_;
  bool undecodable_ = false;  ///< It met a lost frame that the checksums did not foretell.
  bool in_gap_ = false;
  bool compared_any_ = false;
  Verification result_;
};

/// Throws InputError for a capture, saying that it cannot be `done`, such as "verified".
const Scene& scene_of(const Recording& replay, const char* done);

}  // namespace tickscope
