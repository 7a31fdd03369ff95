// What drawing needs of each body's definition, side by side in memory. Among thousands of small bodies,
// reading the definitions themselves would be most of a frame's cost.
#pragma once

#include <utility>

#include "engine/model/namesakes.h"
#include "engine/model/scenery.h"
#include "ui/render/theme.h"

namespace tickscope::ui {

struct BodyLook {
  Vec2 half_size;  ///< Zero unless the body is one upright box about its origin.
  float reach = 0;
  ImU32 color = 0;
  BodyKind kind = BodyKind::fixed;
  bool in_team = false;

  static BodyLook of(const BodyDef& def, float reach) {
    const Shape* only = def.shapes.size() == 1 ? def.shapes.data() : nullptr;
    const bool plain = only != nullptr && only->kind == ShapeKind::box && only->center == Vec2{} &&
                       only->angle == 0 && only->radius == 0 && !only->sensor;
    return {plain ? only->size / 2.0F : Vec2{}, reach, faded(color_of(def), def.enabled ? 1 : 0.3F), def.kind,
            !def.team.name.empty()};
  }
};

class BodyLooks {
 public:
  /// In the order of the layout's bodies. They are worked out again only for another layout or theme.
  std::span<const BodyLook> of(const LayoutRef& layout) {
    if (layout == layout_ && &colors() == colors_) return looks_;
    layout_ = layout;
    colors_ = &colors();
    looks_.clear();
    if (std::exchange(named_, false) && !layout->scenery) namesakes_ = {};
    for (const LayoutBody& body : layout->bodies) looks_.push_back(BodyLook::of(*body.def, body.reach));
    return looks_;
  }

  /// Likewise, in the order of the scenery's targets.
  std::span<const BodyLook> of(const std::shared_ptr<const Scenery>& scenery) {
    if (scenery == scenery_ && &colors() == scenery_colors_) return scenery_looks_;
    scenery_ = scenery;
    scenery_colors_ = &colors();
    scenery_looks_.clear();
    for (const Target& target : scenery->targets())
      scenery_looks_.push_back(BodyLook::of(*target.def, target.reach));
    return scenery_looks_;
  }

  /// For a body of the layout that `of` was last given.
  std::string label_of(const BodyDef& body) {
    if (!std::exchange(named_, true)) namesakes_.add(*layout_);
    return namesakes_.label(body);
  }

 private:
  LayoutRef layout_;
  const Colors* colors_ = nullptr;
  std::vector<BodyLook> looks_;
  Namesakes namesakes_;  ///< Kept while there is scenery, whose names take long to go through.
  bool named_ = false;
  std::shared_ptr<const Scenery> scenery_;
  const Colors* scenery_colors_ = nullptr;
  std::vector<BodyLook> scenery_looks_;
};

}  // namespace tickscope::ui
