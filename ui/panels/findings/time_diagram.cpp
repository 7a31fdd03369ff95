// A shot's journey on two lines, the server's and the client's: the snapshot goes down, is drawn and fired
// at, and the shot goes up and is rewound.
#include <fmt/core.h>

#include "ui/panels/findings/shot_panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

void draw_time_diagram(const Context& context, SelectedShot& shot) {
  const ShotFocus& focus = shot.focus();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, em(8)), em(9.4F)};
  const double left = em(0.4F);
  const double width = size.x - em(1.2F);
  const TimeSpan window = focus.window;
  const double span_ms = std::max(window.to_ms - window.from_ms, 1e-3);
  const auto x_of = [&](double time_ms) {
    return left + width * std::clamp((time_ms - window.from_ms) / span_ms, 0.0, 1.0);
  };

  ImGui::InvisibleButton("time diagram", size);
  context.mark("time diagram");
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive()) {
    shot.try_rewind(window.from_ms + span_ms * (ImGui::GetIO().MousePos.x - corner.x - left) / width);
  } else {
    tooltip(
        "Drag to try another rewind time. The shaded part is what the policy allows, and green is when the "
        "ray hits.");
  }

  Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, {.size = from_imgui(size)}, corner);
  const Verdict& verdict = focus.verdict;
  const double server_y = em(3.1F);
  const double client_y = em(6.3F);
  const auto caption = [&](double x, double y, const std::string& words, ImU32 color, double align) {
    const double extent = canvas.text_size(words).x;
    canvas.screen_text({std::clamp(x - extent * align, 2.0, std::max(2.0, size.x - extent - 2)), y}, words,
                       color);
  };
  const auto point = [&](double x, double y, ImU32 color) {
    canvas.screen_box({x - em(0.22F), y - em(0.22F)}, {x + em(0.22F) + 1, y + em(0.22F) + 1}, {.fill = color},
                      0.25F);
  };
  canvas.screen_box({}, from_imgui(size), {.fill = colors().backdrop}, 0.25F);

  const double allowed_ms = verdict.now_ms - std::min(focus.rules.max_rewind_ms, focus.rules.history_ms);
  canvas.screen_box({x_of(allowed_ms), server_y - em(0.6F)}, {x_of(verdict.now_ms), server_y + em(0.6F)},
                    {.fill = faded(colors().server_tested, 0.12F)});
  for (const TimeSpan& span : focus.spans) {
    canvas.screen_box({x_of(span.from_ms), server_y - em(0.3F)},
                      {std::max(x_of(span.to_ms), x_of(span.from_ms) + 2), server_y + em(0.3F) + 1},
                      {.fill = faded(colors().good, 0.75F)});
  }
  for (const double y : {server_y, client_y})
    canvas.screen_line({left, y}, {left + width, y}, {colors().muted});
  caption(left, server_y + em(0.7F), "server", colors().muted, 0);
  caption(left, client_y - em(1.2F), "client", colors().muted, 0);

  const double playhead_ms =
      is_at(context, ShotMoment::arrival) ? verdict.now_ms : context.workspace().playback.time_ms();
  if (playhead_ms >= window.from_ms && playhead_ms <= window.to_ms)
    canvas.screen_line({x_of(playhead_ms), em(1.5F)}, {x_of(playhead_ms), em(8)},
                       {faded(colors().text, 0.6F)});

  // Only the round trip is known, so each leg is drawn as half of it.
  const double fired_ms = verdict.now_ms - verdict.rtt_ms / 2;
  const double received_ms = std::min(verdict.client_ms + verdict.rtt_ms / 2, fired_ms);
  const Pen journey{colors().shooter_saw, 0, 1.5F, true};
  canvas.screen_line({x_of(verdict.client_ms), server_y}, {x_of(received_ms), client_y}, journey);
  canvas.screen_line({x_of(received_ms), client_y}, {x_of(fired_ms), client_y}, {colors().shooter_saw, 0, 2});
  canvas.screen_line({x_of(fired_ms), client_y}, {x_of(verdict.now_ms), server_y}, journey);
  for (const double time_ms : {received_ms, fired_ms}) point(x_of(time_ms), client_y, colors().shooter_saw);
  point(x_of(verdict.client_ms), server_y, colors().shooter_saw);
  point(x_of(verdict.now_ms), server_y, colors().present);
  caption(x_of(received_ms) + em(0.3F), client_y + em(0.35F), "received", colors().shooter_saw, 1);
  caption(std::max(x_of(fired_ms) - em(2), x_of(received_ms) + em(0.9F)), client_y + em(0.35F),
          "drawn, fired", colors().shooter_saw, 0);
  caption(x_of(verdict.client_ms) - em(0.4F), server_y - em(1.6F), "sent", colors().shooter_saw, 1);

  const double used_x = x_of(focus.server_ms());
  const double top = em(1.5F);
  const Pen rewind{colors().server_tested, 0, 2};
  canvas.screen_line({x_of(verdict.now_ms), server_y - em(0.3F)}, {x_of(verdict.now_ms), top}, rewind);
  canvas.screen_line({x_of(verdict.now_ms), top}, {used_x, top}, rewind);
  canvas.screen_line({used_x, top}, {used_x, server_y + em(0.6F)}, rewind);
  point(used_x, top, colors().server_tested);
  caption((used_x + x_of(verdict.now_ms)) / 2, em(0.25F),
          fmt::format("rewinds {:.0f} ms", verdict.now_ms - focus.server_ms()), colors().server_tested, 0.5);

  const double step_ms = round_step(span_ms * em(3.5F) / width);
  for (int i = 0; i * step_ms <= span_ms; ++i) {
    caption(x_of(verdict.now_ms - i * step_ms), em(8.2F),
            i == 0 ? "arrival" : fmt::format("-{:g}", i * step_ms), faded(colors().muted, 0.8F), 0.5);
  }
}

}  // namespace tickscope::ui
