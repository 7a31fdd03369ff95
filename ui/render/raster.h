// Turns an ImGui draw list into pixels on the CPU.
//
// SDL's software renderer rounds vertices to whole pixels, which ruins ImGui's smoothed lines, and OpenGL is
// not there on every server.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <span>
#include <string>

namespace tickscope::ui {

/// The font atlas, one byte of coverage a texel.
struct Texture {
  const std::uint8_t* coverage = nullptr;
  int width = 0;
  int height = 0;
};

/// The bytes of a PNG file.
std::string rasterize_png(const ImDrawList& list, const Texture& texture, int width, int height);

}  // namespace tickscope::ui
