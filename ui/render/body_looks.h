// What drawing needs of each body's definition, side by side in memory. Among thousands of small bodies,
// reading the definitions themselves would be most of a frame's cost.
#pragma once

#include "engine/model/namesakes.h"
#include "ui/render/theme.h"

namespace tickscope::ui {

struct BodyLook {
  Vec2 half_size;  ///< Zero unless the body is one upright box about its origin.
  float reach = 0;
  ImU32 color = 0;
  BodyKind kind = BodyKind::fixed;
  bool in_team = false;
};

class BodyLooks {
 public:
  /// In the order of the layout's bodies. They are worked out again only for another layout or theme.
  std::span<const BodyLook> of(const LayoutRef& layout) {
    if (layout == layout_ && &colors() == colors_) return looks_;
    layout_ = layout;
    colors_ = &colors();
    looks_.clear();
    namesakes_.reset();
    for (const LayoutBody& body : layout->bodies) {
      const BodyDef& def = *body.def;
      const Shape* only = def.shapes.size() == 1 ? def.shapes.data() : nullptr;
      const bool plain = only != nullptr && only->kind == ShapeKind::box && only->center == Vec2{} &&
                         only->angle == 0 && only->radius == 0 && !only->sensor;
      looks_.push_back({plain ? only->size / 2.0F : Vec2{}, body.reach,
                        faded(color_of(def), def.enabled ? 1 : 0.3F), def.kind, !def.team.name.empty()});
    }
    return looks_;
  }

  /// For a body of the layout that `of` was last given.
  std::string label_of(const BodyDef& body) {
    if (!namesakes_) namesakes_.emplace().add(*layout_);
    return namesakes_->label(body);
  }

 private:
  LayoutRef layout_;
  const Colors* colors_ = nullptr;
  std::vector<BodyLook> looks_;
  std::optional<Namesakes> namesakes_;
};

}  // namespace tickscope::ui
