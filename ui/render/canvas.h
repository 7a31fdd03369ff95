// Draws world-space shapes into an ImGui draw list. It needs no ImGui context, so pictures use it too.
#pragma once

#include "engine/model/body_mask.h"
#include "engine/model/box_tree.h"
#include "ui/render/camera.h"
#include "ui/render/fonts.h"
#include "ui/render/theme.h"

namespace tickscope::ui {

/// A colour of 0 is not drawn. The width is in pixels at a scale of 1.
struct Pen {
  ImU32 line = 0;
  ImU32 fill = 0;
  float width = 1;
  bool dashed = false;
};

/// It clips to its rectangle while it lives. Anything non-finite or far outside is left out.
class Canvas {
 public:
  Canvas(ImDrawList& list, const Fonts& fonts, const Camera& camera, ImVec2 corner);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas() { list_->PopClipRect(); }

  const Camera& camera() const { return camera_; }
  /// The font's height, which every size on the screen is a multiple of.
  float em() const { return fonts_->height; }
  bool sees(Vec2 center, double reach) const {
    const Vec2d away = (widen(center) - camera_.center) * camera_.scale;
    const double margin = reach * camera_.scale + em();
    return std::abs(away.x) <= camera_.size.x / 2 + margin && std::abs(away.y) <= camera_.size.y / 2 + margin;
  }

  /// The part of the world that it sees.
  Box seen() const {
    const Vec2d half = (camera_.size / 2.0 + Vec2d{em(), em()}) / camera_.scale;
    return {camera_.center - half, camera_.center + half};
  }

  void line(Vec2d from, Vec2d to, const Pen& pen);
  /// Its dashes run on from one piece to the next, however short the pieces.
  void polyline(std::span<const Vec2d> points, const Pen& pen);
  void arrow(Vec2d from, Vec2d to, const Pen& pen);
  /// A circle whose size is on the screen, in ems.
  void dot(Vec2d center, float radius_em, const Pen& pen);
  void shape(const Shape& shape, const Pose& pose, const Pen& pen);
  /// A box of a few pixels, within view, filled with no outline at a fraction of a shape's cost. A hair is
  /// left between neighbours, which have no outline to part them. Tiles have none, since it would show as a
  /// plaid.
  void speck(Vec2 half_size, const Pose& pose, ImU32 color, float hair = 0.3F);
  /// Centred `rise_em` above the point. It moves by a line to stay clear of an earlier label, and unless
  /// `always` it is dropped if that does not help.
  void label(Vec2d point, float rise_em, const std::string& whole_text, ImU32 color, bool always = false);
  /// Just clear of the point, on its far side from `away_from`.
  void label_beside(Vec2d point, Vec2d away_from, const std::string& text, ImU32 color);
  bool has_labels() const { return most_labels_ > 0; }
  void leave_out_labels() { most_labels_ = 0; }
  /// Later labels stay out of this box of pixels.
  void keep_clear(Vec2d low, Vec2d high) { kept_clear_.emplace_back(low, high); }

  /// Painters leave out the bodies that it hides. It must outlive the canvas.
  void use_mask(const BodyMask& mask) { mask_ = mask.empty() ? nullptr : &mask; }
  bool has_mask() const { return mask_ != nullptr; }
  bool shows(BodyId id) const { return mask_ == nullptr || mask_->shows(id); }
  bool shows(BodyId a, BodyId b) const { return mask_ == nullptr || mask_->shows(a, b); }

  // These take pixels from the canvas's corner.
  void screen_line(Vec2d from, Vec2d to, const Pen& pen);
  void screen_box(Vec2d low, Vec2d high, const Pen& pen, float rounding_em = 0);
  void screen_text(Vec2d at, const std::string& text, ImU32 color, bool bold = false, float wrap_width = 0);
  Vec2d text_size(const std::string& text, bool bold = false, float wrap_width = 0) const;

 private:
  ImVec2 place(Vec2d pixel) const;
  float width_of(const Pen& pen) const { return pen.width * em() / 16; }
  void outline(std::span<const Vec2d> pixels, bool closed, const Pen& pen);
  void fill_convex(std::span<const Vec2d> pixels, ImU32 color);
  void dash(Vec2d from, Vec2d to, const Pen& pen, double& phase);
  bool clip(Vec2d& from, Vec2d& to) const;

  ImDrawList* list_;
  const Fonts* fonts_;
  Camera camera_;
  ImVec2 corner_;
  ImVec2 white_;  ///< Where the font atlas is plain.
  std::size_t most_labels_ = 100;
  std::vector<Vec2d> pixels_;
  std::vector<ImVec2> placed_;
  std::vector<std::pair<Vec2d, Vec2d>> labels_, kept_clear_;
  const BodyMask* mask_ = nullptr;
};

}  // namespace tickscope::ui
