// What the mouse does in the scene editor: it selects, moves and draws.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/panels/context.h"
#include "ui/panels/viewport/view_mouse.h"

namespace tickscope::ui {

class SceneTools {
 public:
  void draw_toolbar(const Context& context);
  /// Call just after the view's widget. `slack` is how near a click must come, in the world's units.
  void update(const Context& context, Vec2d point, double slack);
  /// The scene, with the selection and what is being drawn or moved.
  void paint(const Context& context, Canvas& canvas) const;
  const char* hint() const;

 private:
  enum class Tool : std::uint8_t { select, box, circle, polygon, line, joint };

  void choose(Tool tool);
  void take_keys(const Context& context);
  void use_select(SceneDraft& draft, Vec2d point, double slack);
  void use_path(SceneDraft& draft, double slack);
  void finish_path(SceneDraft& draft);
  void finish_drag(SceneDraft& draft, Vec2d point, double slack);
  void move_selection(const SceneDraft& draft, Scene& scene) const;
  /// What letting go would make.
  std::optional<BodyDef> body_so_far() const;

  Tool tool_ = Tool::select;
  int joint_type_ = 0;
  bool snaps_ = true;

  Vec2 at_;                   ///< The cursor, on the grid if it snaps.
  std::vector<Vec2> points_;  ///< Where the button went down, or the corners so far.
  Vec2d pressed_at_;          ///< The first of those, off the grid.
  bool dragged_ = false;
  SelectionBox box_;
};

}  // namespace tickscope::ui
