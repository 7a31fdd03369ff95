// Where the playhead goes when a recording opens, once what it is to go to has been read.
#pragma once

#include "engine/analysis/finding.h"
#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/subject.h"
#include "engine/games/games.h"

namespace tickscope::ui {

class Workspace;
struct Services;

/// The first finding that fits all of this.
struct WantedFinding {
  const FindingKind* kind = nullptr;
  std::optional<std::string> id;  ///< As it is shown.
  FindingFilter filter;
  /// In a game that has players, it must be done to one: a dispute over a player tells more than one over a
  /// crate.
  bool done_to_a_player = false;
  bool largest = false;  ///< In place of the first.

  bool fits(const Finding& finding, std::span<const BodyId> players) const;
  static WantedFinding shot(ShotId id) { return shot(std::to_string(raw(id))); }
  static WantedFinding shot(std::string id);
  static WantedFinding first_dispute();
  static WantedFinding first_glitch(GlitchKind kind);
};

struct StartAt {
  std::optional<Tick> tick;
  std::optional<WantedFinding> finding;  ///< It wins over the tick.
  GlitchThresholds thresholds;
  std::optional<std::string> peer;  ///< In a match, whose screen to show.
  std::optional<std::size_t> run;   ///< See ReadOptions.
  /// What a clip is of, or what was selected when the file was left. With `tick`, the playhead stays there.
  std::optional<Subject> subject;

  bool is_given() const { return tick || finding || peer; }

  /// On the finding that it is there to show.
  static StartAt of_demo(const BundledScene& demo);
  /// False if it must be tried again when more has been read.
  bool try_to_reach(Workspace& workspace, Services& services) const;
};

}  // namespace tickscope::ui
