// A game's own debug drawing.
#pragma once

#include "tickscope/model/body.h"

namespace tickscope {

enum class DrawKind : std::uint8_t { line, arrow, polygon, circle, text };
constexpr auto names_of(DrawKind) { return std::array{"line", "arrow", "polygon", "circle", "text"}; }

struct DrawItem {
  DrawKind kind = DrawKind::line;
  std::vector<Vec2> points{};  ///< In the world. A circle or a text has one.
  float radius = 0;
  std::string text{};
  std::optional<std::uint32_t> color{};  ///< 0xRRGGBB.
  Extra extra{};
  bool operator==(const DrawItem&) const = default;
};

struct Drawing {
  Tick tick{};
  std::string layer{};
  std::vector<DrawItem> items{};
  std::uint32_t ticks = 1;  ///< For how long it shows.
  Extra extra{};
  bool operator==(const Drawing&) const = default;
};

}  // namespace tickscope
