// The whole window at 1920x1080, up to but not including OpenGL.
#pragma once

#include <thread>

#include "tests/bench/bench.h"
#include "ui/panels/workbench/workbench.h"

namespace tickscope::bench {

class Window {
 public:
  /// Returns once the file is open at that tick, and all that follows from that is done.
  Window(const test::Scratch& folder, const std::string& path, Tick tick, double frame_seconds)
      : frame_seconds_(frame_seconds),
        session_(catalog_.factory(), folder / "unsaved"),
        workbench_(session_, catalog_, 1, folder / "settings.json") {
    set_up_screen();
    session_.open(path, {.tick = tick});
    do {
      draw();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    } while (workbench_.activity() != ui::Activity::none);
  }

  /// Of the current context.
  static void set_up_screen() {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {1920, 1080};
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.IniFilename = nullptr;
    io.Fonts->Build();
  }

  void draw(const ui::Keys& keys = {}) {
    ImGui::NewFrame();
    workbench_.frame(frame_seconds_, keys);
    ImGui::Render();
  }
  ui::Workspace& workspace() { return *session_.workspace(); }

 private:
  static ImGuiContext* new_current_context() {
    ImGui::SetCurrentContext(ImGui::CreateContext());
    return ImGui::GetCurrentContext();
  }

  std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context_{new_current_context(),
                                                                           ImGui::DestroyContext};
  double frame_seconds_;
  Catalog catalog_;
  ui::Session session_;
  ui::Workbench workbench_;
};

}  // namespace tickscope::bench
