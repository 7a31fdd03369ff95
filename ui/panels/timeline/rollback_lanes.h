// The timeline's lane for each peer that rolls back. A bar stands at the tick that a rollback went back to,
// and its height is the rollback's depth.
#pragma once

#include "ui/panels/context.h"
#include "ui/panels/timeline/time_scale.h"

namespace tickscope::ui {

class RollbackLanes {
 public:
  /// 0 unless it is a match of peers, and one of them rolls back.
  static float wanted_height(const Workspace& workspace);

  void paint(const Context& context, Canvas& canvas, const TimeScale& scale);
  /// Goes to the rollback under the cursor, and lists the passes there. False if there is none.
  bool click(const Context& context, Vec2d mouse) const;
  /// Of what is under the cursor, or else empty.
  std::string describe(Vec2d mouse) const;

  Lane place;

 private:
  /// The deepest rollback in one column of pixels.
  struct Bar {
    double x;
    const Rollback* rollback;
  };
  struct Row {
    std::size_t peer;
    Lane lane;
    std::vector<Bar> bars{};
  };

  void place_bars(const TimeScale& scale);
  std::pair<const Row*, const Bar*> bar_at(Vec2d mouse) const;

  // These are as it was last painted.
  Snapshot<PeerSync> sync_;
  std::pair<Snapshot<PeerSync>, std::array<double, 6>> placed_for_;
  std::vector<Row> rows_;
};

}  // namespace tickscope::ui
