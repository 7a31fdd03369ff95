// All that differs between Dear ImGui 1.86 and later versions, up to 1.92.
#pragma once

#include <imgui.h>

#include <array>

#if IMGUI_VERSION_NUM >= 19200
#include <imgui_internal.h>
#endif

#if __has_include(<backends/imgui_impl_sdl.h>) && IMGUI_VERSION_NUM < 18930
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#elif __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#endif

namespace tickscope::ui::compat {

/// A child window with no border. It needs an EndChild whatever it returns.
inline bool begin_child(const char* id, ImVec2 size, bool padded, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
  return ImGui::BeginChild(id, size, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0, flags);
#else
  return ImGui::BeginChild(id, size, false, flags | (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
#endif
}

inline void always_list(ImGuiListClipper& clipper, int row) {
#if IMGUI_VERSION_NUM >= 18990
  clipper.IncludeItemByIndex(row);
#else
  clipper.ForceDisplayRangeByIndices(row, row + 1);
#endif
}

/// The colours of tabs that have no name in the other versions.
inline void color_tabs(ImGuiStyle& style, ImVec4 resting, ImVec4 chosen) {
#if IMGUI_VERSION_NUM >= 19090
  style.Colors[ImGuiCol_TabDimmed] = style.Colors[ImGuiCol_TabSelectedOverline] = resting;
  style.Colors[ImGuiCol_TabSelected] = style.Colors[ImGuiCol_TabDimmedSelected] = chosen;
#else
  style.Colors[ImGuiCol_TabUnfocused] = resting;
  style.Colors[ImGuiCol_TabActive] = style.Colors[ImGuiCol_TabUnfocusedActive] = chosen;
#endif
}

/// For a draw list that has no context, and whose atlas is already built and must stay as it is.
inline void use_atlas(ImDrawList& list, ImFontAtlas& atlas) {
#if IMGUI_VERSION_NUM >= 19200
  atlas.Locked = true;
  list.PushTexture(atlas.TexRef);
#else
  list.PushTextureID(atlas.TexID);
#endif
}

inline void release_atlas(ImFontAtlas& atlas) { atlas.Locked = false; }

template <class Take>
void for_each_glyph(ImFontAtlas& atlas, const Take& take) {
#if IMGUI_VERSION_NUM >= 19200
  for (int i = 0; i < atlas.Builder->BakedPool.Size; ++i) {
    for (const ImFontGlyph& glyph : atlas.Builder->BakedPool[i].Glyphs) take(glyph);
  }
#else
  for (const ImFont* font : atlas.Fonts) {
    for (const ImFontGlyph& glyph : font->Glyphs) take(glyph);
  }
#endif
}

/// Later back ends keep the texture up to date themselves.
inline void renew_font_texture() {
#if IMGUI_VERSION_NUM < 19200
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

/// The window layer ends each frame's events itself, so ImGui need not hold any back.
inline void take_events_at_once([[maybe_unused]] ImGuiIO& io) {
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;
#endif
}

/// The old back end reads the modifiers as they are now, which may be several events later.
inline void feed_modifiers([[maybe_unused]] ImGuiIO& io, [[maybe_unused]] bool ctrl,
                           [[maybe_unused]] bool shift) {
#if IMGUI_VERSION_NUM < 18700
  io.KeyCtrl = ctrl;
  io.KeyShift = shift;
#endif
}

inline void feed_mouse(ImGuiIO& io, ImVec2 position, const std::array<bool, 3>& buttons) {
#if IMGUI_VERSION_NUM >= 18700
  io.AddMousePosEvent(position.x, position.y);
  for (int i = 0; i < 3; ++i) io.AddMouseButtonEvent(i, buttons[i]);
#else
  io.MousePos = position;
  for (int i = 0; i < 3; ++i) io.MouseDown[i] = buttons[i];
#endif
}

}  // namespace tickscope::ui::compat
