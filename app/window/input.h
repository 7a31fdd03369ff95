// Collects SDL's events into one frame's input.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <array>
#include <filesystem>
#include <optional>
#include <utility>

#include "ui/panels/keys.h"

namespace tickscope {

/// ImGui 1.86 samples the mouse and keys once a frame, and so loses a quick click or tap on a slow machine.
/// This ends a frame's batch of events before anything in it would be undone.
class WindowInput {
 public:
  /// True if there were any events.
  bool poll();
  /// Call after the back end's NewFrame. `pixel_ratio` is the drawable's size over the window's.
  void feed_imgui(float pixel_ratio) const;

  const ui::Keys& keys() const { return keys_; }
  bool closed() const { return closed_; }
  /// Those that were dropped together.
  std::vector<std::filesystem::path> take_dropped_files() { return std::exchange(dropped_, {}); }

 private:
  /// True if the batch must end here.
  bool take(const SDL_Event& event);
  bool take_key(const SDL_KeyboardEvent& key);

  ui::Keys keys_;
  std::array<bool, SDL_NUM_SCANCODES> held_{};
  ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
  std::array<bool, 3> buttons_{};
  bool closed_ = false;
  std::vector<std::filesystem::path> dropped_;
};

}  // namespace tickscope
