// Which body is under the cursor.
#pragma once

#include "engine/model/outline.h"
#include "tickscope/model/frame.h"

namespace tickscope::ui {

/// The smallest body that holds the point, or failing that the nearest one within `slack`.
inline std::optional<BodyId> pick(const Frame& frame, Vec2d point, double slack) {
  std::optional<BodyId> best;
  std::pair<double, float> best_rank{slack, std::numeric_limits<float>::max()};
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const LayoutBody& body = frame.bodies()[i];
    const Pose& pose = frame.states[i].pose;
    if (!is_finite(pose) || length(widen(pose.position) - point) > body.reach + slack) continue;
    const Vec2d local = TransformD(pose).to_local(point);
    double gap = body.def->shapes.empty() ? length(local) : std::numeric_limits<double>::max();
    for (const Shape& shape : body.def->shapes) gap = std::min(gap, distance_to(shape, local));
    if (const std::pair rank(gap, body.reach); rank < best_rank) {
      best_rank = rank;
      best = body.id;
    }
  }
  return best;
}

}  // namespace tickscope::ui
