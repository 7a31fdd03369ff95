// Building one frame of the whole window, during playback.
#include <thread>

#include "engine/games/tumbler.h"
#include "tests/bench/bench.h"
#include "ui/panels/workbench/workbench.h"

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

template <class Draw>
double frame_seconds(Draw&& draw) {
  return seconds_of([&] {
    ImGui::NewFrame();
    draw();
    ImGui::Render();
  });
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
  ImGui::CreateContext();
  {
    const Catalog catalog;
    ui::Session session(catalog.factory(), folder / "unsaved");
    ui::Workbench workbench(session, catalog, 1, folder / "settings.json");
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {1920, 1080};
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->Build();
    const auto ours = [&](const ui::Keys& keys = {}) {
      return frame_seconds([&] { workbench.frame(1.0 / 144, keys); });
    };
    session.open(folder / "busy.tickrec", {.tick = Tick{events}});
    do {
      ours();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    } while (workbench.activity() != ui::Activity::none);
    if (session.workspace()->shown.frame().states.size() != 10'001)
      throw std::runtime_error("the tumbler is not on view");
    ours({.pressed = {"Shift+F"}});
    session.workspace()->playhead.range = {Tick{events}, Tick{events + played_ticks - 1}};
    ours({.pressed = {"L", "Space"}});

    std::vector<double> whole, straight;
    for (int i = 0; i < 600; ++i) {
      whole.push_back(ours());
      std::vector<Transform> transforms;
      for (const BodyState& state : session.workspace()->shown.frame().states)
        transforms.emplace_back(state.pose);
      ImGuiContext* window = ImGui::GetCurrentContext();
      static ImGuiContext* const plain = ImGui::CreateContext();
      ImGui::SetCurrentContext(plain);
      if (i == 0) {
        ImGui::GetIO().DisplaySize = io.DisplaySize;
        ImGui::GetIO().BackendFlags = io.BackendFlags;
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().Fonts->Build();
      }
      straight.push_back(
          frame_seconds([&] { draw_straight(session.workspace()->shown.frame(), transforms); }));
      ImGui::SetCurrentContext(window);
    }
    print_cost("Build a frame of the window: 10,000 bodies, 100,000 events, playing", median(whole),
               median(straight), "The boxes into a draw list", 2);
  }
  ImGui::DestroyContext();
}

}  // namespace tickscope::bench
