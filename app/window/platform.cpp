#include "app/window/platform.h"

#include <SDL_opengl.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "ui/render/imgui_version.h"

namespace tickscope {
namespace {

[[noreturn]] void fail(const std::string& cause) {
  throw std::runtime_error("cannot open a window: " + cause +
                           ". The commands need none; see `tickscope --help`");
}

float chosen_scale() {
  for (const char* name : {"TICKSCOPE_SCALE", "GDK_SCALE"}) {
    const char* text = std::getenv(name);
    if (const float scale = text != nullptr ? std::strtof(text, nullptr) : 0; scale >= 0.5F && scale <= 4)
      return scale;
  }
  // Elsewhere the system scales the window, which `pixel_ratio` tells.
  if (std::string(SDL_GetCurrentVideoDriver()) != "x11") return 1;
  float dpi = 0;
  if (SDL_GetDisplayDPI(0, nullptr, &dpi, nullptr) == 0 && dpi > 140)
    return std::min(std::round(dpi / 48) / 2, 3.0F);
  // Many X servers report 96 dpi for any screen, so the count of pixels has a say too.
  SDL_Rect screen{};
  SDL_GetDisplayBounds(0, &screen);
  return std::clamp(std::floor(static_cast<float>(std::min(screen.w, screen.h)) / 540) / 2, 1.0F, 3.0F);
}

}  // namespace

Platform::Sdl::Sdl() {
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // SDL has a name for it since 2.24.
  SDL_SetMainReady();
  if (SDL_Init(SDL_INIT_VIDEO) != 0) fail(SDL_GetError());
  // With no display SDL falls back on a driver that shows nothing, and the user would wait for ever.
  const std::string driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") && std::getenv("SDL_VIDEODRIVER") == nullptr) {
    SDL_Quit();
    fail("there is no display");
  }
}

Platform::Platform(bool paints) : scale_(chosen_scale()) {
  SDL_Rect screen{0, 0, 1440, 900};
  SDL_GetDisplayUsableBounds(0, &screen);
  // Windows would put the title bar of so large a window off the screen.
  const bool maximized = std::string(SDL_GetCurrentVideoDriver()) == "windows" &&
                         (screen.w < 1640 * scale_ || screen.h < 980 * scale_);
  if (maximized) screen = {0, 0, screen.w * 9 / 10, screen.h * 9 / 10};
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_.reset(SDL_CreateWindow("Tickscope", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 std::min(screen.w, static_cast<int>(1600 * scale_)),
                                 std::min(screen.h, static_cast<int>(900 * scale_)),
                                 (paints ? SDL_WINDOW_OPENGL : 0) | (maximized ? SDL_WINDOW_MAXIMIZED : 0) |
                                     SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (!window_) fail(SDL_GetError());
  SDL_SetWindowMinimumSize(window_.get(), 640, 400);
  if (paints) {
    gl_.reset(SDL_GL_CreateContext(window_.get()));
    if (!gl_) fail(std::string("OpenGL 3.2 is needed: ") + SDL_GetError());
    SDL_GL_SetSwapInterval(1);
  }

  ImGui::CreateContext();
  ImGui_ImplSDL2_InitForOpenGL(window_.get(), gl_.get());
  ui::compat::take_events_at_once(ImGui::GetIO());
  if (gl_) {
    ImGui_ImplOpenGL3_Init("#version 150");
  } else {
    // As OpenGL 3.2 does. Without it, ImGui aborts on a panel of over 65,535 vertices.
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  }
}

Platform::~Platform() {
  if (gl_) ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

// The ratio of two whole sizes wavers as the window is resized.
float Platform::scale() const { return std::max(scale_, std::round(pixel_ratio() * 20) / 20); }

float Platform::pixel_ratio() const {
  int points = 0;
  int pixels = 0;
  SDL_GetWindowSize(window_.get(), &points, nullptr);
  SDL_GL_GetDrawableSize(window_.get(), &pixels, nullptr);
  return points > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(points) : 1;
}

void Platform::set_title(const std::string& title) {
  if (title != title_) SDL_SetWindowTitle(window_.get(), (title_ = title).c_str());
}

void Platform::begin_frame(bool fonts_changed) {
  if (gl_) {
    if (fonts_changed) ui::compat::renew_font_texture();
    ImGui_ImplOpenGL3_NewFrame();
  } else if (!ImGui::GetIO().Fonts->IsBuilt()) {
    ImGui::GetIO().Fonts->Build();
  }
  ImGui_ImplSDL2_NewFrame();
}

void Platform::present() {
  ImGui::Render();
  if (!gl_) return;
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(window_.get());
}

}  // namespace tickscope
