// The scene editor: its list, its view of the world, and its toolbar.
#pragma once

#include "ui/panels/context.h"
#include "ui/panels/scene/scene_tools.h"
#include "ui/render/camera.h"

namespace tickscope::ui {

/// It needs a scene that is being built.
class SceneEditor {
 public:
  void draw(const Context& context);
  void frame(Framing framing) { to_frame_ = framing; }

 private:
  void draw_world(const Context& context);
  void apply_framing(const SceneDraft& draft);

  Camera camera_;
  Framing to_frame_ = Framing::everything;
  SceneTools tools_;
};

/// The settings of what is selected, or else of the world. It is in scene_settings.cpp.
void draw_scene_settings(const Context& context);

}  // namespace tickscope::ui
