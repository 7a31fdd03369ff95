#include "ui/render/canvas.h"

#include <imgui_internal.h>

#include "engine/model/outline.h"
#include "engine/model/polygon.h"
#include "engine/model/rounded.h"
#include "engine/platform/text.h"

namespace tickscope::ui {

Canvas::Canvas(ImDrawList& list, const Fonts& fonts, const Camera& camera, ImVec2 corner)
    : list_(&list), fonts_(&fonts), camera_(camera), corner_(corner), white_(list._Data->TexUvWhitePixel) {
  list.PushClipRect(corner, place(camera.size), true);
}

ImVec2 Canvas::place(Vec2d pixel) const {
  constexpr double farthest = 1e7;
  return {corner_.x + static_cast<float>(std::clamp(pixel.x, -farthest, farthest)),
          corner_.y + static_cast<float>(std::clamp(pixel.y, -farthest, farthest))};
}

bool Canvas::clip(Vec2d& from, Vec2d& to) const {
  if (!is_finite(from) || !is_finite(to)) return false;
  const Vec2d along = to - from;
  double enter = 0;
  double leave = 1;
  for (const auto axis : {&Vec2d::x, &Vec2d::y}) {
    const double low = -em() - from.*axis;
    const double high = camera_.size.*axis + em() - from.*axis;
    if (along.*axis == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    enter = std::max(enter, std::min(low / along.*axis, high / along.*axis));
    leave = std::min(leave, std::max(low / along.*axis, high / along.*axis));
  }
  to = from + along * leave;
  from += along * enter;
  return enter <= leave && length(to - from) < 1e5;
}

void Canvas::dash(Vec2d from, Vec2d to, const Pen& pen, double& phase) {
  if (!clip(from, to)) return;
  const double period = em() * 0.62;
  const double total = length(to - from);
  const Vec2d unit = normalized(to - from);
  for (int i = 0; i * period - phase < total; ++i) {
    const double start = std::max(i * period - phase, 0.0);
    const double end = std::min((i + 0.6) * period - phase, total);
    if (end > start)
      list_->AddLine(place(from + unit * start), place(from + unit * end), pen.line, width_of(pen));
  }
  phase = std::fmod(phase + total, period);
}

void Canvas::screen_line(Vec2d from, Vec2d to, const Pen& pen) {
  double phase = 0;
  if (pen.dashed) {
    dash(from, to, pen, phase);
  } else if (clip(from, to)) {
    list_->AddLine(place(from), place(to), pen.line, width_of(pen));
  }
}

void Canvas::line(Vec2d from, Vec2d to, const Pen& pen) {
  screen_line(camera_.to_screen(from), camera_.to_screen(to), pen);
}

void Canvas::polyline(std::span<const Vec2d> points, const Pen& pen) {
  double phase = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    pen.dashed ? dash(camera_.to_screen(points[i - 1]), camera_.to_screen(points[i]), pen, phase)
               : line(points[i - 1], points[i], pen);
  }
}

void Canvas::arrow(Vec2d from, Vec2d to, const Pen& pen) {
  const Vec2d tail = camera_.to_screen(from);
  const Vec2d tip = camera_.to_screen(to);
  const Vec2d back = normalized(tail - tip) * std::min<double>(em() * 0.4, length(tail - tip) / 2);
  screen_line(tail, tip, pen);
  for (const double side : {-0.5, 0.5})
    screen_line(tip, tip + back + perpendicular(back) * side, {pen.line, 0, pen.width});
}

void Canvas::dot(Vec2d center, float radius_em, const Pen& pen) {
  if (!sees(narrow(center), 0)) return;
  const ImVec2 at = place(camera_.to_screen(center));
  if (pen.fill != 0) list_->AddCircleFilled(at, radius_em * em(), pen.fill, radius_em < 0.25F ? 8 : 20);
  if (pen.line != 0) list_->AddCircle(at, radius_em * em(), pen.line, 20, width_of(pen));
}

void Canvas::outline(std::span<const Vec2d> pixels, bool closed, const Pen& pen) {
  if (pen.line == 0) return;
  // ImGui's indexes are 16 bits, so one polyline cannot be very long.
  if (pen.dashed || pixels.size() > 2000) {
    double phase = 0;
    for (std::size_t i = closed ? 0 : 1; i < pixels.size(); ++i) {
      const Vec2d from = pixels[(i + pixels.size() - 1) % pixels.size()];
      pen.dashed ? dash(from, pixels[i], pen, phase) : screen_line(from, pixels[i], pen);
    }
    return;
  }
  placed_.clear();
  for (const Vec2d pixel : pixels) placed_.push_back(place(pixel));
  list_->AddPolyline(placed_.data(), static_cast<int>(placed_.size()), pen.line,
                     closed ? ImDrawFlags_Closed : 0, width_of(pen));
}

void Canvas::fill_convex(std::span<const Vec2d> pixels, ImU32 color) {
  placed_.clear();
  for (const Vec2d pixel : pixels) placed_.push_back(place(pixel));
  // The outline hides the edge, and a smoothed one would show as seams between the pieces of a concave shape.
  const ImDrawListFlags flags = std::exchange(list_->Flags, list_->Flags & ~ImDrawListFlags_AntiAliasedFill);
  list_->AddConvexPolyFilled(placed_.data(), static_cast<int>(placed_.size()), color);
  list_->Flags = flags;
}

void Canvas::shape(const Shape& shape, const Pose& pose, const Pen& pen) {
  if (!is_finite(pose)) return;
  const TransformD transform(pose);
  const auto to_pixel = [&](Vec2d local) { return camera_.to_screen(transform.to_world(local)); };
  pixels_.clear();
  const Outline corners(shape);
  const int count = static_cast<int>(std::clamp(5 * std::sqrt(corners.radius() * camera_.scale), 8.0, 256.0));
  const std::vector<BoundaryPoint> boundary =
      is_rounded(shape) ? rounded_boundary(shape, count) : std::vector<BoundaryPoint>{};
  if (is_rounded(shape)) {
    for (const BoundaryPoint& at : boundary) pixels_.push_back(to_pixel(at.point));
  } else if (corners.size() > 1) {
    for (std::size_t i = 0; i < corners.size(); ++i) pixels_.push_back(to_pixel(widen(corners[i])));
  } else {
    for (int i = 0; i < count; ++i) {
      const trig::SinCos turn = trig::sin_cos(2 * std::numbers::pi * i / count);
      pixels_.push_back(to_pixel(widen(corners[0]) + Vec2d{turn.cos, turn.sin} * corners.radius()));
    }
  }
  if (pen.fill != 0 && shape.has_area()) {
    if (shape.kind != ShapeKind::polygon || is_convex(shape.points)) {
      fill_convex(pixels_, pen.fill);
    } else {
      for (const std::vector<Vec2>& piece : corners.convex_parts(8)) {
        std::vector<Vec2d> piece_pixels(piece.size());
        std::ranges::transform(piece, piece_pixels.begin(),
                               [&](Vec2 point) { return to_pixel(widen(point)); });
        fill_convex(piece_pixels, pen.fill);
      }
      for (std::size_t i = 0; i < boundary.size(); ++i) {
        const std::size_t next = (i + 1) % boundary.size();
        fill_convex(std::array{to_pixel(boundary[i].inner), pixels_[i], pixels_[next],
                               to_pixel(boundary[next].inner)},
                    pen.fill);
      }
    }
  }
  outline(pixels_, corners.closed(), pen);
}

void Canvas::speck(Vec2 half_size, const Pose& pose, ImU32 color, float hair) {
  // At this size, 256 directions are as good as any.
  static const std::array<Vec2, 256> directions = [] {
    std::array<Vec2, 256> all;
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i] = Transform({{}, static_cast<float>(i) * std::numbers::pi_v<float> / 128}).rotate({1, 0});
    return all;
  }();
  if (!(std::abs(pose.angle) < 1e12F)) return;
  const auto turn = static_cast<std::int64_t>(pose.angle * (128 / std::numbers::pi_v<float>));
  const Vec2 direction = directions[(camera_.y_down ? turn : -turn) & 255];
  // None gets too thin to show.
  const auto pixels = [&](float half) {
    return std::max(half * static_cast<float>(camera_.scale) - hair, 0.55F);
  };
  const Vec2 middle = narrow(camera_.to_screen(widen(pose.position))) + Vec2{corner_.x, corner_.y};
  const Vec2 across = direction * pixels(half_size.x);
  const Vec2 up = perpendicular(direction) * pixels(half_size.y);
  list_->PrimReserve(6, 4);
  const unsigned first = list_->_VtxCurrentIdx;
  for (const unsigned corner : {0, 1, 2, 0, 2, 3})
    list_->PrimWriteIdx(static_cast<ImDrawIdx>(first + corner));
  for (const Vec2 at :
       {middle - across - up, middle + across - up, middle + across + up, middle - across + up})
    list_->PrimWriteVtx({at.x, at.y}, white_, color);
}

Vec2d Canvas::text_size(const std::string& text, bool bold, float wrap_width) const {
  const ImVec2 size = (bold ? fonts_->bold : fonts_->text)
                          ->CalcTextSizeA(em(), FLT_MAX, wrap_width, fonts_->drawable(text).c_str());
  return {size.x, size.y};
}

void Canvas::screen_text(Vec2d at, const std::string& text, ImU32 color, bool bold, float wrap_width) {
  list_->AddText(bold ? fonts_->bold : fonts_->text, em(), place(at), color, fonts_->drawable(text).c_str(),
                 nullptr, wrap_width);
}

void Canvas::screen_box(Vec2d low, Vec2d high, const Pen& pen, float rounding_em) {
  if (pen.fill != 0) list_->AddRectFilled(place(low), place(high), pen.fill, rounding_em * em());
  if (pen.line != 0) list_->AddRect(place(low), place(high), pen.line, rounding_em * em(), 0, width_of(pen));
}

void Canvas::label_beside(Vec2d point, Vec2d away_from, const std::string& text, ImU32 color) {
  const Vec2d away = normalized(camera_.to_screen(point) - camera_.to_screen(away_from));
  const Vec2d half = text_size(text) / 2.0;
  const double clearance = std::abs(away.x) * half.x + std::abs(away.y) * half.y + em() * 0.7;
  label(camera_.to_world(camera_.to_screen(point) + away * clearance), 0, text, color);
}

void Canvas::label(Vec2d point, float rise_em, const std::string& whole_text, ImU32 color, bool always) {
  constexpr std::size_t most_bytes = 48;
  const std::string text = cut_text(whole_text, std::min(whole_text.find('\n'), most_bytes), "\u2026");
  if ((labels_.size() >= most_labels_ && !always) || !sees(narrow(point), 0)) return;
  const Vec2d padding{em() * 0.25, em() * 0.05};
  const Vec2d half = text_size(text) / 2.0 + padding;
  Vec2d middle = camera_.to_screen(point) - Vec2d{0, rise_em * em()};
  middle.x = std::max(std::min(middle.x, camera_.size.x - half.x), half.x);
  const auto covers = [&](const std::pair<Vec2d, Vec2d>& box) {
    const Vec2d reach = half + Vec2d{em() * 0.2, 0};
    return middle.x - reach.x < box.second.x && box.first.x < middle.x + reach.x &&
           middle.y - reach.y < box.second.y && box.first.y < middle.y + reach.y;
  };
  for (const auto& box : kept_clear_) {
    if (covers(box)) middle.y = box.first.y > 2 * half.y ? box.first.y - half.y : box.second.y + half.y;
  }
  if (const auto other = std::ranges::find_if(labels_, covers); other != labels_.end()) {
    const double wanted_y =
        std::exchange(middle.y, rise_em > 0 ? other->first.y - half.y - 1 : other->second.y + half.y + 1);
    const bool blocked = std::ranges::any_of(labels_, covers) || std::ranges::any_of(kept_clear_, covers);
    if (blocked && !always) return;
    if (blocked) middle.y = wanted_y;
  }
  const Vec2d low = middle - half;
  const Vec2d high = middle + half;
  labels_.emplace_back(low, high);
  screen_box(low, high, {.fill = faded(colors().backdrop, 0.7F)}, 0.2F);
  screen_text(low + padding, text, color);
}

}  // namespace tickscope::ui
