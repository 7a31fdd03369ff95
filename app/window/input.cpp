#include "app/window/input.h"

#include "app/window/key_names.h"
#include "ui/render/imgui_version.h"

namespace tickscope {

bool WindowInput::take_key(const SDL_KeyboardEvent& key) {
  const bool down = key.type == SDL_KEYDOWN;
  const bool ctrl = (key.keysym.mod & KMOD_CTRL) != 0;
  const bool shift = (key.keysym.mod & KMOD_SHIFT) != 0;
  held_[key.keysym.scancode] = down && !ctrl;
  ui::compat::feed_modifiers(ImGui::GetIO(), ctrl, shift);
  // The text that a press gives comes as the next event.
  SDL_Event next{};
  const bool types = down && SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) > 0 &&
                     next.type == SDL_TEXTINPUT;
  const std::string whole = shortcut_name(shortcut_key(key.keysym), types ? next.text.text : "");
  const std::string name = whole.substr((ctrl ? 5 : 0) + (whole.find("Shift+") != std::string::npos ? 6 : 0));
  const bool repeats = name == "Up" || name == "Down" || name == "Left" || name == "Right" || name == "," ||
                       name == "." || name == "[" || name == "]" || name.starts_with("Page");
  if (down && (key.repeat == 0 || repeats)) keys_.pressed.push_back(whole);
  if (down && !ctrl && key.repeat == 0) {
    if (key.keysym.scancode == SDL_SCANCODE_E) ++keys_.weapon_steps;
    if (key.keysym.scancode == SDL_SCANCODE_Q) --keys_.weapon_steps;
  }
  // Plain typing may pile up in one frame; a text box gets it as characters.
  return key.repeat == 0 && (!ImGui::GetIO().WantTextInput || ctrl || name.size() != 1);
}

bool WindowInput::take(const SDL_Event& event) {
  SDL_Event for_imgui = event;
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
    for_imgui.key.keysym = shortcut_key(event.key.keysym);
  ImGui_ImplSDL2_ProcessEvent(&for_imgui);
  switch (event.type) {
    case SDL_QUIT: closed_ = true; return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP: return take_key(event.key);
    case SDL_MOUSEMOTION:
      mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      mouse_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
      if (event.button.button > SDL_BUTTON_RIGHT) return false;
      buttons_[event.button.button == SDL_BUTTON_LEFT    ? 0
               : event.button.button == SDL_BUTTON_RIGHT ? 1
                                                         : 2] = event.type == SDL_MOUSEBUTTONDOWN;
      return true;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !buttons_[0] && !buttons_[1] && !buttons_[2])
        mouse_ = {-FLT_MAX, -FLT_MAX};
      return false;
    case SDL_DROPFILE:
      dropped_.emplace_back(event.drop.file);
      SDL_free(event.drop.file);
      return false;  // SDL queues all the files of one drop at once.
    case SDL_DROPCOMPLETE: return true;
    default: return false;
  }
}

bool WindowInput::poll() {
  keys_.pressed.clear();
  keys_.weapon_steps = 0;
  bool any = false;
  bool moved = false;
  SDL_PumpEvents();
  for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
    // A widget must be hovered for a frame before a press on it counts, and a drag must be seen at its end.
    if (moved && (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)) break;
    SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    any = any || event.type != SDL_POLLSENTINEL;
    moved = moved || event.type == SDL_MOUSEMOTION;
    if (take(event)) break;
  }
  const auto axis = [&](SDL_Scancode less, SDL_Scancode more) {
    return (held_[more] ? 1.0F : 0.0F) - (held_[less] ? 1.0F : 0.0F);
  };
  keys_.move = {axis(SDL_SCANCODE_A, SDL_SCANCODE_D), axis(SDL_SCANCODE_S, SDL_SCANCODE_W)};
  keys_.crouch = held_[SDL_SCANCODE_LSHIFT] || held_[SDL_SCANCODE_C];
  return any;
}

void WindowInput::feed_imgui(float pixel_ratio) const {
  // Everything is laid out in real pixels, so that text is crisp on a dense screen.
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {io.DisplaySize.x * pixel_ratio, io.DisplaySize.y * pixel_ratio};
  io.DisplayFramebufferScale = {1, 1};
  ui::compat::feed_mouse(
      io, mouse_.x == -FLT_MAX ? mouse_ : ImVec2{mouse_.x * pixel_ratio, mouse_.y * pixel_ratio}, buttons_);
}

}  // namespace tickscope
