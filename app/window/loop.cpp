#include "app/window/loop.h"

#include <thread>

namespace tickscope {
namespace {

using Clock = std::chrono::steady_clock;

/// ImGui takes a few frames to settle after an event.
constexpr int settling_frames = 4;
/// A driver may ignore the request to wait for the display.
constexpr auto shortest_frame = std::chrono::milliseconds(6);
/// A progress bar needs few frames, and the work behind it needs the CPU.
constexpr int waiting_frame_ms = 50;
constexpr int check_files_ms = 1000;

/// Tests of the real window set TICKSCOPE_PROBE to a file, and read the window's state from it.
void write_probe(ui::Workbench& workbench) {
  const char* path = std::getenv("TICKSCOPE_PROBE");
  if (path == nullptr) return;
  const std::string scratch = std::string(path) + ".new";
  File::create(scratch)->append(workbench.describe());
  rename_file(scratch, path);
}

}  // namespace

void WindowLoop::draw(double seconds) {
  if (auto paths = input_.take_dropped_files(); !paths.empty()) workbench_->open(std::move(paths));
  workbench_->set_screen_scale(platform_->scale());
  platform_->begin_frame(workbench_->update_fonts());
  input_.feed_imgui(platform_->pixel_ratio());
  ImGui::NewFrame();
  workbench_->frame(seconds, input_.keys());
  platform_->set_title(workbench_->title());
  platform_->present();
}

void WindowLoop::turn(double seconds) {
  input_.poll();
  draw(seconds);
}

void WindowLoop::run() {
  int frames_owed = settling_frames;
  ui::Activity last_activity = ui::Activity::none;
  auto checked = Clock::now();
  for (auto last = checked; !input_.closed() && !workbench_->wants_to_quit();) {
    if (Clock::now() - checked >= std::chrono::milliseconds(check_files_ms)) {
      checked = Clock::now();
      workbench_->check_files();
    }
    const ui::Activity activity = workbench_->activity();
    if (activity == ui::Activity::moving || std::exchange(last_activity, activity) != activity)
      frames_owed = settling_frames;
    const bool idle = frames_owed == 0 && activity == ui::Activity::none;
    const bool quiet =
        frames_owed == 0 && SDL_WaitEventTimeout(nullptr, idle ? check_files_ms : waiting_frame_ms) == 0;
    if (idle && quiet) {
      last = Clock::now();
      continue;
    }
    frames_owed = input_.poll() ? settling_frames : std::max(frames_owed - 1, 0);
    const auto now = Clock::now();
    // No frames are drawn while the system shows a dialog, or drags the window.
    draw(idle ? 0 : std::min(std::chrono::duration<double>(now - last).count(), 1.0));
    last = now;
    write_probe(*workbench_);
    std::this_thread::sleep_until(now + shortest_frame);
  }
}

}  // namespace tickscope
