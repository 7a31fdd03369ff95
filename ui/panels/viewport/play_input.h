// Turns the mouse and keys over the viewport into actions during live play. It only queues them.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class PlayInput {
 public:
  /// Call just after the viewport's widget, with the point and the body under the cursor.
  void update(const Context& context, Vec2d point, std::optional<BodyId> hovered);
  void paint(const Context& context, Canvas& canvas) const;
  void draw_toolbar(const Context& context, ImVec2 corner);
  std::string hint(const Context& context) const;
  /// Whether the mouse has hold of a body.
  bool is_busy() const { return dragging_ || pushed_; }
  /// Whether a click makes a body, and so selects none.
  bool spawns() const { return tool_ == Tool::box || tool_ == Tool::ball; }

 private:
  enum class Tool : std::uint8_t { drag, push, box, ball };

  void use_tool(const Context& context, std::optional<BodyId> hovered);
  void drive_motors(const Context& context);

  Tool tool_ = Tool::drag;
  Vec2 point_;
  bool dragging_ = false;
  Vec2 dragged_to_;
  std::optional<BodyId> pushed_;
  Vec2 push_from_;  ///< In that body's frame.
  float drive_ = 0;
  std::vector<JointId> driven_;
};

}  // namespace tickscope::ui
