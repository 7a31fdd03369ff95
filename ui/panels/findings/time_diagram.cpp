// A shot's journey on two lines, the server's and the client's: the snapshot goes down, is drawn and fired
// at, and the shot goes up and is rewound.
#include <fmt/core.h>

#include "engine/analysis/shots/join.h"
#include "ui/panels/findings/shot_panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// Where a time lies across the diagram.
struct DiagramScale {
  TimeSpan window;
  double left;
  double width;

  double span_ms() const { return std::max(window.to_ms - window.from_ms, 1e-3); }
  double x_of(double time_ms) const {
    return left + width * std::clamp((time_ms - window.from_ms) / span_ms(), 0.0, 1.0);
  }
  double time_at(double x) const { return window.from_ms + span_ms() * (x - left) / width; }
};

class DiagramPainter {
 public:
  DiagramPainter(Canvas& canvas, const DiagramScale& scale, const ShotFocus& focus)
      : canvas_(&canvas), scale_(scale), focus_(&focus), verdict_(&focus.verdict) {}

  void paint_lines(double playhead_ms) const {
    canvas_->screen_box({}, canvas_->camera().size, {.fill = colors().backdrop}, 0.25F);
    if (verdict_->tested) {
      const double allowed_ms =
          verdict_->now_ms - std::min(focus_->rules.max_rewind_ms, focus_->rules.history_ms);
      canvas_->screen_box({x_of(allowed_ms), server_y_ - em(0.6F)},
                          {x_of(verdict_->now_ms), server_y_ + em(0.6F)},
                          {.fill = faded(colors().server_tested, 0.12F)});
    }
    for (const TimeSpan& span : focus_->spans) {
      canvas_->screen_box({x_of(span.from_ms), server_y_ - em(0.3F)},
                          {std::max(x_of(span.to_ms), x_of(span.from_ms) + 2), server_y_ + em(0.3F) + 1},
                          {.fill = faded(colors().good, 0.75F)});
    }
    for (const double y : {server_y_, client_y_})
      canvas_->screen_line({scale_.left, y}, {scale_.left + scale_.width, y}, {colors().muted});
    if (playhead_ms >= scale_.window.from_ms && playhead_ms <= scale_.window.to_ms)
      canvas_->screen_line({x_of(playhead_ms), em(1.5F)}, {x_of(playhead_ms), em(8)},
                           {faded(colors().text, 0.6F)});
  }

  /// Only the round trip is known, so each leg is drawn as half of it.
  void paint_estimated_journeys() const {
    const double fired_ms = verdict_->now_ms - verdict_->rtt_ms / 2;
    const double received_ms = std::min(verdict_->client_ms + verdict_->rtt_ms / 2, fired_ms);
    paint_trip({verdict_->client_ms, received_ms, Delivery::arrived}, server_y_, client_y_, shots_pen());
    paint_trip({fired_ms, verdict_->now_ms, has_arrived() ? Delivery::arrived : Delivery::unknown}, client_y_,
               server_y_, shots_pen());
    paint_client_steps(received_ms, fired_ms, "sent");
  }

  void paint_real_journeys(const ShotMessages& journeys) const {
    paint_others(journeys.down, server_y_, client_y_);
    paint_others(journeys.up, client_y_, server_y_);
    std::optional<double> received_ms;
    for (const ShotMessages::Trip& trip : journeys.down) {
      if (!trip.drawn) continue;
      paint_trip(trip, server_y_, client_y_, shots_pen());
      received_ms = std::max(trip.received_ms, received_ms.value_or(trip.received_ms));
    }
    const double fired_ms = *focus_->shot.join->fired_ms;
    if (const auto& carrier = journeys.carrier) {
      const bool lost = carrier->delivery == Delivery::lost;
      const Vec2d end =
          paint_trip(*carrier, client_y_, server_y_, lost ? Pen{colors().bad, 0, 2, true} : shots_pen());
      if (lost) caption(end.x - em(0.6F), end.y - em(0.7F), "lost", colors().bad, 1);
      canvas_->screen_line({x_of(fired_ms), client_y_}, {x_of(carrier->sent_ms), client_y_},
                           {colors().shooter_saw, 0, 2});
    }
    paint_client_steps(received_ms, fired_ms, "seen");
  }

  void paint_server_steps() const {
    const double now_x = x_of(verdict_->now_ms);
    if (!verdict_->tested) {
      if (has_arrived()) point(now_x, server_y_, colors().bad);
      caption(x_of(scale_.window.to_ms), em(0.25F),
              has_arrived()     ? "refused"
              : never_arrived() ? "never arrived"
                                : "not logged",
              has_arrived() || never_arrived() ? colors().bad : colors().muted, 1);
      return;
    }
    point(now_x, server_y_, colors().present);
    const double used_x = x_of(focus_->server_ms());
    const double top = em(1.5F);
    const Pen rewind{colors().server_tested, 0, 2};
    canvas_->screen_line({now_x, server_y_ - em(0.3F)}, {now_x, top}, rewind);
    canvas_->screen_line({now_x, top}, {used_x, top}, rewind);
    canvas_->screen_line({used_x, top}, {used_x, server_y_ + em(0.6F)}, rewind);
    point(used_x, top, colors().server_tested);
    caption((used_x + now_x) / 2, em(0.25F),
            fmt::format("rewinds {:.0f} ms", verdict_->now_ms - focus_->server_ms()), colors().server_tested,
            0.5);
  }

  void paint_axes() const {
    caption(scale_.left, server_y_ + em(0.7F), "server", colors().muted, 0);
    caption(scale_.left, client_y_ - em(1.2F), "client", colors().muted, 0);
    const double step_ms = round_step(scale_.span_ms() * em(3.5F) / scale_.width);
    const std::string last = has_arrived() ? "arrival" : fmt::format("tick {}", verdict_->tick);
    for (int i = 0; i * step_ms <= verdict_->now_ms - scale_.window.from_ms; ++i) {
      caption(x_of(verdict_->now_ms - i * step_ms), em(8.2F),
              i == 0 ? last : fmt::format("-{:g}", i * step_ms), faded(colors().muted, 0.8F), 0.5, false);
    }
  }

 private:
  static Pen shots_pen() { return {colors().shooter_saw, 0, 1.5F, true}; }
  double x_of(double time_ms) const { return scale_.x_of(time_ms); }
  bool has_arrived() const {
    return !focus_->shot.join || focus_->shot.join->arrival == ShotJoin::Arrival::answered;
  }
  bool never_arrived() const {
    return focus_->shot.join && focus_->shot.join->arrival == ShotJoin::Arrival::never;
  }

  /// It steps aside from an earlier one. One that marks a place on the axis is left out instead.
  void caption(double x, double y, const std::string& words, ImU32 color, double align,
               bool steps_aside = true) const {
    const double extent = canvas_->text_size(words).x;
    const double farthest = std::max(2.0, canvas_->camera().size.x - extent - 2);
    Vec2d at{std::clamp(x - extent * align, 2.0, farthest), y};
    const double gap = em(0.45F);
    for (const auto& [other, width] : captions_) {
      if (std::abs(other.y - y) >= em(0.95F) || at.x >= other.x + width + gap ||
          other.x >= at.x + extent + gap)
        continue;
      if (!steps_aside) return;
      const bool goes_right =
          (at.x > other.x && other.x + width + gap <= farthest) || other.x - gap - extent < 2;
      at.x = goes_right ? other.x + width + gap : other.x - gap - extent;
    }
    captions_.emplace_back(at, extent);
    canvas_->screen_text(at, words, color);
  }

  void point(double x, double y, ImU32 color) const {
    const Vec2d half{em(0.22F), em(0.22F)};
    canvas_->screen_box(Vec2d{x, y} - half, Vec2d{x + 1, y + 1} + half, {.fill = color}, 0.25F);
  }

  /// One that did not arrive goes part of the way, and a lost one ends in a cross. Returns its end.
  Vec2d paint_trip(const ShotMessages::Trip& trip, double from_y, double to_y, const Pen& pen) const {
    const double delay_ms = trip.received_ms - trip.sent_ms;
    const double whole = trip.delivery == Delivery::arrived ? 1 : 0.6;
    // One that is still on its way at the right edge keeps its slope, but a tick's rounding cuts none short.
    const double room_ms = scale_.time_at(canvas_->camera().size.x - em(0.3F)) - trip.sent_ms;
    const double share = delay_ms > 0 ? std::clamp(room_ms / delay_ms, 0.0, whole) : whole;
    const Vec2d start{x_of(trip.sent_ms), from_y};
    const Vec2d end{start.x + scale_.width * share * delay_ms / scale_.span_ms(),
                    std::lerp(from_y, to_y, share)};
    canvas_->screen_line(start, end, pen);
    if (trip.delivery != Delivery::lost) return end;
    for (const double lean : {-1.0, 1.0}) {
      const Vec2d arm = Vec2d{lean, 1} * double{em(pen.dashed ? 0.32F : 0.2F)};
      canvas_->screen_line(end - arm, end + arm, {colors().bad, 0, std::max(pen.width, 1.5F)});
    }
    return end;
  }

  /// Those that arrived are thinned out, so that they stay apart.
  void paint_others(const std::vector<ShotMessages::Trip>& trips, double from_y, double to_y) const {
    std::array<double, 2> next_x{};
    for (const ShotMessages::Trip& trip : trips) {
      const bool lost = trip.delivery == Delivery::lost;
      double& next = next_x[lost ? 1 : 0];
      if (trip.drawn || x_of(trip.sent_ms) < next) continue;
      next = x_of(trip.sent_ms) + em(0.3F);
      paint_trip(trip, from_y, to_y, {lost ? faded(colors().bad, 0.6F) : faded(colors().present, 0.35F)});
    }
  }

  void paint_client_steps(std::optional<double> received_ms, double fired_ms, const char* view) const {
    const ImU32 amber = colors().shooter_saw;
    const double words_y = client_y_ + em(0.35F);
    double fired_words_x = x_of(fired_ms) - em(2);
    if (received_ms) {
      const double x = x_of(*received_ms);
      canvas_->screen_line({x, client_y_}, {x_of(fired_ms), client_y_}, {amber, 0, 2});
      point(x, client_y_, amber);
      // The two captions must both fit, wherever the moments lie.
      const double split_x = std::max(
          canvas_->text_size("received").x + 2,
          std::min(x + em(0.3F), canvas_->camera().size.x - canvas_->text_size("drawn, fired").x - em(0.8F)));
      caption(split_x, words_y, "received", amber, 1);
      fired_words_x = std::max(fired_words_x, split_x + em(0.6F));
    }
    point(x_of(fired_ms), client_y_, amber);
    caption(fired_words_x, words_y, "drawn, fired", amber, 0);
    point(x_of(verdict_->client_ms), server_y_, amber);
    caption(x_of(verdict_->client_ms) - em(0.4F), server_y_ - em(1.6F), view, amber, 1);
  }

  Canvas* canvas_;
  DiagramScale scale_;
  const ShotFocus* focus_;
  const Verdict* verdict_;
  double server_y_ = em(3.1F);
  double client_y_ = em(6.3F);
  mutable std::vector<std::pair<Vec2d, double>> captions_;  ///< The corner and the width of each so far.
};

}  // namespace

void draw_time_diagram(const Context& context, SelectedShot& shot, const ShotMessages& journeys) {
  const ShotFocus& focus = shot.focus();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, em(8)), em(9.4F)};
  const DiagramScale scale{focus.window, em(0.4F), size.x - em(1.2F)};

  ImGui::InvisibleButton("time diagram", size);
  context.mark("time diagram");
  if (can_be_tested(focus.shot)) {
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive()) {
      shot.try_rewind(scale.time_at(ImGui::GetIO().MousePos.x - corner.x));
    } else {
      tooltip(
          "Drag to try another rewind time. The shaded part is what the policy allows, and green is when it "
          "hits.");
    }
  }

  Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, {.size = from_imgui(size)}, corner);
  const DiagramPainter painter(canvas, scale, focus);
  painter.paint_lines(is_at(context, ShotMoment::arrival) ? focus.verdict.now_ms
                                                          : context.workspace().playback.time_ms());
  journeys.empty() ? painter.paint_estimated_journeys() : painter.paint_real_journeys(journeys);
  painter.paint_server_steps();
  painter.paint_axes();
}

}  // namespace tickscope::ui
