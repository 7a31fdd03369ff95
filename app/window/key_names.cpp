#include "app/window/key_names.h"

namespace tickscope {
namespace {

constexpr std::string_view shortcut_signs = ",.[]-=";

bool is_shortcut_sign(SDL_Keycode code) {
  return code < 0x80 && shortcut_signs.find(static_cast<char>(code)) != std::string_view::npos;
}

/// 0 for a place that no shortcut uses.
SDL_Keycode on_a_us_keyboard(SDL_Scancode place) {
  if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z) return SDLK_a + (place - SDL_SCANCODE_A);
  if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_9) return SDLK_1 + (place - SDL_SCANCODE_1);
  switch (place) {
    case SDL_SCANCODE_0: return SDLK_0;
    case SDL_SCANCODE_COMMA: return SDLK_COMMA;
    case SDL_SCANCODE_PERIOD: return SDLK_PERIOD;
    case SDL_SCANCODE_LEFTBRACKET: return SDLK_LEFTBRACKET;
    case SDL_SCANCODE_RIGHTBRACKET: return SDLK_RIGHTBRACKET;
    case SDL_SCANCODE_MINUS: return SDLK_MINUS;
    case SDL_SCANCODE_EQUALS: return SDLK_EQUALS;
    default: return 0;
  }
}

}  // namespace

SDL_Keysym shortcut_key(SDL_Keysym pressed) {
  const bool printed_counts = (pressed.sym >= SDLK_a && pressed.sym <= SDLK_z) ||
                              is_shortcut_sign(pressed.sym) || (pressed.sym > 0 && pressed.sym <= ' ') ||
                              (pressed.sym & SDLK_SCANCODE_MASK) != 0;
  // Dvorak has a quote where a US keyboard has Q, and its own Q elsewhere.
  if (const SDL_Keycode usual = on_a_us_keyboard(pressed.scancode);
      !printed_counts && usual != 0 &&
      (pressed.sym >= 0x80 || SDL_GetScancodeFromKey(usual) == SDL_SCANCODE_UNKNOWN))
    pressed.sym = usual;
  // ImGui finds Ctrl+A by the scancode up to 1.86, and by the keycode since.
  if (pressed.sym >= SDLK_a && pressed.sym <= SDLK_z)
    pressed.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + (pressed.sym - SDLK_a));
  return pressed;
}

std::string shortcut_name(const SDL_Keysym& key, std::string_view typed) {
  const bool ctrl = (key.mod & KMOD_CTRL) != 0;
  if (!ctrl && typed.size() == 1 && is_shortcut_sign(typed[0])) return std::string(typed);
  return std::string(ctrl ? "Ctrl+" : "") + ((key.mod & KMOD_SHIFT) != 0 ? "Shift+" : "") +
         SDL_GetKeyName(key.sym);
}

}  // namespace tickscope
