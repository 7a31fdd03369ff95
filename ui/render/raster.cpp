#include "ui/render/raster.h"

#include <stb_image_write.h>

#include <array>
#include <cstring>
#include <vector>

#include "tickscope/model/geometry.h"

namespace tickscope::ui {
namespace {

double channel(ImU32 color, int index) { return (color >> (8 * index)) & 0xFF; }

double sample(const Texture& texture, Vec2d uv) {
  const Vec2d at{uv.x * texture.width - 0.5, uv.y * texture.height - 0.5};
  const Vec2d corner{std::floor(at.x), std::floor(at.y)};
  const auto texel = [&](int dx, int dy) -> double {
    return texture
        .coverage[std::clamp(static_cast<int>(corner.y) + dy, 0, texture.height - 1) * texture.width +
                  std::clamp(static_cast<int>(corner.x) + dx, 0, texture.width - 1)];
  };
  return std::lerp(std::lerp(texel(0, 0), texel(1, 0), at.x - corner.x),
                   std::lerp(texel(0, 1), texel(1, 1), at.x - corner.x), at.y - corner.y) /
         255;
}

class Image {
 public:
  Image(int width, int height)
      : width_(width), height_(height), rgb_(static_cast<std::size_t>(width) * height * 3) {}

  void triangle(std::array<const ImDrawVert*, 3> v, const ImVec4& clip, const Texture& texture) {
    const auto corner = [&](int i) { return Vec2d{v[i]->pos.x, v[i]->pos.y}; };
    if (cross(corner(1) - corner(0), corner(2) - corner(0)) < 0) std::swap(v[1], v[2]);
    const std::array<Vec2d, 3> p{corner(0), corner(1), corner(2)};
    const double area = cross(p[1] - p[0], p[2] - p[0]);
    if (!(area > 0)) return;
    const auto bound = [](double value, double low, double high, int size) {
      return static_cast<int>(
          std::clamp(std::max(low, std::min(value, high)), 0.0, static_cast<double>(size)));
    };
    const auto [left, right] = std::minmax({p[0].x, p[1].x, p[2].x});
    const auto [top, bottom] = std::minmax({p[0].y, p[1].y, p[2].y});
    const bool textured = v[0]->uv.x != v[1]->uv.x || v[0]->uv.x != v[2]->uv.x;
    const int x_end = bound(right + 1, clip.x, clip.z, width_);
    const bool opaque = !textured && (v[0]->col & v[1]->col & v[2]->col & IM_COL32_A_MASK) == IM_COL32_A_MASK;
    for (int y = bound(top, clip.y, clip.w, height_); y < bound(bottom + 1, clip.y, clip.w, height_); ++y) {
      for (int x = bound(left, clip.x, clip.z, width_); x < x_end; ++x) {
        // Sampling a hair off centre keeps a pixel from lying on an edge and being drawn by both its
        // triangles.
        const Vec2d at{x + 0.500013, y + 0.500007};
        const std::array<double, 3> w{cross(p[2] - p[1], at - p[1]), cross(p[0] - p[2], at - p[2]),
                                      cross(p[1] - p[0], at - p[0])};
        if (w[0] < 0 || w[1] < 0 || w[2] < 0) continue;
        std::uint8_t* pixel = &rgb_[(static_cast<std::size_t>(y) * width_ + x) * 3];
        if (opaque) {
          std::memcpy(pixel, &v[0]->col, 3);
          continue;
        }
        const auto mix = [&](auto&& value) {
          return (w[0] * value(*v[0]) + w[1] * value(*v[1]) + w[2] * value(*v[2])) / area;
        };
        double alpha = mix([](const ImDrawVert& vertex) { return channel(vertex.col, 3); }) / 255;
        if (textured)
          alpha *= sample(texture, {mix([](const ImDrawVert& vertex) { return vertex.uv.x; }),
                                    mix([](const ImDrawVert& vertex) { return vertex.uv.y; })});

        for (int c = 0; c < 3; ++c)
          pixel[c] =
              static_cast<std::uint8_t>(std::lround(pixel[c] + (channel(v[0]->col, c) - pixel[c]) * alpha));
      }
    }
  }

  std::string png() const {
    std::string bytes;
    const auto append = [](void* context, void* data, int size) {
      static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &bytes, width_, height_, 3, rgb_.data(), width_ * 3);
    return bytes;
  }

 private:
  int width_;
  int height_;
  std::vector<std::uint8_t> rgb_;
};

}  // namespace

std::string rasterize_png(const ImDrawList& list, const Texture& texture, int width, int height) {
  Image image(width, height);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    const ImDrawIdx* index = list.IdxBuffer.Data + command.IdxOffset;
    for (unsigned i = 0; i < command.ElemCount; i += 3) {
      image.triangle({vertices + index[i], vertices + index[i + 1], vertices + index[i + 2]},
                     command.ClipRect, texture);
    }
  }
  return image.png();
}

}  // namespace tickscope::ui
