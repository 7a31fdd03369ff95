// The SDL window, its OpenGL context and ImGui's back ends.
#pragma once

#include <SDL.h>

#include <memory>
#include <string>

namespace tickscope {

class Platform {
 public:
  /// Throws std::runtime_error, saying what is missing, if there is no display or no OpenGL 3. Without
  /// `paints` it does all but turn frames into pixels, for tests that need very many.
  explicit Platform(bool paints = true);
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;
  ~Platform();

  /// How much larger than usual to draw: `$TICKSCOPE_SCALE`, or else what the screen's density suggests.
  /// It changes when the window moves to a screen of another density.
  float scale() const;
  float pixel_ratio() const;
  SDL_Window* window() const { return window_.get(); }
  void set_title(const std::string& title);
  void begin_frame(bool fonts_changed);
  void present();

 private:
  struct Sdl {
    Sdl();
    ~Sdl() { SDL_Quit(); }
  } sdl_;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> gl_{nullptr, SDL_GL_DeleteContext};
  float scale_ = 1;
  std::string title_;
};

}  // namespace tickscope
