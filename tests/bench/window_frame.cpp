// Building one frame of the whole window, during playback.
#include "engine/games/tumbler.h"
#include "tests/bench/window.h"

namespace tickscope::bench {
namespace {

constexpr std::int64_t events = 100'000;
constexpr int played_ticks = 96;

/// An event at each of the first ticks, while there are few bodies, and then the tumbler.
void write_capture(const std::string& path) {
  const auto writer = make_writer(File::create(path), Encoding::tickrec, {});
  Simulation few(tumbler_scene(1), make_bundled_game);
  Frame frame = few.frame();
  for (; raw(frame.tick) < events; ++frame.tick) {
    writer->write(frame);
    const std::int64_t turn = raw(frame.tick) % 5;
    if (turn < 2) writer->write(Input{frame.tick, {Action{"jump"}}});
    if (turn == 2) writer->write(Mark{frame.tick, "a mark"});
    if (turn < 3) continue;
    writer->write(Shot{.id = static_cast<ShotId>(raw(frame.tick)),
                       .tick = frame.tick,
                       .origin = {-2, 0},
                       .direction = {1, 0},
                       .range = 10,
                       .client = ShotSide{.hit = turn == 3 ? std::optional(BodyId{1}) : std::nullopt}});
  }
  for (Simulation many(tumbler_scene(10'000), make_bundled_game); raw(many.tick()) < played_ticks;
       many.step()) {
    frame = many.frame_with_contacts();
    frame.tick = frame.tick + events;
    frame.changes.clear();
    writer->write(frame);
  }
  writer->finish({});
}

void draw_straight(const Frame& frame, const std::vector<Transform>& transforms) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (std::size_t i = 1; i < frame.states.size(); ++i) {
    const auto corner = [&](float x, float y) {
      const Vec2 point = transforms[i].to_world({x, y});
      return ImVec2{960 + 7 * point.x, 540 - 7 * point.y};
    };
    list.AddQuadFilled(corner(-0.25F, -0.25F), corner(-0.25F, 0.25F), corner(0.25F, 0.25F),
                       corner(0.25F, -0.25F), IM_COL32_WHITE);
  }
}

}  // namespace

void window_frame(const test::Scratch& folder) {
  write_capture(folder / "busy.tickrec");
  Window window(folder, folder / "busy.tickrec", Tick{events}, 1.0 / 144);
  ui::Workspace& workspace = window.workspace();
  if (workspace.shown.frame().states.size() != 10'001) throw std::runtime_error("the tumbler is not on view");
  window.draw({.pressed = {"Shift+F"}});
  workspace.playhead.range = {Tick{events}, Tick{events + played_ticks - 1}};
  window.draw({.pressed = {"L", "Space"}});

  ImGuiContext* const ours = ImGui::GetCurrentContext();
  ImGuiContext* const plain = ImGui::CreateContext();
  ImGui::SetCurrentContext(plain);
  Window::set_up_screen();
  std::vector<double> whole, straight;
  for (int i = 0; i < 600; ++i) {
    ImGui::SetCurrentContext(ours);
    whole.push_back(seconds_of([&] { window.draw(); }));
    std::vector<Transform> transforms;
    for (const BodyState& state : workspace.shown.frame().states) transforms.emplace_back(state.pose);
    ImGui::SetCurrentContext(plain);
    straight.push_back(seconds_of([&] {
      ImGui::NewFrame();
      draw_straight(workspace.shown.frame(), transforms);
      ImGui::Render();
    }));
  }
  ImGui::SetCurrentContext(ours);
  ImGui::DestroyContext(plain);
  print_cost("Build a frame of the window: 10,000 bodies, 100,000 events, playing", median(whole),
             median(straight), "The boxes into a draw list", 2);
}

}  // namespace tickscope::bench
