// Watches a capture for what is allowed, but is more likely a slip that would spoil its verdicts.
#pragma once

#include <map>

#include "engine/model/id_table.h"
#include "tickscope/model/error.h"
#include "tickscope/model/frame.h"
#include "tickscope/model/shot.h"

namespace tickscope {

/// Each kind of doubt is given once, for the first line that raises it.
class CaptureWarnings {
 public:
  CaptureWarnings(double tick_hz, const IdTable& ids) : tick_hz_(tick_hz), ids_(&ids) {}

  /// For a `spawn` or a `redefine`.
  void see_definition(BodyId id, bool has_kind, std::size_t line);
  void see_frame(const Frame& frame);
  void see_shot(const Shot& shot, std::size_t line);
  void see_unknown_body(BodyId id, const std::string& field, std::size_t line);
  void see_second_pose(BodyId id, std::size_t line);
  void see_self_joint(BodyId id, std::size_t line);
  void see_second_despawn(BodyId id, std::size_t line);
  void see_clock_step(double back_ms, std::size_t line);

  Warnings all() const;

 private:
  enum class Kind : std::uint8_t {
    kindless,
    unknown_body,
    second_pose,
    self_joint,
    client_time,
    second_despawn,
    clock_step
  };
  struct Stamp {
    Tick tick;
    double time_ms;
  };
  void warn_of_kindless(BodyId id, const std::string& because);

  double tick_hz_;
  const IdTable* ids_;
  std::map<Kind, std::string> raised_;
  std::map<BodyId, std::size_t> kindless_lines_;
  std::map<BodyId, std::optional<Pose>> first_poses_;  ///< Of some of those bodies.
  std::optional<Stamp> first_stamp_;
  Stamp last_stamp_{};
  std::int64_t unstamped_at_start_ = 0;
};

}  // namespace tickscope
